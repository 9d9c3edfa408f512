"""A paper's marks as rows, each with its own time, so that changing one never resets another.

A removed mark keeps its row, so that an older export cannot bring it back. The rows of linked
papers are all kept under one id, their owner. An alias always points straight at its owner.
"""

import json
import sqlite3
from collections.abc import Iterable, Mapping

from index.marks.storage.change import Change
from index.marks.storage.rows import DECISION, NOTE, MarkRow, MarkValue
from index.marks.storage.schema import ALIASES, MARKS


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


def assign(change: Change, paper_ids: Iterable[str], values: Mapping[str, MarkValue]) -> None:
    """Gives each paper these marks, by name."""
    aliases = read_aliases(change.connection)
    for paper_id in paper_ids:
        owner = aliases.get(paper_id, paper_id)
        _assign_to_owner(change, owner, values)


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
    kept = rows_of(change.connection, target)
    for name, row in rows_of(change.connection, source).items():
        moved = row._replace(paper_id=target)
        if name in kept:
            moved = _merged(kept[name], moved, change.now())
        put(change, moved)
    change.run("DELETE FROM marks WHERE paper = ?", source)
    change.run("UPDATE aliases SET target = ? WHERE target = ?", target, source)
    change.put(ALIASES, source, target)
    change.papers.add(target)


def _assign_to_owner(change: Change, owner: str, values: Mapping[str, MarkValue]) -> None:
    current = rows_of(change.connection, owner)
    for name, value in values.items():
        old = current.get(name) or MarkRow(owner, name, value=None, changed=0)
        # Closing an unedited note must not outdate an edit made elsewhere.
        if _is_same(value, old.value):
            continue
        changed = _later_than(old, change.now())
        put(change, MarkRow(owner, name, value, changed))


def _is_same(one: MarkValue, other: MarkValue) -> bool:
    both_removed = not one and not other
    return both_removed or one == other


def _merged(one: MarkRow, other: MarkRow, now: int) -> MarkRow:
    """Two notes are joined. Of other marks the stronger wins, and then the later."""
    loser, winner = sorted((one, other), key=_strength)
    if winner.name != NOTE:
        return winner
    if str(loser.value) in str(winner.value):
        return winner
    joined = f"{loser.value}\n\n{winner.value}"
    return winner._replace(value=joined, changed=_later_than(winner, now))


def _later_than(row: MarkRow, now: int) -> int:
    """The row's time may come from a machine whose clock runs ahead."""
    return max(now, row.changed + 1)


def _strength(row: MarkRow) -> tuple[bool, bool, int]:
    """A skip may only have been a way to hide the twin of a kept paper."""
    is_a_skip = row.name == DECISION and row.value == "skip"
    return bool(row.value), not is_a_skip, row.changed
