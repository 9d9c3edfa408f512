"""One marks file: its tables, how it is opened, and how a sound one is told from a damaged one."""

import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

VERSION = 1
BUSY_SECONDS = 5.0

# Every `value` is JSON. SQLite cannot tell when the last page of a long text has been zeroed; a JSON parser can.
# `changed` is in microseconds since 1970. A removed mark keeps its row, so that an older export cannot bring it back.
_SCHEMA = f"""
BEGIN;
CREATE TABLE marks (
    paper TEXT, field TEXT, value TEXT NOT NULL, changed INTEGER NOT NULL, PRIMARY KEY (paper, field)
) WITHOUT ROWID;
CREATE TABLE papers (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE aliases (id TEXT PRIMARY KEY, target TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE searches (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE history (position INTEGER PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE revision (token TEXT NOT NULL, changed INTEGER NOT NULL);
INSERT INTO revision VALUES ('', 0);
PRAGMA user_version = {VERSION};
COMMIT;
"""
TABLES = ("marks", "papers", "aliases", "searches", "history", "state")

Statement = tuple[str, Sequence[Any]]


class MarksDamaged(Exception):
    """The file is not a whole marks database."""


class Newer(Exception):
    """A later release wrote the file."""


FAILURES = (MarksDamaged, Newer, sqlite3.Error, OSError)


class Revision(NamedTuple):
    """Two files with the same token hold the same rows."""

    token: str
    changed: int


def empty() -> sqlite3.Connection:
    """A database with nothing in it, in memory."""
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    connection.executescript(_SCHEMA)
    return connection


def connect(path: Path, options: str = "mode=rw") -> sqlite3.Connection:
    """Never creates the file unless `options` say so, and falls back on reading where it cannot be written."""
    address = f"{path.absolute().as_uri()}?{options}"
    connection = sqlite3.connect(
        address, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    # Bytes that are not UTF-8 then raise an error that can be recognised as damage.
    connection.text_factory = bytes.decode
    return connection


@contextmanager
def noticing_damage() -> Iterator[None]:
    """Tells a broken file from a passing failure, such as a full disk or a lock."""
    try:
        yield
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise MarksDamaged from error
    except sqlite3.DatabaseError as error:
        # Plain SQLITE_ERROR is a missing table or column, since the statements themselves are fixed.
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise MarksDamaged from error
        raise


def open_file(path: Path) -> sqlite3.Connection:
    """A connection to a file of this version, after the checks that cost nothing."""
    if _stated_version(path) > VERSION:
        raise Newer
    connection = connect(path)
    try:
        with noticing_damage():
            # EXTRA also syncs the removal of the journal, which is the moment of commit.
            connection.execute("PRAGMA synchronous = EXTRA")
            # Spilling would lock readers out for the whole of a large change.
            connection.execute("PRAGMA cache_spill = OFF")
            version = _pragma(connection, "user_version")
            if version > VERSION:
                raise Newer
            # SQLite notices lost pages, but reads the lost part of a page as zeros.
            if version < VERSION or path.stat().st_size % _pragma(connection, "page_size"):
                raise MarksDamaged
    except BaseException:
        connection.close()
        raise
    return connection


def revision(connection: sqlite3.Connection) -> Revision:
    rows = connection.execute("SELECT token, changed FROM revision").fetchall()
    if len(rows) != 1:
        raise MarksDamaged
    return Revision(*rows[0])


def verify(connection: sqlite3.Connection) -> None:
    """Reads every page and value."""
    with noticing_damage():
        if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise MarksDamaged
        revision(connection)
        for table in TABLES:
            for row in connection.execute(f"SELECT * FROM {table}"):
                if not is_sound(table, row):
                    raise MarksDamaged


def is_sound(table: str, row: Sequence[Any]) -> bool:
    try:
        if table != "aliases":
            json.loads(row[2 if table == "marks" else 1])
    except (ValueError, TypeError):
        return False
    return None not in row


@contextmanager
def draft_of(source: sqlite3.Connection, path: Path) -> Iterator[Path]:
    """A private, synced copy of `source` beside `path`, to be given to `put_in_place`. Needs the writers' lock."""
    draft = path.with_name(f"{path.name}.new")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        with closing(connect(draft)) as target:
            target.execute("PRAGMA journal_mode = OFF")
            source.backup(target)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def put_in_place(draft: Path, path: Path) -> None:
    # SQLite would play a left-over journal into the new file.
    journal(path).unlink(missing_ok=True)
    draft.replace(path)
    # Some systems cannot sync a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def move(path: Path, target: Path) -> None:
    """Renames a database together with the journal of a change that was cut short."""
    for old, new in ((path, target), (journal(path), journal(target))):
        with suppress(FileNotFoundError):
            old.replace(new)


def journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _stated_version(path: Path) -> int:
    """The version in the header, read in a way that cannot roll back or checkpoint a later release's file.

    It goes through SQLite because closing any other handle on the file would drop this process's locks on it.
    """
    options = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "mode=ro&immutable=1"
    with suppress(sqlite3.Error), closing(connect(path, options)) as connection:
        # Lets the header of a truncated file be read.
        connection.execute("PRAGMA writable_schema = ON")
        return _pragma(connection, "user_version")
    return 0


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchall()[0][0])
