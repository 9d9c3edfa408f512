"""A paper with its marks, and what all formats share. Cheap to import, as `--json` uses it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from index.model import ET_AL, FIELDS, Marks, Paper, WrittenEntry, is_known

# The keys that lead, in this order. Any other row of the table of fields follows them.
_LEADING_KEYS = """
    id venue year title name headline authors text raw links url track source mark tags note
    raw_title keywords
""".split()


class MarkedPaper(NamedTuple):
    paper: Paper
    marks: Marks
    stamps: Mapping[str, Any] = {}  # for `jsonl`: when each mark last changed
    key: str = ""  # for `cite`: what a manuscript cites it by
    entries: Sequence[WrittenEntry] = ()  # for `cite`: the user's own, to be written in its place

    @property
    def tags_and_keywords(self) -> list[str]:
        """Each once, for the formats that have one field for both."""
        return list(dict.fromkeys(self.marks.tags + self.paper.keywords))


def paper_json(paper: Paper, marks: Marks) -> dict[str, Any]:
    """Scripts read this object: keys may be added, never removed."""
    of_marks = {"mark": marks.decision, "tags": marks.tags, "note": marks.note}
    values: dict[str, Any] = {}
    for name in (*_LEADING_KEYS, *FIELDS):
        value = of_marks[name] if name in of_marks else getattr(paper, name)
        values[name] = list(value) if isinstance(value, tuple) else value
    values["et_al"] = paper.has_more_authors
    values["editions"] = [edition.label for edition in paper.editions]
    values["sessions"] = [session._asdict() for session in paper.sessions]
    values["session"] = next(iter(values["sessions"]), None)
    if marks.kept_in:
        values["kept_in"] = marks.kept_in
    return values


def texts_of(paper: Paper, name: str) -> list[str]:
    """The items of a list, the one value of another field, or nothing where it is unknown."""
    value = getattr(paper, name)
    if not is_known(value):
        return []
    if FIELDS[name].kind.is_list:
        return [*value, ET_AL] if name == "authors" and paper.has_more_authors else list(value)
    return [str(value)]


def each_once(papers: Iterable[MarkedPaper]) -> Iterator[MarkedPaper]:
    """A repeated key stops BibTeX."""
    seen: set[str] = set()
    for marked in papers:
        if marked.paper.id not in seen:
            seen.add(marked.paper.id)
            yield marked


def separated(texts: Iterable[str], gap: str = "\n") -> Iterator[str]:
    """A chunk for each, as soon as it is made."""
    for place, text in enumerate(texts):
        yield gap + text if place else text
