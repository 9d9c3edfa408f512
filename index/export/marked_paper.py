"""What is exported: a paper with its marks. Cheap to import, since `--json` prints through it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from index.model import FIELDS, Marks, Paper, WrittenEntry

# The keys that lead, in this order. Any other row of the table of fields follows them.
_LEADING_KEYS = """
    id venue year title name headline authors text raw links url track source mark tags note
    raw_title keywords
""".split()


class MarkedPaper(NamedTuple):
    paper: Paper
    marks: Marks
    stamps: Mapping[str, Any] = {}
    """When each mark last changed. Only JSON Lines uses them."""
    key: str = ""
    """What a manuscript cites it by. Only `cite` uses it, and the next."""
    entries: Sequence[WrittenEntry] = ()
    """To be written in its place: those that it has in the bibliographies that were asked for."""

    @property
    def tags_and_keywords(self) -> list[str]:
        """Each once, for the formats that have one field for both."""
        words = self.marks.tags + self.paper.keywords
        return list(dict.fromkeys(words))


def paper_json(paper: Paper, marks: Marks) -> dict[str, Any]:
    """Scripts read this object: keys may be added, never removed."""
    values: dict[str, Any] = dict.fromkeys(_LEADING_KEYS)
    values.update(
        id=paper.id,
        title=paper.title,
        name=paper.name,
        headline=paper.headline,
        text=paper.text,
        raw=paper.raw,
        links=list(paper.links),
        source=paper.source,
        mark=marks.decision,
        tags=list(marks.tags),
        note=marks.note,
        raw_title=paper.raw_title,
    )
    for name in FIELDS:
        value = getattr(paper, name)
        values[name] = list(value) if isinstance(value, tuple) else value
    values["et_al"] = paper.has_more_authors
    values["editions"] = [edition.label for edition in paper.editions]
    values["sessions"] = [session._asdict() for session in paper.sessions]
    values["session"] = next(iter(values["sessions"]), None)
    if marks.kept_in:
        values["kept_in"] = marks.kept_in
    return values


def each_once(papers: Iterable[MarkedPaper]) -> Iterator[MarkedPaper]:
    """A repeated key stops BibTeX."""
    seen: set[str] = set()
    for marked in papers:
        if marked.paper.id not in seen:
            seen.add(marked.paper.id)
            yield marked
