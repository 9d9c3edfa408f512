"""Reads and writes the marks file, whatever has happened to it since the last time."""

import errno
import os
import sqlite3
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from index.disk.lock import NO_LOCKS, NoLocks, locked, require_locks
from index.errors import Problem
from index.state.storage import backups, files, schema
from index.state.storage.change import Change, Edit
from index.state.storage.failures import (
    FAILURES,
    MarksDamaged,
    NewerSchema,
    OlderSchema,
    noticing_damage,
    reason_for,
)
from index.text.safe import safe_line

WAIT_SECONDS = 15.0

Result = TypeVar("Result")
Lookup = Callable[[sqlite3.Connection], Result]


class Database:
    def __init__(self, folder: Path) -> None:
        self.warnings: list[str] = []
        """Accounts for the user. Any call may add one, since damage can be found at any time."""
        self.folder = folder
        self._live = _LiveFile(folder)
        self._path = self._live.path

    def read(self, lookup: Lookup[Result]) -> Result:
        """Answers from one state of the file; failing that from a backup, with a warning."""
        try:
            return self._live.read(lookup)
        except FAILURES as failure:
            return self._read_despite(failure, lookup)

    def write(self, edit: Edit) -> Change:
        """Makes the whole edit durably, or none of it. `edit` may be called more than once."""
        try:
            if self._live.is_unused():  # An edit that changes nothing is to create no file.
                with closing(files.empty()) as nothing:
                    edit(trial := Change(nothing))
                if not trial.statements:
                    return trial
            with self._live.writers_lock():
                with suppress(MarksDamaged, OlderSchema):
                    return self._commit(edit)
                self._mend()
                return self._commit(edit)
        except FAILURES as failure:
            raise Problem(self._cannot_save(failure)) from failure

    def check(self) -> str | None:
        """Reads the whole file and its mirror, mends what it can, and says what was wrong."""
        try:
            if self._live.is_unused():
                return None
            with self._live.writers_lock():
                account = self._mend()
                with closing(self._live.open()) as connection:
                    if not backups.is_mirror_sound(self.folder, schema.revision_of(connection)):
                        backups.renew_mirror(self.folder, connection)
                    connection.execute("BEGIN IMMEDIATE")  # This fails where a save would.
                    Change(connection).advance_revision()
                    connection.execute("ROLLBACK")
                return account
        except FAILURES as failure:
            return self._cannot_save(failure)

    def warn(self, warning: str) -> None:
        """Once."""
        line = safe_line(warning)
        if line not in self.warnings:
            self.warnings.append(line)

    def close(self) -> None:
        self._live.close()

    def _mend(self) -> str | None:
        """Recovers or migrates the file, unless another process has. Needs the writers' lock."""
        try:
            connection = self._live.open(files.open_verified)
        except MarksDamaged:
            from index.state.storage.recovery import recover  # Few starts need it.

            account = safe_line(recover(self._path))
            self.warnings.append(account)
            return account
        with closing(connection):
            if schema.is_older(connection):
                self._migrate(connection)
        return None

    def _migrate(self, verified: sqlite3.Connection) -> None:
        """In one transaction, and only once it is backed up."""
        with verified:
            # From here on nobody can add a change that the backup would lack.
            verified.execute("BEGIN IMMEDIATE")
            # SQLite cannot copy from a connection that is writing.
            with closing(files.open_any_version(self._path)) as source:
                backups.keep_before_migration(self.folder, source)
            schema.make_current(verified)
        with self._backing_up():
            backups.renew_mirror(self.folder, verified)

    def _commit(self, edit: Edit) -> Change:
        if self._live.is_unused():
            with closing(files.empty()) as nothing:
                files.write_copy(nothing, self._path)
        with ExitStack() as opened, noticing_damage():
            # Other threads go on reading meanwhile. Closing this rolls back a failed edit.
            connection = opened.enter_context(closing(self._live.open()))
            connection.execute("BEGIN IMMEDIATE")
            change = Change(connection)
            edit(change)
            if not change.statements:
                return change
            change.advance_revision()
            mirror = backups.open_todays_mirror(self.folder, change.before)
            if mirror:
                opened.callback(mirror.close)
            else:
                # Before the commit, so that after damage the edit is made on the mended file.
                schema.verify(connection)
            self._live.commit(connection, mirror)
            with self._backing_up():
                if mirror:
                    with suppress(MarksDamaged):
                        change.repeat_on(mirror)
                        return change
                    schema.verify(connection)
                backups.renew_mirror(self.folder, connection)
        return change

    @contextmanager
    def _backing_up(self) -> Iterator[None]:
        try:
            yield
        except FAILURES as failure:
            path, reason = backups.mirror(self.folder), reason_for(failure)
            self.warn(f"Your marks are saved, but not backed up to {path}: {reason}.")

    def _read_despite(self, failure: Exception, lookup: Lookup[Result]) -> Result:
        try:
            match failure:
                case MarksDamaged():
                    return self._read_mended(lookup)
                case OlderSchema():
                    with suppress(*FAILURES):
                        return self._read_mended(lookup)
                    # A migrated copy lacks nothing, and the next save will say what is wrong.
                    return self._read_copy(lookup, self._path)
                case NoLocks():
                    result = self._read_copy(lookup, self._path)
                    self.warn(f"The marks in {self._path} can be read but not changed: {NO_LOCKS}.")
                    return result
        except FAILURES as second:
            if isinstance(failure, NoLocks):
                return self._read_backup(lookup, second, f"{NO_LOCKS}. Also, ")
            if isinstance(failure, MarksDamaged) and not isinstance(second, NewerSchema):
                preface = "it is damaged or missing, and mending it failed: "
                return self._read_backup(lookup, second, preface)
            failure = second
        return self._read_backup(lookup, failure)

    def _read_mended(self, lookup: Lookup[Result]) -> Result:
        with self._live.writers_lock():
            self._mend()
        self._live.close()
        return self._live.read(lookup)

    def _read_backup(self, lookup: Lookup[Result], failure: Exception, preface: str = "") -> Result:
        trouble = f"Cannot read {self._path}: {preface}{self._cause(failure)}."
        # The backups of a newer file are out of date, if this release can read them at all.
        candidates = [] if isinstance(failure, NewerSchema) else backups.best_first(self.folder)
        for backup in candidates:
            with suppress(*FAILURES):
                result = self._read_copy(lookup, backup)
                self.warn(f"{trouble} The marks shown are those of the backup {backup.name}.")
                return result
        self.warn(f"{trouble} No marks are shown, and the file is left as it is.")
        return self._live.read_anew(lookup, files.empty)

    def _read_copy(self, lookup: Lookup[Result], path: Path) -> Result:
        return self._live.read_anew(lookup, partial(files.stand_in_for, path))

    def _cannot_save(self, failure: Exception) -> str:
        return safe_line(f"cannot save to {self._path}: {self._cause(failure)}")

    def _cause(self, failure: Exception) -> str:
        # SQLite reports a read-only folder in several ways, none of them plain.
        may_be_a_refusal = isinstance(failure, sqlite3.Error | PermissionError) or (
            isinstance(failure, OSError) and failure.errno == errno.EROFS
        )
        is_read_only = os.access(self.folder, os.R_OK) and not os.access(self.folder, os.W_OK)
        if may_be_a_refusal and is_read_only:
            return "its folder is read-only"
        return reason_for(failure)


class _LiveFile:
    """Whose turn it is to write `marks.db`, and the one connection that all reads share."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "marks.db"
        self._folder = folder
        self._lock_file = folder / "marks.lock"
        self._next_to_write = threading.Lock()
        self._one_read_at_a_time = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._opened_at: Hashable = None  # the fingerprint when that connection was made
        self._detour: sqlite3.Connection | None = None

    def is_unused(self) -> bool:
        """Whether nothing was ever saved. A file that is missing beside its backups is lost."""
        # In this order because a first write makes the file and then its backup.
        return not backups.best_first(self._folder) and not self._exists()

    def open(
        self, opener: Callable[[Path], sqlite3.Connection] = files.open_current
    ) -> sqlite3.Connection:
        if not self._exists():
            raise MarksDamaged
        require_locks(self._lock_file)
        return opener(self.path)

    @contextmanager
    def writers_lock(self) -> Iterator[None]:
        """One thread of one process at a time changes the file and its backups."""
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        require_locks(self._lock_file)
        with ExitStack() as held:
            # A thread that saves back to back would otherwise take the lock again at once.
            with self._next_to_write:
                held.enter_context(locked(self._lock_file, wait_seconds=WAIT_SECONDS))
            yield

    def read(self, lookup: Lookup[Result]) -> Result:
        with self._one_read_at_a_time:
            if self._detour:
                with suppress(*FAILURES), files.one_state(self._detour):
                    return lookup(self._detour)
            if self._connection is None or self._fingerprint() != self._opened_at:
                return self.read_anew(lookup, self._open_or_empty)
            with files.one_state(self._connection):
                return lookup(self._connection)

    def read_anew(self, lookup: Lookup[Result], opener: Callable[[], sqlite3.Connection]) -> Result:
        """What it opens answers until the live file changes, so a lock is waited for only once."""
        with self._one_read_at_a_time:
            self.close()
            self._opened_at = self._fingerprint()
            self._connection = opener()
            with files.one_state(self._connection):
                return lookup(self._connection)

    def commit(self, writer: sqlite3.Connection, mirror: sqlite3.Connection | None) -> None:
        """It locks the live file for five disk syncs, so the mirror answers meanwhile.

        Without a mirror, reads queue here. In SQLite they would poll, and could miss every gap.
        """
        with self._one_read_at_a_time:
            if mirror is None:
                writer.execute("COMMIT")
                return
            self._detour = mirror
        try:
            writer.execute("COMMIT")
        finally:
            with self._one_read_at_a_time:
                self._detour = None

    def close(self) -> None:
        with self._one_read_at_a_time:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _exists(self) -> bool:
        """Raises where that cannot be told, as in a folder that may not be entered."""
        try:
            self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return False
        return True

    def _fingerprint(self) -> Hashable:
        """Differs once the file is written, replaced or lost, which an open connection may miss."""
        return files.fingerprint(self.path) or tuple(backups.best_first(self._folder))

    def _open_or_empty(self) -> sqlite3.Connection:
        return files.empty() if not self._exists() and self.is_unused() else self.open()
