"""Reads and writes the marks file, whatever has happened to it since the last time.

The file uses SQLite's rollback journal rather than WAL, which needs shared memory: so it can be read in a read-only
folder, and a copy of the one file is a copy of everything.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from index.errors import Problem, cause
from index.marks import backups, schema
from index.marks.lock import writers_lock
from index.text.safe import safe_line

T = TypeVar("T")


class Change:
    """One transaction. It remembers its statements, so that the mirror can repeat them."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.statements: list[schema.Statement] = []
        self.papers: set[str] = set()
        """The ids whose marks or aliases it changed."""
        self.before = self.after = schema.revision(connection)
        self._clock = time.time_ns() // 1000

    def run(self, sql: str, *values: Any) -> None:
        self.connection.execute(sql, values)
        self.statements.append((sql, values))

    def now(self) -> int:
        """Later on every call, so that decisions made together keep their order."""
        self._clock += 1
        return self._clock


class Database:
    def __init__(self, folder: Path, warnings: list[str]) -> None:
        self.folder = folder
        self.path = folder / "marks.db"
        self._warnings = warnings
        self._mutex = threading.RLock()
        self._reader: sqlite3.Connection | None = None
        self._opened_as: Hashable = None

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        """Answers from one state of the file. Where that cannot be had, from a backup or from nothing, and warns."""
        with self._mutex:
            trouble = ""
            try:
                with suppress(schema.MarksDamaged):
                    return self._query(query)
                trouble = "it is damaged or missing, and mending it failed: "
                with writers_lock(self.folder):
                    self._recover()
                self.close()
                return self._query(query)
            except schema.Newer as error:
                return self._query_stand_in(query, self._cause(error), [])
            except schema.FAILURES as error:
                return self._query_stand_in(
                    query, trouble + self._cause(error), backups.newest_first(self.folder)
                )

    def write(self, edit: Callable[[Change], object]) -> Change:
        """Makes the whole edit durably, or none of it. `edit` may be called more than once."""
        try:
            if self._is_unused():
                with closing(schema.empty()) as nothing:
                    edit(trial := Change(nothing))
                if not trial.statements:
                    return trial
            with writers_lock(self.folder):
                try:
                    return self._commit(edit)
                except schema.MarksDamaged:
                    self._recover()
                    return self._commit(edit)
        except schema.FAILURES as error:
            raise Problem(safe_line(f"cannot save to {self.path}: {self._cause(error)}")) from error

    def check(self) -> str | None:
        """Reads the whole file and its mirror, mends what it can, and says what was wrong."""
        try:
            if self._is_unused():
                return None
            with writers_lock(self.folder):
                account = self._recover()
                with closing(schema.open_file(self.path)) as connection:
                    if not backups.is_sound(self.folder, schema.revision(connection)):
                        backups.renew(self.folder, connection)
                    # Fails where a save would.
                    connection.execute("BEGIN IMMEDIATE")
                    connection.execute("UPDATE revision SET token = token || '?'")
                    connection.execute("ROLLBACK")
                return account
        except schema.FAILURES as error:
            return safe_line(f"cannot save to {self.path}: {self._cause(error)}")

    def close(self) -> None:
        with self._mutex:
            if self._reader:
                self._reader.close()
            self._reader = None

    def _is_unused(self) -> bool:
        # In this order because a first write makes the file and then its backup.
        return not backups.newest_first(self.folder) and not self.path.exists()

    def _identity(self) -> Hashable:
        """Changes when the file is replaced or written behind SQLite's back, which an open connection misses."""
        try:
            status = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None if self._is_unused() else "missing"
        except OSError as error:
            return error.errno
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def _open(self) -> sqlite3.Connection:
        if not self.path.exists():
            raise schema.MarksDamaged
        return schema.open_file(self.path)

    def _query(self, query: Callable[[sqlite3.Connection], T]) -> T:
        identity = self._identity()
        if self._reader is None or identity != self._opened_as:
            self.close()
            self._reader = schema.empty() if identity is None else self._open()
            self._opened_as = identity
        return _in_transaction(self._reader, query)

    def _query_stand_in(
        self, query: Callable[[sqlite3.Connection], T], why: str, candidates: list[Path]
    ) -> T:
        """The stand-in answers until the file changes, so that a lock is waited for only once."""
        self.close()
        self._opened_as = self._identity()
        reason = f"Cannot read {self.path}: {why}."
        for backup in candidates:
            with suppress(*schema.FAILURES):
                self._reader = schema.open_file(backup)
                answer = _in_transaction(self._reader, query)
                self._warn(f"{reason} The marks shown are those of the backup {backup.name}.")
                return answer
            self.close()
        self._warn(f"{reason} No marks are shown, and the file is left as it is.")
        self._reader = schema.empty()
        return query(self._reader)

    def _commit(self, edit: Callable[[Change], object]) -> Change:
        if self._is_unused():
            with closing(schema.empty()) as nothing, schema.draft_of(nothing, self.path) as draft:
                schema.put_in_place(draft, self.path)
        # A connection of its own leaves other threads free to read. Closing it rolls back a failed edit.
        with closing(self._open()) as connection, schema.noticing_damage():
            connection.execute("BEGIN IMMEDIATE")
            edit(change := Change(connection))
            if not change.statements:
                return change
            change.after = schema.Revision(os.urandom(8).hex(), change.now())
            change.run("UPDATE revision SET token = ?, changed = ?", *change.after)
            mirrored = backups.is_current(self.folder, change.before)
            if not mirrored:
                # Before the commit, so that on finding damage the edit is made again on the mended file.
                schema.verify(connection)
            connection.execute("COMMIT")
            self._back_up(change, mirrored)
        return change

    def _back_up(self, change: Change, mirrored: bool) -> None:
        """The change is already saved, so a failure here is only a warning."""
        try:
            if mirrored:
                with suppress(schema.MarksDamaged):
                    backups.repeat(self.folder, change.statements)
                    return
                schema.verify(change.connection)
            backups.renew(self.folder, change.connection)
        except schema.FAILURES as error:
            self._warn(
                f"Your marks are saved, but not backed up to {backups.mirror(self.folder)}: {_reason(error)}."
            )

    def _recover(self) -> str | None:
        from index.marks.recovery import recover

        account = recover(self.path)
        if account:
            self._warnings.append(account := safe_line(account))
        return account

    def _warn(self, warning: str) -> None:
        if safe_line(warning) not in self._warnings:
            self._warnings.append(safe_line(warning))

    def _cause(self, error: Exception) -> str:
        # SQLite reports a read-only folder in several ways, none of them plain.
        refused = isinstance(error, sqlite3.Error | PermissionError)
        if refused and os.access(self.folder, os.R_OK) and not os.access(self.folder, os.W_OK):
            return "its folder is read-only"
        return _reason(error)


def _in_transaction(connection: sqlite3.Connection, query: Callable[[sqlite3.Connection], T]) -> T:
    with schema.noticing_damage():
        connection.execute("BEGIN")
        try:
            return query(connection)
        finally:
            connection.rollback()


def _reason(error: Exception) -> str:
    if isinstance(error, schema.Newer):
        return "a newer release of paperpane wrote it, so upgrade to use these marks"
    if isinstance(error, schema.MarksDamaged):
        return "it is damaged"
    reasons = {
        sqlite3.SQLITE_BUSY: "another program has it locked",
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_IOERR: "the disk is full or failing",
        sqlite3.SQLITE_READONLY: "it is read-only",
    }
    return reasons.get(getattr(error, "sqlite_errorcode", 0) & 0xFF) or cause(error)
