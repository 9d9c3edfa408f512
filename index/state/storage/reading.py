"""The one connection that all of a process's reads share."""

import sqlite3
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from index.state.storage import files
from index.state.storage.failures import FAILURES
from index.state.storage.live_file import LiveFile

Result = TypeVar("Result")
Lookup = Callable[[sqlite3.Connection], Result]


class SharedConnection:
    """Runs one lookup at a time."""

    def __init__(self, live: LiveFile) -> None:
        self._live = live
        self._mutex = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._opened_at: Hashable = None
        """The live file's fingerprint when the connection was made."""
        self._detour: sqlite3.Connection | None = None

    def read(self, lookup: Lookup[Result]) -> Result:
        with self._mutex:
            if self._detour:
                with suppress(*FAILURES):
                    return _run(lookup, self._detour)
            connection = self._connection
            if connection is None or self._live.fingerprint() != self._opened_at:
                connection = self._reopen(self._open_live)
            return _run(lookup, connection)

    def read_stand_in(
        self, lookup: Lookup[Result], open_stand_in: Callable[[], sqlite3.Connection]
    ) -> Result:
        """The stand-in answers until the live file changes, so a lock is waited for only once."""
        with self._mutex:
            return _run(lookup, self._reopen(open_stand_in))

    @contextmanager
    def during_commit(self, mirror: sqlite3.Connection | None) -> Iterator[None]:
        """A commit locks the live file for five disk syncs, so the mirror answers meanwhile.

        Without a mirror, reads queue here. In SQLite they would poll, and could miss every gap.
        """
        if mirror is None:
            with self._mutex:
                yield
            return
        with self._mutex:
            self._detour = mirror
        try:
            yield
        finally:
            with self._mutex:
                self._detour = None

    def close(self) -> None:
        with self._mutex:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _reopen(self, open_connection: Callable[[], sqlite3.Connection]) -> sqlite3.Connection:
        self.close()
        self._opened_at = self._live.fingerprint()
        self._connection = open_connection()
        return self._connection

    def _open_live(self) -> sqlite3.Connection:
        if not self._live.exists() and self._live.is_unused():
            return files.empty()
        return self._live.open()


def _run(lookup: Lookup[Result], connection: sqlite3.Connection) -> Result:
    with files.one_state(connection):
        return lookup(connection)
