"""A paper's marks as rows: one a field, each with its own time, so that changing one never resets another."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from index.marks.database import Change
from index.model import Marks, Paper

DECISION, NOTE, READ, TAG = "decision", "note", "read", "tag:"


class Field(NamedTuple):
    """A false value (None, "", False) is a mark that was removed."""

    value: Any
    changed: int


def owner(connection: sqlite3.Connection, paper_id: str) -> str:
    """The id under which a paper's marks are kept. Aliases never form chains."""
    row = connection.execute("SELECT target FROM aliases WHERE id = ?", (paper_id,)).fetchone()
    return str(row[0]) if row else paper_id


def aliases(connection: sqlite3.Connection) -> dict[str, str]:
    return dict(connection.execute("SELECT id, target FROM aliases"))


def of(connection: sqlite3.Connection, owner_id: str) -> dict[str, Field]:
    rows = connection.execute(
        "SELECT field, value, changed FROM marks WHERE paper = ? ORDER BY field", (owner_id,)
    )
    return {name: Field(json.loads(value), changed) for name, value, changed in rows}


def all_marks(connection: sqlite3.Connection) -> dict[str, Marks]:
    """Every paper that has a mark or was read, under each of its ids."""
    found = {}
    # Most papers are just skipped or read, and can share one object.
    known: dict[tuple[tuple[str, str], ...], Marks] = {}
    rows = connection.execute("SELECT paper, field, value FROM marks ORDER BY paper, field")
    for paper_id, group in groupby(rows, itemgetter(0)):
        pairs = tuple(row[1:] for row in group)
        if pairs not in known:
            known[pairs] = _to_marks({name: json.loads(value) for name, value in pairs})
        found[paper_id] = known[pairs]
    found.update(
        {alias: found[target] for alias, target in aliases(connection).items() if target in found}
    )
    nothing = Marks()
    return {paper_id: marks for paper_id, marks in found.items() if marks != nothing}


def refreshed(
    connection: sqlite3.Connection, known: Mapping[str, Marks], owners: set[str]
) -> dict[str, Marks]:
    """What `all_marks` would give, where only the marks of `owners` have changed since it gave `known`."""
    found = dict(known)
    ids = {owner_id: owner_id for owner_id in owners}
    ids.update({alias: target for alias, target in aliases(connection).items() if target in owners})
    for paper_id, owner_id in ids.items():
        found[paper_id] = _to_marks(
            {name: field.value for name, field in of(connection, owner_id).items()}
        )
        if found[paper_id] == Marks():
            del found[paper_id]
    return found


def put(change: Change, owner_id: str, name: str, field: Field) -> None:
    change.run(
        "REPLACE INTO marks VALUES (?, ?, ?, ?)",
        owner_id,
        name,
        json.dumps(field.value),
        field.changed,
    )
    change.papers.add(owner_id)


def assign(change: Change, paper_id: str, values: Mapping[str, Any]) -> None:
    """Setting what is already there is no change, so closing an unedited note cannot outdate an edit elsewhere."""
    owner_id = owner(change.connection, paper_id)
    current = of(change.connection, owner_id)
    for name, value in values.items():
        old = current.get(name, Field(None, 0))
        if (value or None) != (old.value or None):
            # The old time may come from a machine whose clock runs ahead.
            put(change, owner_id, name, Field(value, max(change.now(), old.changed + 1)))


def keep_snapshot(change: Change, paper: Paper) -> None:
    value = json.dumps(paper.to_dict(), separators=(",", ":"))
    if change.connection.execute(
        "SELECT value FROM papers WHERE id = ?", (paper.id,)
    ).fetchone() != (value,):
        change.run("REPLACE INTO papers VALUES (?, ?)", paper.id, value)


def snapshots(connection: sqlite3.Connection, ids: Iterable[str]) -> list[Paper]:
    """An id that was never itself marked borrows the snapshot of a linked one."""
    linked = """
        SELECT value FROM papers WHERE id IN (SELECT :id UNION SELECT id FROM aliases WHERE target = :id)
        ORDER BY rowid DESC
    """
    papers = []
    for paper_id in ids:
        row = connection.execute("SELECT value FROM papers WHERE id = ?", (paper_id,)).fetchone()
        row = row or connection.execute(linked, {"id": owner(connection, paper_id)}).fetchone()
        if row:
            papers.append(Paper.from_dict({**json.loads(row[0]), "id": paper_id}))
    return papers


def link(change: Change, new_id: str, old_id: str) -> None:
    source, target = owner(change.connection, new_id), owner(change.connection, old_id)
    if source == target:
        return
    kept = of(change.connection, target)
    for name, field in of(change.connection, source).items():
        put(
            change,
            target,
            name,
            _merge(name, kept[name], field, change.now()) if name in kept else field,
        )
    change.run("DELETE FROM marks WHERE paper = ?", source)
    change.run("UPDATE aliases SET target = ? WHERE target = ?", target, source)
    change.run("INSERT INTO aliases VALUES (?, ?)", source, target)
    change.papers.add(target)


def _merge(name: str, one: Field, other: Field, now: int) -> Field:
    """A mark beats a removal and two notes are joined; otherwise the later one wins."""
    loser, winner = sorted((one, other), key=lambda field: (bool(field.value), field.changed))
    if name == NOTE and loser.value not in winner.value:
        return Field(f"{loser.value}\n\n{winner.value}", max(now, winner.changed + 1))
    return winner


def _to_marks(values: Mapping[str, Any]) -> Marks:
    tags = tuple(
        name.removeprefix(TAG) for name, value in values.items() if value and name.startswith(TAG)
    )
    return Marks(values.get(DECISION), values.get(NOTE, ""), tags, values.get(READ, False))
