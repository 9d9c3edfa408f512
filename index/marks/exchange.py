"""Carries marks between libraries: the change times that an export holds, and merging an export back in."""

import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from index.errors import Problem
from index.marks import fields
from index.marks.cleaning import clean_note, clean_tag
from index.marks.database import Change
from index.marks.fields import DECISION, NOTE, TAG, Field
from index.model import DECISIONS, Paper

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
# Leaves room to count on from any time that is accepted.
_LATEST = datetime(9000, 1, 1, tzinfo=UTC)


def stamps(connection: sqlite3.Connection, paper_id: str) -> dict[str, Any]:
    """`{"decision": TIME, "note": TIME, "tags": {TAG: TIME}}`, less what was never set."""
    found: dict[str, Any] = {}
    for name, field in fields.of(connection, fields.owner(connection, paper_id)).items():
        time = f"{_EPOCH + field.changed * _MICROSECOND:%Y-%m-%dT%H:%M:%S.%fZ}"
        if name.startswith(TAG):
            found.setdefault("tags", {})[name.removeprefix(TAG)] = time
        elif name in (DECISION, NOTE):
            found[name] = time
    return found


def offered(line: object) -> dict[str, Field]:
    """The well-formed fields of an exported line. One without a time is older than any other, and removes nothing."""
    if not isinstance(line, Mapping):
        return {}
    times = _mapping(line.get("paperpane"))
    found = {}
    if "mark" in line and line["mark"] in (*DECISIONS, None):
        found[DECISION] = Field(line["mark"], _microseconds(times.get(DECISION)))
    if isinstance(note := line.get("note"), str):
        found[NOTE] = Field(clean_note(note), _microseconds(times.get(NOTE)))
    if isinstance(tags := line.get("tags"), list | tuple):
        tag_times = _mapping(times.get("tags"))
        # Present tags come last, to win over a removed one that is cleaned to the same word.
        for tag in [*tag_times, *tags]:
            if isinstance(tag, str):
                with suppress(Problem):
                    found[TAG + clean_tag(tag)] = Field(
                        tag in tags, _microseconds(tag_times.get(tag))
                    )
    return {name: field for name, field in found.items() if field.value or field.changed}


def merge(change: Change, offers: Iterable[tuple[Paper, Mapping[str, Field]]]) -> None:
    for paper, offer in offers:
        owner_id = fields.owner(change.connection, paper.id)
        current = fields.of(change.connection, owner_id)
        newer = [
            name
            for name in offer
            if name not in current or offer[name].changed > current[name].changed
        ]
        for name in newer:
            fields.put(change, owner_id, name, offer[name])
        if newer:
            fields.keep_snapshot(change, paper)


def _mapping(value: object) -> Mapping[Any, Any]:
    return value if isinstance(value, Mapping) else {}


def _microseconds(text: Any) -> int:
    try:
        time = datetime.fromisoformat(text)
    except (TypeError, ValueError):
        return 0
    time = time if time.tzinfo else time.replace(tzinfo=UTC)
    return (time - _EPOCH) // _MICROSECOND if _EPOCH < time < _LATEST else 0
