"""The writers' lock: one thread of one process at a time changes the marks file and its backups."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from index.marks import schema

WAIT_SECONDS = 15.0
# SQLite's own waiting backs off to 100 ms a try, which lets a busy writer starve the others.
RETRY_MILLISECONDS = 3


@contextmanager
def writers_lock(folder: Path) -> Iterator[None]:
    """A transaction on an empty database: it works wherever SQLite does, and ends when its process dies."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    path = folder / "marks.lock"
    with suppress(FileNotFoundError):
        if path.stat().st_size:
            os.truncate(path, 0)
    with closing(schema.connect(path, "mode=rwc")) as connection:
        with suppress(OSError):
            path.chmod(0o600)
        _acquire(connection)
        yield


def _acquire(connection: sqlite3.Connection) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    connection.execute(f"PRAGMA busy_timeout = {RETRY_MILLISECONDS}")
    while True:
        try:
            connection.execute("PRAGMA journal_mode = MEMORY")
            connection.execute("BEGIN IMMEDIATE")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
