"""Reads the rows that are still whole out of a damaged marks file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from index.state.storage import files, schema
from index.state.storage.failures import MarksDamaged
from index.state.storage.rows import Revision
from index.state.storage.schema import AnyTable

Cells = tuple[object, ...]


def salvage(path: Path, target: sqlite3.Connection) -> None:
    """Adds the file's sound rows to `target`, migrating them if the file is older."""
    with closing(_sound_part(path)) as source:
        schema.make_current(source)
        for table in schema.tables_in(schema.current_version()):
            _add_rows(target, table, source.execute(table.select))


def last_revision(path: Path) -> Revision | None:
    found = list(_sound_rows(path, schema.REVISION))
    if len(found) != 1:
        return None
    return schema.REVISION.parse(*found[0])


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
        # A scan stops at the first bad page, so the table is read from both ends.
        for order in _both_directions(table):
            _add_rows(connection, table, _sound_rows(path, table, order))
    return connection


def _add_rows(target: sqlite3.Connection, table: AnyTable, rows: Iterator[Cells]) -> None:
    target.executemany(table.replace + table.on_salvage, rows)


def _both_directions(table: AnyTable) -> list[str]:
    # The order in which the rows are stored, which needs no index.
    stored_by = "rowid" if table.name in ("papers", "copies") else table.columns[0]
    return [f"ORDER BY {stored_by} DESC", f"ORDER BY {stored_by}"]


def _sound_rows(path: Path, table: AnyTable, order: str = "") -> Iterator[Cells]:
    for cells in _readable_rows(path, f"{table.select} {order}"):
        try:
            table.parse(*cells)
        except MarksDamaged:
            continue
        yield cells


def _readable_rows(path: Path, query: str) -> Iterator[Cells]:
    with (
        suppress(sqlite3.Error, UnicodeDecodeError),
        closing(files.connect(path, files.READ_ONLY)) as connection,
    ):
        files.allow_truncation(connection)
        connection.text_factory = _text_or_bytes
        yield from connection.execute(query)


def _text_or_bytes(cell: bytes) -> str | bytes:
    """Text that is not UTF-8 spoils its own row, and the scan goes on."""
    try:
        return cell.decode()
    except UnicodeDecodeError:
        return cell
