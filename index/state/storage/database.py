"""Reads and writes the marks file, whatever has happened to it since the last time."""

import errno
import os
import sqlite3
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from index.disk.lock import NO_LOCKS, NoLocks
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
from index.state.storage.live_file import LiveFile
from index.state.storage.reading import Lookup, Result, SharedConnection
from index.text.safe import safe_line


class Database:
    def __init__(self, folder: Path, warnings: list[str]) -> None:
        self._folder = folder
        self._live = LiveFile(folder)
        self._shared = SharedConnection(self._live)
        self._warnings = warnings

    def read(self, lookup: Lookup[Result]) -> Result:
        """Answers from one state of the file; failing that from a backup, with a warning."""
        try:
            return self._shared.read(lookup)
        except MarksDamaged:
            return self._read_damaged(lookup)
        except OlderSchema:
            return self._read_older(lookup)
        except NoLocks:
            return self._read_without_locks(lookup)
        except FAILURES as failure:
            return self._read_backup(lookup, failure)

    def write(self, edit: Edit) -> Change:
        """Makes the whole edit durably, or none of it. `edit` may be called more than once."""
        try:
            if self._live.is_unused():
                trial = _try_on_nothing(edit)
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
                    if not backups.is_mirror_sound(self._folder, schema.revision_of(connection)):
                        backups.renew_mirror(self._folder, connection)
                    _rehearse_a_save(connection)
                return account
        except FAILURES as failure:
            return self._cannot_save(failure)

    def close(self) -> None:
        self._shared.close()

    def _mend(self) -> str | None:
        """Recovers or migrates the file, unless another process has. Needs the writers' lock."""
        from index.state.storage.recovery import recover  # Few starts need it.

        if not self._is_sound():
            account = safe_line(recover(self._live.path))
            self._warnings.append(account)
            return account
        with closing(files.open_any_version(self._live.path)) as connection:
            if schema.is_older(connection):
                _migrate(self._live.path, connection)
                self._renew_mirror(connection)
        return None

    def _is_sound(self) -> bool:
        if not self._live.exists():
            return False
        try:
            with closing(files.open_any_version(self._live.path)) as connection:
                schema.verify(connection)
        except MarksDamaged:
            return False
        return True

    def _mend_and_read(self, lookup: Lookup[Result]) -> Result:
        with self._live.writers_lock():
            self._mend()
        self._shared.close()
        return self._shared.read(lookup)

    def _read_damaged(self, lookup: Lookup[Result]) -> Result:
        try:
            return self._mend_and_read(lookup)
        except NewerSchema as failure:
            return self._read_backup(lookup, failure)
        except FAILURES as failure:
            preface = "it is damaged or missing, and mending it failed: "
            return self._read_backup(lookup, failure, preface)

    def _read_older(self, lookup: Lookup[Result]) -> Result:
        with suppress(*FAILURES):
            return self._mend_and_read(lookup)
        # Nothing is missing from a migrated copy, and the next save will say what is wrong.
        try:
            return self._read_copy(lookup, self._live.path)
        except FAILURES as failure:
            return self._read_backup(lookup, failure)

    def _read_without_locks(self, lookup: Lookup[Result]) -> Result:
        try:
            result = self._read_copy(lookup, self._live.path)
        except FAILURES as failure:
            return self._read_backup(lookup, failure, f"{NO_LOCKS}. Also, ")
        self.warn(f"The marks in {self._live.path} can be read but not changed: {NO_LOCKS}.")
        return result

    def _read_backup(self, lookup: Lookup[Result], failure: Exception, preface: str = "") -> Result:
        trouble = f"Cannot read {self._live.path}: {preface}{self._cause(failure)}."
        # The backups of a newer file are out of date, if this release can read them at all.
        candidates = [] if isinstance(failure, NewerSchema) else backups.best_first(self._folder)
        for backup in candidates:
            with suppress(*FAILURES):
                result = self._read_copy(lookup, backup)
                self.warn(f"{trouble} The marks shown are those of the backup {backup.name}.")
                return result
        self.warn(f"{trouble} No marks are shown, and the file is left as it is.")
        return self._shared.read_stand_in(lookup, files.empty)

    def _read_copy(self, lookup: Lookup[Result], path: Path) -> Result:
        return self._shared.read_stand_in(lookup, partial(files.stand_in_for, path))

    def _commit(self, edit: Edit) -> Change:
        if self._live.is_unused():
            self._live.create()
        with ExitStack() as opened, noticing_damage():
            # Other threads go on reading meanwhile. Closing this rolls back a failed edit.
            connection = self._live.open()
            opened.callback(connection.close)
            connection.execute("BEGIN IMMEDIATE")
            change = Change(connection)
            edit(change)
            if not change.statements:
                return change
            change.advance_revision()
            mirror = backups.open_todays_mirror(self._folder, change.before)
            if mirror:
                opened.callback(mirror.close)
            else:
                # Before the commit, so that after damage the edit is made on the mended file.
                schema.verify(connection)
            with self._shared.during_commit(mirror):
                connection.execute("COMMIT")
            if mirror:
                self._repeat_on_mirror(change, mirror)
            else:
                self._renew_mirror(connection)
        return change

    def _repeat_on_mirror(self, change: Change, mirror: sqlite3.Connection) -> None:
        try:
            with suppress(MarksDamaged):
                backups.repeat(change.statements, mirror)
                return
            schema.verify(change.connection)
            backups.renew_mirror(self._folder, change.connection)
        except FAILURES as failure:
            self._warn_of_no_backup(failure)

    def _renew_mirror(self, verified: sqlite3.Connection) -> None:
        try:
            backups.renew_mirror(self._folder, verified)
        except FAILURES as failure:
            self._warn_of_no_backup(failure)

    def _warn_of_no_backup(self, failure: Exception) -> None:
        mirror = backups.mirror(self._folder)
        self.warn(f"Your marks are saved, but not backed up to {mirror}: {reason_for(failure)}.")

    def warn(self, warning: str) -> None:
        """Once."""
        line = safe_line(warning)
        if line not in self._warnings:
            self._warnings.append(line)

    def _cannot_save(self, failure: Exception) -> str:
        return safe_line(f"cannot save to {self._live.path}: {self._cause(failure)}")

    def _cause(self, failure: Exception) -> str:
        if _may_be_a_refusal(failure) and _is_read_only(self._folder):
            return "its folder is read-only"
        return reason_for(failure)


def _try_on_nothing(edit: Edit) -> Change:
    """Shows whether an edit would change anything, without creating a file."""
    with closing(files.empty()) as nothing:
        trial = Change(nothing)
        edit(trial)
    return trial


def _rehearse_a_save(connection: sqlite3.Connection) -> None:
    """Fails where a save would, and changes nothing."""
    connection.execute("BEGIN IMMEDIATE")
    Change(connection).advance_revision()
    connection.execute("ROLLBACK")


def _may_be_a_refusal(failure: Exception) -> bool:
    if isinstance(failure, OSError):
        return isinstance(failure, PermissionError) or failure.errno == errno.EROFS
    # SQLite reports a read-only folder in several ways, none of them plain.
    return isinstance(failure, sqlite3.Error)


def _is_read_only(folder: Path) -> bool:
    return os.access(folder, os.R_OK) and not os.access(folder, os.W_OK)


def _migrate(path: Path, connection: sqlite3.Connection) -> None:
    """Backs up a verified file, then migrates it in one transaction. Needs the writers' lock."""
    with connection:
        # From here on nobody can add a change that the backup would lack.
        connection.execute("BEGIN IMMEDIATE")
        # SQLite cannot copy from a connection that is writing.
        with closing(files.open_any_version(path)) as source:
            backups.keep_before_migration(path.parent, source)
        schema.make_current(connection)
