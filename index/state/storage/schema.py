"""The tables of a marks file, in each version that has been released."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from itertools import starmap
from typing import Generic, NamedTuple, TypeVar

from index.state.storage import rows
from index.state.storage.failures import MarksDamaged, MigrationFailed, noticing_damage

Row = TypeVar("Row", covariant=True)


class Table(NamedTuple, Generic[Row]):
    name: str
    columns: tuple[str, ...]
    parse: Callable[..., Row]
    on_salvage: str = ""
    """Settles a salvaged row against a restored one. Without it, the salvaged row wins."""

    @property
    def select(self) -> str:
        columns = ", ".join(self.columns)
        return f"SELECT {columns} FROM {self.name}"

    @property
    def replace(self) -> str:
        columns = ", ".join(self.columns)
        slots = ", ".join("?" for _ in self.columns)
        return f"REPLACE INTO {self.name} ({columns}) VALUES ({slots})"

    def read(self, connection: sqlite3.Connection, clauses: str = "", *values: str) -> list[Row]:
        cursor = connection.execute(f"{self.select} {clauses}", values)
        with closing(cursor):  # Left half read by damage, it would keep the file locked.
            return list(starmap(self.parse, cursor))


AnyTable = Table[object]

# Every `value` is JSON, because SQLite cannot tell when the last page of a long text has been
# zeroed, and a JSON parser can.
MARKS = Table(
    "marks",
    ("paper", "field", "value", "changed"),
    rows.parse_mark,
    on_salvage="""
        ON CONFLICT (paper, field) DO UPDATE SET value = excluded.value, changed = excluded.changed
        WHERE excluded.changed > changed
    """,
)
PAPERS = Table("papers", ("id", "value"), rows.parse_paper)
ALIASES = Table("aliases", ("id", "target"), rows.parse_alias)
_SEARCHES_1 = Table("searches", ("name", "value"), rows.parse_search)
SEARCHES = Table("searches", ("project", "name", "value"), rows.parse_project_search)
PROJECTS = Table("projects", ("key", "name", "removed"), rows.parse_project)
BRIEFS = Table("briefs", ("project", "texts", "cited"), rows.parse_brief)
HISTORY = Table("history", ("position", "value"), rows.parse_past_query)
STATE = Table("state", ("key", "value"), rows.parse_state)
# The same in every version, so that files of different versions can be compared.
REVISION = Table("revision", ("token", "changed"), rows.parse_revision)


class Migration(NamedTuple):
    statements: tuple[str, ...]
    """They turn a file of the version before into one of this version."""
    tables: tuple[AnyTable, ...]
    """What the file then holds, apart from its revision."""


# Row N makes version N, and a new file goes through them all. Users hold files of every released
# row, so never edit one or its tables: add a row, with a new `Table` for each that changes.
MIGRATIONS = [
    Migration(
        statements=(
            """CREATE TABLE marks (
                paper TEXT, field TEXT, value TEXT NOT NULL, changed INTEGER NOT NULL,
                PRIMARY KEY (paper, field)
            ) WITHOUT ROWID""",
            "CREATE TABLE papers (id TEXT PRIMARY KEY, value TEXT NOT NULL)",
            "CREATE TABLE aliases (id TEXT PRIMARY KEY, target TEXT NOT NULL) WITHOUT ROWID",
            "CREATE TABLE searches (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
            "CREATE TABLE history (position INTEGER PRIMARY KEY, value TEXT NOT NULL)",
            "CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
            "CREATE TABLE revision (token TEXT NOT NULL, changed INTEGER NOT NULL)",
            "INSERT INTO revision VALUES ('', 0)",
        ),
        tables=(MARKS, PAPERS, ALIASES, _SEARCHES_1, HISTORY, STATE),
    ),
    Migration(
        statements=(
            "ALTER TABLE searches RENAME TO old_searches",
            """CREATE TABLE searches (
                project TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (project, name)
            ) WITHOUT ROWID""",
            "INSERT INTO searches SELECT 'default', name, value FROM old_searches",
            "DROP TABLE old_searches",
            """CREATE TABLE projects (
                key TEXT PRIMARY KEY, name TEXT NOT NULL, removed INTEGER NOT NULL
            ) WITHOUT ROWID""",
            """CREATE TABLE briefs (
                project TEXT PRIMARY KEY, texts TEXT NOT NULL, cited TEXT NOT NULL
            ) WITHOUT ROWID""",
        ),
        tables=(MARKS, PAPERS, ALIASES, SEARCHES, HISTORY, STATE, PROJECTS, BRIEFS),
    ),
]


def current_version() -> int:
    return len(MIGRATIONS)


def tables_in(version: int) -> tuple[AnyTable, ...]:
    return MIGRATIONS[version - 1].tables


def version_of(connection: sqlite3.Connection) -> int:
    [(version,)] = connection.execute("PRAGMA user_version")
    return int(version)


def is_older(connection: sqlite3.Connection) -> bool:
    return version_of(connection) < current_version()


def revision_of(connection: sqlite3.Connection) -> rows.Revision:
    revisions = REVISION.read(connection)
    if len(revisions) != 1:
        raise MarksDamaged
    return revisions[0]


def verify(connection: sqlite3.Connection) -> None:
    """Checks every page and every cell, by the rules of the file's own version."""
    with noticing_damage():
        findings = connection.execute("PRAGMA integrity_check(1)").fetchall()
        if findings != [("ok",)]:
            raise MarksDamaged
        revision_of(connection)
        version = version_of(connection)
        for table in tables_in(version):
            for cells in connection.execute(table.select):
                table.parse(*cells)


def run_migrations(connection: sqlite3.Connection, up_to: int) -> None:
    done = version_of(connection)
    for migration in MIGRATIONS[done:up_to]:
        for statement in migration.statements:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {up_to}")


def make_current(connection: sqlite3.Connection) -> None:
    """Migrates a database that is known to be sound, so no failure here means damage."""
    if not is_older(connection):
        return
    try:
        with noticing_damage():
            run_migrations(connection, up_to=current_version())
        verify(connection)
    except (MarksDamaged, sqlite3.IntegrityError) as error:
        raise MigrationFailed from error
