"""Opens, copies and moves one marks file, whether the live one or a backup.

They use SQLite's rollback journal rather than WAL, which needs shared memory. So they can be read
in a read-only folder, and a copy of the one file is a copy of everything.

Only SQLite may open a file that is in use: closing any other handle on it would drop the locks
that this process holds on it.
"""

import sqlite3
from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from index.disk.whole_file import writing_whole
from index.state.storage import schema
from index.state.storage.failures import (
    MarksDamaged,
    MarksFailure,
    NewerSchema,
    OlderSchema,
    noticing_damage,
)

BUSY_SECONDS = 5.0

# How a file is opened. None of these creates it.
READ_WRITE = "mode=rw"  # Still reads a file that cannot be written.
READ_ONLY = "mode=ro"
WITHOUT_LOCKS = "mode=ro&immutable=1"  # Also ignores the journal.


def connect(path: Path, mode: str = READ_WRITE) -> sqlite3.Connection:
    return _connect(f"{path.absolute().as_uri()}?{mode}")


def empty(version: int | None = None) -> sqlite3.Connection:
    """A database in memory that holds no marks, by default of the current version."""
    connection = _connect(":memory:")
    schema.run_migrations(connection, up_to=version or schema.current_version())
    return connection


def open_any_version(path: Path, mode: str = READ_WRITE) -> sqlite3.Connection:
    """A file of this release or an earlier one, after the checks that cost nothing."""
    if stated_version(path) > schema.current_version():
        raise NewerSchema
    connection = connect(path, mode)
    with _closing_on_failure(connection), noticing_damage():
        # EXTRA also syncs the removal of the journal, which is the moment of commit.
        connection.execute("PRAGMA synchronous = EXTRA")
        # Spilling would lock readers out for the whole of a large change.
        connection.execute("PRAGMA cache_spill = OFF")
        version = schema.version_of(connection)
        if version > schema.current_version():
            raise NewerSchema
        if version < 1 or _ends_inside_a_page(path, connection):
            raise MarksDamaged
    return connection


def open_current(path: Path) -> sqlite3.Connection:
    connection = open_any_version(path)
    with _closing_on_failure(connection):
        if schema.is_older(connection):
            raise OlderSchema
    return connection


def open_verified(path: Path) -> sqlite3.Connection:
    """Of any version, and whole in every cell."""
    connection = open_any_version(path)
    with _closing_on_failure(connection):
        schema.verify(connection)
    return connection


def stated_version(path: Path) -> int:
    """The version in the header, or 0. Never rolls back or checkpoints a later release's file."""
    mode = READ_ONLY if _write_ahead_log(path).exists() else WITHOUT_LOCKS
    try:
        with closing(connect(path, mode)) as connection:
            allow_truncation(connection)
            return schema.version_of(connection)
    except sqlite3.Error:
        return 0


def allow_truncation(connection: sqlite3.Connection) -> None:
    """Lets the first part of a truncated file be read."""
    connection.execute("PRAGMA writable_schema = ON")


@contextmanager
def one_state(connection: sqlite3.Connection) -> Iterator[None]:
    """Keeps the file from changing between the reads of the block."""
    with noticing_damage():
        connection.execute("BEGIN")
        try:
            yield
        finally:
            connection.rollback()


def sound_copy(path: Path, mode: str = READ_WRITE) -> sqlite3.Connection:
    """A verified copy in memory, of the file's own version."""
    copy = _connect(":memory:")
    with _closing_on_failure(copy):
        with closing(open_any_version(path, mode)) as source:
            _copy(source, copy)
        schema.verify(copy)
    return copy


def stand_in_for(path: Path) -> sqlite3.Connection:
    """A verified copy in memory, of the current version, made without locking or writing."""
    before = fingerprint(path)
    copy = sound_copy(path, WITHOUT_LOCKS)
    with _closing_on_failure(copy):
        # With no lock held, only these can tell that the copy is of one finished state.
        has_journal = _journal(path).exists() or _write_ahead_log(path).exists()
        if has_journal or fingerprint(path) != before:
            raise MarksFailure("a change to it is under way or was cut short")
        schema.make_current(copy)
    return copy


def fingerprint(path: Path) -> Hashable:
    """Differs once the file is written or replaced. None where it cannot be found."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def write_copy(source: sqlite3.Connection, path: Path, *, keep_old_as: Path | None = None) -> None:
    """Puts a copy of `source` at `path`. Needs the writers' lock.

    The copy is on the disk before the old file moves, so a full disk changes nothing.
    """
    with writing_whole(path, draft=path.with_name(f"{path.name}.draft")) as draft:
        with closing(connect(draft)) as target:
            target.execute("PRAGMA journal_mode = OFF")
            _copy(source, target)
        if keep_old_as:
            path.replace(keep_old_as)
            with suppress(FileNotFoundError):  # A change that was cut short goes with its file.
                _journal(path).replace(_journal(keep_old_as))
        # SQLite would play a left-over journal into the new file.
        _journal(path).unlink(missing_ok=True)


def delete(path: Path) -> None:
    path.unlink()
    _journal(path).unlink(missing_ok=True)


def _connect(address: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        address, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    # Bytes that are not UTF-8 then raise an error that can be recognised as damage.
    connection.text_factory = bytes.decode
    return connection


@contextmanager
def _closing_on_failure(connection: sqlite3.Connection) -> Iterator[None]:
    try:
        yield
    except BaseException:
        connection.close()
        raise


def _ends_inside_a_page(path: Path, connection: sqlite3.Connection) -> bool:
    """SQLite notices lost pages, but reads the lost part of a page as zeros."""
    [(page_size,)] = connection.execute("PRAGMA page_size")
    return bool(path.stat().st_size % page_size)


def _copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    with one_state(source):
        # A read takes the lock or gives up in time, whereas `backup` would wait for ever.
        schema.version_of(source)
        source.backup(target)


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _write_ahead_log(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")
