"""A paper's marks as rows, each with its own time, so that changing one never resets another.

A removed mark keeps its row, so that an older export cannot bring it back. The rows of linked
papers are all kept under one id, their owner. An alias always points straight at its owner.
"""

import json
import sqlite3
from collections.abc import Iterable, Mapping

from index.state.note_rows import Note, joined, note_in, united
from index.state.storage.change import Change
from index.state.storage.rows import EARLIER_NOTES, NOTE, READ, MarkRow, MarkValue, project_key_in
from index.state.storage.schema import ALIASES, MARKS


def read_aliases(connection: sqlite3.Connection) -> dict[str, str]:
    """Each alias with its owner. A lookup by id would miss a row whose id is damaged."""
    return dict(ALIASES.read(connection))


def rows_of(connection: sqlite3.Connection, owner: str) -> dict[str, MarkRow]:
    """By the mark's name."""
    rows = MARKS.read(connection, "WHERE paper = ? ORDER BY field", owner)
    return {row.name: row for row in rows}


def put(change: Change, row: MarkRow) -> None:
    value = json.dumps(row.value)
    change.put(MARKS, row.paper_id, row.name, value, row.changed)
    change.papers.add(row.paper_id)


def put_note(change: Change, owner: str, note: Note) -> None:
    for row in note.as_rows(owner):
        put(change, row)


def owner_of(connection: sqlite3.Connection, paper_id: str) -> str:
    return read_aliases(connection).get(paper_id, paper_id)


def assign(change: Change, values_by_id: Mapping[str, Mapping[str, MarkValue]]) -> None:
    """Gives each paper its marks, by name. Notes go through `put_note`."""
    aliases = read_aliases(change.connection)
    for paper_id, values in values_by_id.items():
        _assign_to_owner(change, aliases.get(paper_id, paper_id), values)


def hand_over(change: Change, source_id: str, target_id: str) -> None:
    """Unlike a link, it leaves the source free for other marks. The target's decisions stand."""
    source = owner_of(change.connection, source_id)
    target = owner_of(change.connection, target_id)
    given, there = rows_of(change.connection, source), rows_of(change.connection, target)
    if (note := note_in(given)).text:
        standing = note_in(there)
        text = joined(standing.text, note.text)
        put_note(change, target, standing.followed_by(text, change.now()))
        put_note(change, source, note.followed_by("", change.now()))
    for name, row in given.items():
        if not row.value or name in (NOTE, EARLIER_NOTES, READ):
            continue
        if name not in there or not there[name].value:
            _assign_to_owner(change, target, {name: row.value})
        _assign_to_owner(change, source, {name: None if project_key_in(name) else False})


def link(change: Change, pairs: Iterable[tuple[str, str]]) -> None:
    """Each pair is a new id and an old one."""
    aliases = read_aliases(change.connection)
    for new_id, old_id in pairs:
        source = _owner(new_id, aliases)
        target = _owner(old_id, aliases)
        if source != target:
            _move(change, source, target)
            aliases[source] = target


def _owner(id: str, aliases: Mapping[str, str]) -> str:
    """An owner may itself have become an alias, earlier in the same change."""
    for _ in aliases:
        if id not in aliases:
            break
        id = aliases[id]
    return id


def _move(change: Change, source: str, target: str) -> None:
    kept, given = rows_of(change.connection, target), rows_of(change.connection, source)
    if NOTE in given:
        put_note(change, target, united(note_in(kept), note_in(given), change.now()))
    for name, row in given.items():
        if name not in (NOTE, EARLIER_NOTES):
            stronger = max(row, kept.get(name, row), key=_strength)
            put(change, stronger._replace(paper_id=target))
    change.run("DELETE FROM marks WHERE paper = ?", source)
    change.run("UPDATE aliases SET target = ? WHERE target = ?", target, source)
    change.put(ALIASES, source, target)
    change.papers.add(target)


def _assign_to_owner(change: Change, owner: str, values: Mapping[str, MarkValue]) -> None:
    current = rows_of(change.connection, owner)
    for name, value in values.items():
        old = current.get(name) or MarkRow(owner, name, value=None, changed=0)
        # Saying the same again must not outdate a change made elsewhere.
        if _is_same(value, old.value):
            continue
        changed = _later_than(old, change.now())
        put(change, MarkRow(owner, name, value, changed))


def _is_same(one: MarkValue, other: MarkValue) -> bool:
    both_removed = not one and not other
    return both_removed or one == other


def _later_than(row: MarkRow, now: int) -> int:
    """The row's time may come from a machine whose clock runs ahead."""
    return max(now, row.changed + 1)


def _strength(row: MarkRow) -> tuple[bool, bool, int]:
    """A skip may only have been a way to hide the twin of a kept paper."""
    is_a_skip = row.value == "skip"
    return bool(row.value), not is_a_skip, row.changed
