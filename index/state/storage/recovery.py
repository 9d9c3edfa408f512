"""Replaces a damaged marks file with one built from the backups and from what can be read."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from index.state.storage import backups, files, schema
from index.state.storage.change import FACTS_TOKEN, new_token
from index.state.storage.failures import MarksDamaged
from index.state.storage.rows import Revision
from index.state.storage.salvage import last_revision, salvage


class _Restored(NamedTuple):
    connection: sqlite3.Connection
    """In memory, and of the current version."""
    backup: Path | None
    passed_over: list[Path]
    """The damaged backups that are newer, oldest first."""


def recover(path: Path) -> str:
    """Sets the damaged file aside, and says what happened. Needs the writers' lock."""
    restored = _restore_best_backup(path.parent)
    with closing(restored.connection) as rebuilt:
        saved = schema.revision_of(rebuilt)
        if restored.backup and last_revision(path) == saved:
            outcome = _nothing_missing(rebuilt)
        else:
            _add_salvage(rebuilt, [*restored.passed_over, path])
            outcome = _what_may_be_missing(path.parent, restored, saved)
        if not path.exists():
            files.write_copy(rebuilt, path)
            return f"{path} was missing. {outcome}"
        aside = _free_name_beside(path)
        files.write_copy(rebuilt, path, keep_old_as=aside)
        return f"{path} was damaged and is set aside as {aside.name}. {outcome}"


def _restore_best_backup(folder: Path) -> _Restored:
    damaged: list[Path] = []
    for backup in backups.best_first(folder):
        try:
            with closing(files.open_any_version(backup)) as source:
                copy = files.sound_copy(source)
        except MarksDamaged:
            damaged.insert(0, backup)
            continue
        if schema.is_older(copy):
            backups.keep_before_migration(folder, copy)
            schema.make_current(copy)
        return _Restored(copy, backup, damaged)
    return _Restored(files.empty(), None, damaged)


def _add_salvage(rebuilt: sqlite3.Connection, damaged: list[Path]) -> None:
    changes_before = rebuilt.total_changes
    for path in damaged:
        salvage(path, rebuilt)
    if rebuilt.total_changes > changes_before:
        token = new_token()
        rebuilt.execute("UPDATE revision SET token = ?", (token,))
        rebuilt.execute(
            "UPDATE state SET value = json_quote(?) WHERE key = ?", (token, FACTS_TOKEN)
        )


def _free_name_beside(path: Path) -> Path:
    name = f"{path.name}.damaged-{datetime.now():%Y%m%d-%H%M%S}"
    aside = path.with_name(name)
    number = 1
    while aside.exists():
        number += 1
        aside = path.with_name(f"{name}-{number}")
    return aside


def _nothing_missing(rebuilt: sqlite3.Connection) -> str:
    marks = _the_marks_of(_count_papers(rebuilt))
    return f"{marks} were restored from the backup, and nothing is missing."


def _what_may_be_missing(folder: Path, restored: _Restored, saved: Revision) -> str:
    papers = _count_papers(restored.connection)
    marks = _the_marks_of(papers)
    if restored.backup is None and not papers:
        return "There was no usable backup. Your earlier marks are missing."
    if restored.backup is None:
        return f"There was no usable backup. {marks} could still be read; any others are missing."
    when = f"{datetime.fromtimestamp(saved.changed / 1e6):%Y-%m-%d %H:%M:%S}"
    nothing_salvaged = schema.revision_of(restored.connection) == saved
    if restored.backup == backups.mirror(folder) and nothing_salvaged:
        return (
            f"{marks} were restored from the backup, which receives every change. "
            f"Its last is from {when}; anything changed after that is missing."
        )
    return (
        f"{marks} were restored from a backup of {when} and from what could still be read. "
        "Changes made after that time may be missing."
    )


def _count_papers(connection: sqlite3.Connection) -> int:
    [(count,)] = connection.execute("SELECT count(DISTINCT subject) FROM marks")
    return int(count)


def _the_marks_of(papers: int) -> str:
    if papers == 1:
        return "The marks of 1 paper"
    return f"The marks of {papers:,} papers"
