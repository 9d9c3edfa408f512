"""The rolling backup: a mirror that receives every change, and the mirrors of a few earlier days.

Everything that writes here needs the writers' lock.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from index.marks import schema

KEPT_EARLIER = 4


def mirror(folder: Path) -> Path:
    return folder / "backups" / "marks-latest.db"


def newest_first(folder: Path) -> list[Path]:
    try:
        paths = list(mirror(folder).parent.iterdir())
    except OSError:
        return []
    # "latest" sorts after every date.
    return sorted((path for path in paths if path.match("marks-*.db")), reverse=True)


def is_current(folder: Path, revision: schema.Revision) -> bool:
    """Whether the mirror is at this revision and was written today."""
    try:
        with closing(schema.open_file(mirror(folder))) as connection, schema.noticing_damage():
            return schema.revision(connection) == revision and _is_today(revision.changed)
    except schema.FAILURES:
        return False


def is_sound(folder: Path, revision: schema.Revision) -> bool:
    """Whether the mirror is at this revision and whole in every page."""
    try:
        with closing(schema.open_file(mirror(folder))) as connection:
            schema.verify(connection)
            return schema.revision(connection) == revision
    except schema.FAILURES:
        return False


def renew(folder: Path, source: sqlite3.Connection) -> None:
    """Starts a new mirror. Verify the source first, so that damage never pushes out a good backup."""
    path = mirror(folder)
    path.parent.mkdir(0o700, exist_ok=True)
    with schema.draft_of(source, path) as draft:
        with suppress(FileNotFoundError):
            written = datetime.fromtimestamp(path.stat().st_mtime, UTC)
            schema.move(path, path.with_name(f"marks-{written:%Y%m%d-%H%M%S}.db"))
        schema.put_in_place(draft, path)
    for old in newest_first(folder)[1 + KEPT_EARLIER :]:
        old.unlink()
        schema.journal(old).unlink(missing_ok=True)


def repeat(folder: Path, statements: Iterable[schema.Statement]) -> None:
    """Makes the same change to the mirror, at a cost that does not grow with the number of marks."""
    with closing(schema.open_file(mirror(folder))) as connection, schema.noticing_damage():
        connection.execute("BEGIN IMMEDIATE")
        for statement in statements:
            connection.execute(*statement)
        connection.execute("COMMIT")


def _is_today(microseconds: int) -> bool:
    return date.fromtimestamp(microseconds / 1e6) == date.today()
