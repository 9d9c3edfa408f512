"""Replaces a damaged marks file with one built from the backups and from what can be read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from index.state.facts import Topic
from index.state.storage import backups, files, schema
from index.state.storage.change import FACTS_TOKEN, Change
from index.state.storage.failures import MarksDamaged
from index.state.storage.schema import AnyTable


def recover(path: Path) -> str:
    """Sets the damaged file aside, and says what happened. Needs the writers' lock."""
    rebuilt, backup, passed_over = _restore_best_backup(path.parent)
    with closing(rebuilt):
        last_revisions = list(_sound_rows(path, schema.REVISION))
        if backup and last_revisions == [schema.revision_of(rebuilt)]:
            outcome = f"{_marks_in(rebuilt)} were restored from the backup, and nothing is missing."
        else:
            has_salvage = _salvage([*passed_over, path], rebuilt)
            is_mirror_alone = backup == backups.mirror(path.parent) and not has_salvage
            outcome = _what_may_be_missing(rebuilt, backup, is_mirror_alone)
        if not path.exists():
            files.write_copy(rebuilt, path)
            return f"{path} was missing. {outcome}"
        aside = _free_name_beside(path)
        files.write_copy(rebuilt, path, keep_old_as=aside)
        return f"{path} was damaged and is set aside as {aside.name}. {outcome}"


def _restore_best_backup(folder: Path) -> tuple[sqlite3.Connection, Path | None, list[Path]]:
    """A current database in memory, its backup, and the newer but damaged ones, oldest first."""
    damaged: list[Path] = []
    for backup in backups.best_first(folder):
        try:
            copy = files.sound_copy(backup)
        except MarksDamaged:
            damaged.insert(0, backup)
            continue
        if schema.is_older(copy):
            backups.keep_before_migration(folder, copy)
            schema.make_current(copy)
        return copy, backup, damaged
    return files.empty(), None, damaged


def _salvage(damaged: list[Path], rebuilt: sqlite3.Connection) -> bool:
    """Adds their sound rows, migrated if a file is older. Returns whether that changed anything."""
    changes_before = rebuilt.total_changes
    change = Change(rebuilt)
    for path in damaged:
        with closing(_sound_part(path)) as source:
            schema.make_current(source)
            for table in schema.tables_in(schema.current_version()):
                if table.name in schema.FACTS:
                    change.merge(schema.facts_in(source, Topic(table.name)))
                else:
                    rebuilt.executemany(table.replace, source.execute(table.select))
    if rebuilt.total_changes == changes_before:
        return False
    change.run("UPDATE revision SET token = ?", change.token)
    change.set_local(FACTS_TOKEN, change.token)
    return True


def _sound_part(path: Path) -> sqlite3.Connection:
    """A database in memory, of the file's own version."""
    known_versions = range(schema.current_version(), 0, -1)
    version = files.stated_version(path)
    if version in known_versions:
        return _read_as(path, version)
    # The version itself is damaged: take the one that makes sense of the most rows.
    attempts = (_read_as(path, version) for version in known_versions)
    return max(attempts, key=lambda attempt: attempt.total_changes)


def _read_as(path: Path, version: int) -> sqlite3.Connection:
    connection = files.empty(version)
    for table in schema.tables_in(version):
        # The order in which the rows are stored, which needs no index.
        stored_by = "rowid" if table.name in ("papers", "copies") else table.columns[0]
        # A scan stops at the first bad page, so the table is read from both ends.
        rows = [*_sound_rows(path, table, f"ORDER BY {stored_by} DESC")]
        rows += _sound_rows(path, table, f"ORDER BY {stored_by} ASC")
        if table.columns[-1] == "changed":  # A stale page may repeat a row: the later is to stand.
            rows.sort(key=lambda cells: cells[-1])
        connection.executemany(table.replace, rows)
    return connection


def _sound_rows(path: Path, table: AnyTable, order: str = "") -> Iterator[tuple[Any, ...]]:
    with (
        suppress(sqlite3.Error, UnicodeDecodeError),
        closing(files.connect(path, files.READ_ONLY)) as connection,
    ):
        files.allow_truncation(connection)
        connection.text_factory = _text_or_bytes
        for cells in connection.execute(f"{table.select} {order}"):
            try:
                table.parse(*cells)
            except ValueError:
                continue
            yield cells


def _text_or_bytes(cell: bytes) -> str | bytes:
    """Text that is not UTF-8 spoils its own row, and the scan goes on."""
    try:
        return cell.decode()
    except UnicodeDecodeError:
        return cell


def _free_name_beside(path: Path) -> Path:
    first = f"{path}.damaged-{datetime.now():%Y%m%d-%H%M%S}"
    names = (Path(first if number == 1 else f"{first}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _what_may_be_missing(
    rebuilt: sqlite3.Connection, backup: Path | None, is_mirror_alone: bool
) -> str:
    marks = _marks_in(rebuilt)
    if backup is None and not rebuilt.execute("SELECT 1 FROM marks LIMIT 1").fetchall():
        return "There was no usable backup. Your earlier marks are missing."
    if backup is None:
        return f"There was no usable backup. {marks} could still be read; any others are missing."
    when = f"{datetime.fromtimestamp(schema.revision_of(rebuilt).changed / 1e6):%Y-%m-%d %H:%M:%S}"
    if is_mirror_alone:
        return (
            f"{marks} were restored from the backup, which receives every change. "
            f"Its last is from {when}; anything changed after that is missing."
        )
    return (
        f"{marks} were restored from a backup of {when} and from what could still be read. "
        "Changes made after that time may be missing."
    )


def _marks_in(connection: sqlite3.Connection) -> str:
    [(papers,)] = connection.execute("SELECT count(DISTINCT subject) FROM marks")
    return "The marks of 1 paper" if papers == 1 else f"The marks of {papers:,} papers"
