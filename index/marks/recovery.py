"""Sets a damaged marks file aside and builds a new one from the backups and from what can still be read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from index.marks import backups, schema

_NEWER_MARK_WINS = """
INSERT INTO marks VALUES (?, ?, ?, ?)
ON CONFLICT (paper, field) DO UPDATE SET value = excluded.value, changed = excluded.changed
WHERE excluded.changed > changed
"""


def recover(path: Path) -> str | None:
    """Mends the file and says what happened, unless another process already has. Needs the writers' lock."""
    if _is_whole(path):
        return None
    with closing(schema.empty()) as rebuilt:
        backup, passed_over = _load_backup(path.parent, rebuilt)
        saved = schema.revision(rebuilt)
        complete = backup is not None and _last_revision(path) == saved
        salvaged = 0
        if not complete:
            salvaged = sum(_salvage(damaged, rebuilt) for damaged in [*reversed(passed_over), path])
        if salvaged:
            rebuilt.execute("DELETE FROM marks WHERE paper IN (SELECT id FROM aliases)")
            rebuilt.execute("UPDATE revision SET token = hex(randomblob(8))")
        # The new file is whole on disk before the old one moves, so a full disk changes nothing.
        with schema.draft_of(rebuilt, path) as draft:
            aside = _set_aside(path)
            schema.put_in_place(draft, path)
        marked = rebuilt.execute("SELECT count(DISTINCT paper) FROM marks").fetchone()[0]

    what = (
        f"{path} was damaged and is set aside as {aside.name}." if aside else f"{path} was missing."
    )
    papers = f"{marked:,} paper{'' if marked == 1 else 's'}"
    if complete:
        return (
            f"{what} The marks of {papers} were restored from the backup, and nothing is missing."
        )
    if backup is None:
        found = (
            f"The marks of {papers} could still be read; any others"
            if marked
            else "Your earlier marks"
        )
        return f"{what} There was no usable backup. {found} are missing."
    when = f"{datetime.fromtimestamp(saved.changed / 1e6):%Y-%m-%d %H:%M:%S}"
    if backup == backups.mirror(path.parent) and not salvaged:
        return (
            f"{what} The marks of {papers} were restored from the backup, which receives every change. "
            f"Its last is from {when}; anything changed after that is missing."
        )
    return (
        f"{what} The marks of {papers} were restored from a backup of {when} and from what could still be read. "
        "Changes made after that time may be missing."
    )


def _is_whole(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with closing(schema.open_file(path)) as connection:
            schema.verify(connection)
    except schema.MarksDamaged:
        return False
    return True


def _load_backup(folder: Path, target: sqlite3.Connection) -> tuple[Path | None, list[Path]]:
    """Copies the newest sound backup into `target`. Also returns the damaged ones that are newer than it."""
    damaged: list[Path] = []
    for path in backups.newest_first(folder):
        try:
            with closing(schema.open_file(path)) as connection:
                schema.verify(connection)
                connection.backup(target)
            return path, damaged
        except schema.MarksDamaged:
            damaged.append(path)
    return None, damaged


def _last_revision(path: Path) -> schema.Revision | None:
    rows = list(_readable_rows(path, "SELECT token, changed FROM revision"))
    return schema.Revision(*rows[0]) if rows else None


def _salvage(path: Path, target: sqlite3.Connection) -> int:
    """Adds the rows of a damaged file that are still whole, and counts them."""
    before = target.total_changes
    for table in schema.TABLES:
        # A scan stops at the first bad page, so the table is read from both ends.
        for direction in ("ASC", "DESC"):
            order = "rowid" if table == "papers" else "1"
            for row in _readable_rows(path, f"SELECT * FROM {table} ORDER BY {order} {direction}"):
                insert = (
                    _NEWER_MARK_WINS if table == "marks" else f"REPLACE INTO {table} VALUES (?, ?)"
                )
                with suppress(sqlite3.Error, IndexError):
                    if schema.is_sound(table, row):
                        target.execute(insert, row)
    return target.total_changes - before


def _readable_rows(path: Path, query: str) -> Iterator[Any]:
    with (
        suppress(sqlite3.Error, UnicodeDecodeError),
        closing(schema.connect(path, "mode=ro")) as connection,
    ):
        # Lets the first part of a truncated file be read.
        connection.execute("PRAGMA writable_schema = ON")
        yield from connection.execute(query)


def _set_aside(path: Path) -> Path | None:
    if not path.exists():
        return None
    stem = f"{path.name}.damaged-{datetime.now():%Y%m%d-%H%M%S}"
    names = (path.with_name(f"{stem}-{number}" if number > 1 else stem) for number in count(1))
    aside = next(name for name in names if not name.exists())
    schema.move(path, aside)
    return aside
