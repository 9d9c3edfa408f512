"""A paper's facts as the `paperpane` member of an export's line holds them.

Decisions, notes and tags stand only where the manual says, so whoever takes one out of a line has
taken it out. The rest goes in `facts`, as the tables have it.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from index.errors import Problem
from index.model import DECISIONS, DEFAULT_PROJECT, Decision, Marks, Paper, Project
from index.model.ids import DEFAULT_KEY, essence, short_hash
from index.state import notes
from index.state.facts import NOTE, TAG_PREFIX, Fact, Topic, as_json
from index.state.snapshot import Named, decision_in
from index.state.storage import rows
from index.text.cleaning import LONGEST_PROJECT_NAME, clean_note, clean_tag
from index.text.safe import safe_line

FORMAT = 3
NO_TIME = 0  # before all others

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_LATEST = datetime(9000, 1, 1, tzinfo=UTC)  # Leaves room to count on from any accepted time.


class Timed(NamedTuple):
    value: Decision | bool | None
    changed: int


class OfferedNote(NamedTuple):
    text: str
    changed: int
    earlier: list[int] | None  # Format 1 does not tell what it was written on top of.
    with_names: notes.Note | None  # Nor does format 2 name its words.


class Offer(NamedTuple):
    """A line's well-formed marks. One without a time only fills a gap, and removes nothing."""

    project: str  # the name of the one that the export was made in
    decisions: dict[str, Timed]  # by a project's name
    project_keys: dict[str, str]
    first_names: dict[str, str]  # of the projects that have been renamed
    note: OfferedNote | None
    tags: dict[str, Timed]
    exact_ids: list[str]  # first one that holds its marks
    text_hash: object  # of the paper that has those
    default_key: str | None
    facts: list[Fact]
    spoiled_facts: int  # that an edit has made unusable

    @property
    def is_empty(self) -> bool:
        return not (self.decisions or self.note or self.tags or self.facts or self.spoiled_facts)

    @property
    def marks(self) -> Marks:
        """As the export's own project saw them."""
        decision: Any = self.decisions.get(self.project, Timed(None, NO_TIME)).value
        tags = tuple(tag for tag, timed in self.tags.items() if timed.value)
        return Marks(decision, self.note.text if self.note else "", tags)


def stamps(marks: Named, own: Project | None, others: Iterable[Project]) -> dict[str, Any]:
    """When each mark last changed, removals included."""
    member: dict[str, Any] = {}
    if own and not own.is_default:
        member["project"] = own.name
    for project in filter(None, (own, *others)):
        if not (fact := decision_in(marks, project)):
            continue
        if project == own:
            member["decision"] = _format_time(fact.changed)
        else:
            decided = {"mark": fact.value, "decision": _format_time(fact.changed)}
            member.setdefault("projects", {})[project.name] = decided
        if not project.is_default:
            member.setdefault("project_keys", {})[project.name] = project.key
        if project.first_name != project.name:
            member.setdefault("former_names", {})[project.name] = project.first_name
    if NOTE in marks:
        member |= _note_stamps(marks[NOTE].value)
    for name in sorted(marks):
        if name.startswith(TAG_PREFIX):
            time = _format_time(marks[name].changed)
            member.setdefault("tags", {})[name.removeprefix(TAG_PREFIX)] = time
    return member


def _note_stamps(note: notes.Note) -> dict[str, Any]:
    runs = [[edit, first, list(map(len, texts))] for edit, first, texts in notes.as_runs(note)]
    return {
        "note": _format_time(note.changed),
        "earlier_notes": list(map(_format_time, note.edits[:-1])),
        "note_words": {"lengths": runs, "seen": note.seen},
    }


def text_hash(paper: Paper) -> str:
    return short_hash(essence(f"{paper.raw_title} {paper.raw}"))


def as_cells(fact: Fact) -> list[Any]:
    return [fact.topic, fact.subject, fact.name, fact.plain_value, fact.changed]


def from_cells(cells: Any) -> Fact:
    """Raises `ValueError` unless paperpane could have written them."""
    try:
        topic, subject, name, value, changed = cells
        return rows.parse_fact(Topic(topic), subject, name, as_json(value), changed)
    except TypeError as error:
        raise ValueError("not a fact") from error


def offer_in(line: object) -> Offer:
    fields = _as_mapping(line)
    member = _as_mapping(fields.get("paperpane"))
    own = _project_name(member.get("project")) or DEFAULT_PROJECT
    decided = {**_as_mapping(member.get("projects"))}
    if "mark" in fields:
        decided[own] = {"mark": fields["mark"], "decision": member.get("decision")}
    default_key = str(member.get("default_key"))
    listed = member["facts"] if isinstance(member.get("facts"), list) else []
    facts = list(_facts(listed))
    return Offer(
        project=own,
        decisions=_worth_offering(_decisions(decided)),
        project_keys=_names_by_project(member.get("project_keys")),
        first_names=_names_by_project(member.get("former_names")),
        note=_note(fields.get("note"), member),
        tags=_worth_offering(_tags(fields.get("tags"), _as_mapping(member.get("tags")))),
        exact_ids=_exact_ids(member.get("exact_ids")),
        text_hash=member.get("text_hash"),
        default_key=default_key if DEFAULT_KEY.fullmatch(default_key) else None,
        facts=facts,
        spoiled_facts=len(listed) - len(facts),
    )


def _worth_offering(marks: Iterable[tuple[str, Timed]]) -> dict[str, Timed]:
    return {name: mark for name, mark in dict(marks).items() if mark.value or mark.changed}


def _project_name(name: object) -> str:
    return safe_line(name[:LONGEST_PROJECT_NAME]) if isinstance(name, str) else ""


def _names_by_project(names: object) -> dict[str, str]:
    return {_project_name(name): _project_name(its) for name, its in _as_mapping(names).items()}


def _decisions(by_project: Mapping[str, object]) -> Iterator[tuple[str, Timed]]:
    for project, said in by_project.items():
        decided = _as_mapping(said)
        name = _project_name(project)
        if name and decided.get("mark", "") in (*DECISIONS, None):
            yield name, Timed(decided["mark"], _parse_time(decided.get("decision")))


def _note(text: object, member: Mapping[str, Any]) -> OfferedNote | None:
    if not isinstance(text, str):
        return None
    text, changed = clean_note(text), _parse_time(member.get("note"))
    times = member.get("earlier_notes")
    earlier = list(filter(None, map(_parse_time, times))) if isinstance(times, list) else None
    note = OfferedNote(text, changed, earlier, _with_names(text, member.get("note_words")))
    return note if text or changed else None


def _with_names(text: str, words: Any) -> notes.Note | None:
    """None where the names are missing, or no longer fit the text."""
    with suppress(ValueError, TypeError, KeyError):
        lengths = [length for _, _, run in words["lengths"] for length in run]
        ends = list(accumulate(lengths, initial=0))
        texts = iter([text[start:end] for start, end in pairwise(ends)])
        runs = [(edit, first, [next(texts) for _ in run]) for edit, first, run in words["lengths"]]
        note = notes.from_runs(runs, words["seen"])
        rows.parse_list(note.edits, rows.parse_time)
        if ends[-1] == len(text) and note.text == text:
            return note
    return None


def _tags(present: object, times: Mapping[str, Any]) -> Iterator[tuple[str, Timed]]:
    """A tag that has a time but is not present was removed then."""
    if not isinstance(present, list | tuple):
        return
    # Present tags come last, to win over a removed one that is cleaned to the same word.
    for tag in [*times, *present]:
        if isinstance(tag, str):
            with suppress(Problem):
                yield clean_tag(tag), Timed(tag in present, _parse_time(times.get(tag)))


def _exact_ids(ids: object) -> list[str]:
    with suppress(ValueError):
        return rows.parse_list(ids, rows.parse_paper_id)
    return []


def _facts(listed: list[Any]) -> Iterator[Fact]:
    for cells in listed:
        with suppress(ValueError):
            yield from_cells(cells)


def _as_mapping(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else {}


def _format_time(microseconds: int) -> str:
    time = _EPOCH + microseconds * _MICROSECOND
    return f"{time:%Y-%m-%dT%H:%M:%S.%fZ}"


def _parse_time(text: Any) -> int:
    try:
        time = datetime.fromisoformat(text)
    except (TypeError, ValueError):
        return NO_TIME
    if time.tzinfo is None:
        time = time.replace(tzinfo=UTC)
    if not _EPOCH < time < _LATEST:
        return NO_TIME
    return (time - _EPOCH) // _MICROSECOND
