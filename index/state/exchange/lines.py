"""Marks as a line of an export holds them, with the time of each last change."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from index.errors import Problem
from index.model import DECISIONS, DEFAULT_PROJECT, Decision, Project
from index.state.note_rows import Note, note_in
from index.state.storage.rows import NOTE, TAG_PREFIX, MarkRow, decision_name
from index.text.cleaning import LONGEST_PROJECT_NAME, clean_note, clean_tag
from index.text.safe import safe_line

FORMAT = 2
NO_TIME = 0  # before all others

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_LATEST = datetime(9000, 1, 1, tzinfo=UTC)  # Leaves room to count on from any accepted time.


class Timed(NamedTuple):
    value: Decision | bool | None
    changed: int


class Offer(NamedTuple):
    """A line's well-formed marks. One without a time only fills a gap, and removes nothing."""

    project: str  # the name of the one that the export was made in
    decisions: dict[str, Timed]  # by a project's name
    former_names: dict[str, str]  # of the projects that have been renamed
    note: Note | None
    tells_earlier_notes: bool  # Format 1 does not.
    tags: dict[str, Timed]

    @property
    def is_empty(self) -> bool:
        return not (self.decisions or self.note or self.tags)


def stamps(
    rows: Mapping[str, MarkRow], own: Project | None, others: tuple[Project, ...]
) -> dict[str, Any]:
    """What the line's `paperpane` member says of a paper's marks, less what was never set."""
    member: dict[str, Any] = {}
    if own and (row := rows.get(decision_name(own.key))):
        member["decision"] = _format_time(row.changed)
    if own and not own.is_default:
        member["project"] = own.name
    for project in others:
        if row := rows.get(decision_name(project.key)):
            decided = {"mark": row.value, "decision": _format_time(row.changed)}
            member.setdefault("projects", {})[project.name] = decided
    for project in filter(None, (own, *others)):
        if project.key != project.name and decision_name(project.key) in rows:
            member.setdefault("former_names", {})[project.name] = project.key
    if NOTE in rows:
        note = note_in(rows)
        member["note"] = _format_time(note.changed)
        member["earlier_notes"] = list(map(_format_time, sorted(note.earlier)))
    for name, row in rows.items():
        if name.startswith(TAG_PREFIX):
            member.setdefault("tags", {})[name.removeprefix(TAG_PREFIX)] = _format_time(row.changed)
    return member


def offer_in(line: object) -> Offer:
    fields = _as_mapping(line)
    member = _as_mapping(fields.get("paperpane"))
    own = _project_name(member.get("project")) or DEFAULT_PROJECT
    decided = {**_as_mapping(member.get("projects"))}
    if "mark" in fields:
        decided[own] = {"mark": fields["mark"], "decision": member.get("decision")}
    return Offer(
        project=own,
        decisions=_worth_offering(dict(_decisions(decided))),
        former_names={
            _project_name(name): _project_name(key)
            for name, key in _as_mapping(member.get("former_names")).items()
        },
        note=_note(fields.get("note"), member),
        tells_earlier_notes="earlier_notes" in member,
        tags=_worth_offering(dict(_tags(fields.get("tags"), _as_mapping(member.get("tags"))))),
    )


def _worth_offering(marks: dict[str, Timed]) -> dict[str, Timed]:
    return {name: mark for name, mark in marks.items() if mark.value or mark.changed}


def _project_name(name: object) -> str:
    return safe_line(name[:LONGEST_PROJECT_NAME]) if isinstance(name, str) else ""


def _decisions(by_project: Mapping[str, object]) -> Iterator[tuple[str, Timed]]:
    for project, said in by_project.items():
        decided = _as_mapping(said)
        name = _project_name(project)
        if name and decided.get("mark", "") in (*DECISIONS, None):
            yield name, Timed(decided["mark"], _parse_time(decided.get("decision")))


def _note(text: object, member: Mapping[str, Any]) -> Note | None:
    if not isinstance(text, str):
        return None
    times = member.get("earlier_notes")
    earlier = frozenset(map(_parse_time, times if isinstance(times, list) else ()))
    note = Note(clean_note(text), _parse_time(member.get("note")), earlier)
    return note if note.text or note.changed else None


def _tags(present: object, times: Mapping[str, Any]) -> Iterator[tuple[str, Timed]]:
    """A tag that has a time but is not present was removed then."""
    if not isinstance(present, list | tuple):
        return
    # Present tags come last, to win over a removed one that is cleaned to the same word.
    for tag in [*times, *present]:
        if not isinstance(tag, str):
            continue
        try:
            yield clean_tag(tag), Timed(tag in present, _parse_time(times.get(tag)))
        except Problem:
            continue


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
