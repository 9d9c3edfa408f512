"""Carries marks between libraries: the times that an export holds, and merging one back in."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from index.errors import Problem
from index.marks import mark_rows, paper_copies
from index.marks.cleaning import clean_note, clean_tag
from index.marks.storage.change import Change
from index.marks.storage.rows import DECISION, NOTE, TAG_PREFIX, MarkRow
from index.model import DECISIONS, Paper

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_LATEST = datetime(9000, 1, 1, tzinfo=UTC)  # Leaves room to count on from any accepted time.
_BEFORE_ALL_OTHERS = 0


class Offer(NamedTuple):
    """What one line of an export says about a paper."""

    paper: Paper
    rows: list[MarkRow]


def stamps(connection: sqlite3.Connection, owner: str) -> dict[str, Any]:
    """`{"decision": TIME, "note": TIME, "tags": {TAG: TIME}}`, less what was never set."""
    times: dict[str, Any] = {}
    for name, row in mark_rows.rows_of(connection, owner).items():
        time = _format_time(row.changed)
        if name in (DECISION, NOTE):
            times[name] = time
        elif name.startswith(TAG_PREFIX):
            tag = name.removeprefix(TAG_PREFIX)
            tag_times = times.setdefault("tags", {})
            tag_times[tag] = time
    return times


def offer_in(line: object, paper: Paper) -> Offer:
    """The line's well-formed marks. One without a time only fills a gap, and removes nothing."""
    if not isinstance(line, Mapping):
        return Offer(paper, [])
    last_by_name = {row.name: row for row in _rows_in(line, paper.id)}
    rows = [row for row in last_by_name.values() if row.value or row.changed]
    return Offer(paper, rows)


def merge(change: Change, offers: Iterable[Offer]) -> None:
    aliases = mark_rows.read_aliases(change.connection)
    for paper, rows in offers:
        owner = aliases.get(paper.id, paper.id)
        current = mark_rows.rows_of(change.connection, owner)
        newer = [row for row in rows if _is_newer(row, current.get(row.name))]
        for row in newer:
            mark_rows.put(change, row._replace(paper_id=owner))
        if newer:
            paper_copies.keep(change, paper)


def _is_newer(offered: MarkRow, current: MarkRow | None) -> bool:
    return current is None or offered.changed > current.changed


def _rows_in(line: Mapping[str, Any], paper_id: str) -> Iterator[MarkRow]:
    times = _as_mapping(line.get("paperpane"))
    if "mark" in line and line["mark"] in (*DECISIONS, None):
        changed = _parse_time(times.get(DECISION))
        yield MarkRow(paper_id, DECISION, line["mark"], changed)
    note = line.get("note")
    if isinstance(note, str):
        changed = _parse_time(times.get(NOTE))
        yield MarkRow(paper_id, NOTE, clean_note(note), changed)
    tags = line.get("tags")
    if isinstance(tags, list | tuple):
        tag_times = _as_mapping(times.get("tags"))
        yield from _tag_rows(list(tags), tag_times, paper_id)


def _tag_rows(present: list[object], times: Mapping[str, Any], paper_id: str) -> Iterator[MarkRow]:
    """A tag that has a time but is not present was removed then."""
    # Present tags come last, to win over a removed one that is cleaned to the same word.
    for tag in [*times, *present]:
        if not isinstance(tag, str):
            continue
        try:
            name = TAG_PREFIX + clean_tag(tag)
        except Problem:
            continue
        changed = _parse_time(times.get(tag))
        yield MarkRow(paper_id, name, tag in present, changed)


def _as_mapping(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else {}


def _format_time(microseconds: int) -> str:
    time = _EPOCH + microseconds * _MICROSECOND
    return f"{time:%Y-%m-%dT%H:%M:%S.%fZ}"


def _parse_time(text: Any) -> int:
    try:
        time = datetime.fromisoformat(text)
    except (TypeError, ValueError):
        return _BEFORE_ALL_OTHERS
    if time.tzinfo is None:
        time = time.replace(tzinfo=UTC)
    if not _EPOCH < time < _LATEST:
        return _BEFORE_ALL_OTHERS
    return (time - _EPOCH) // _MICROSECOND
