"""The tables of a marks file, in each version that has been released."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import starmap
from typing import Generic, NamedTuple, TypeVar

from index.state.facts import Fact, Topic, as_json
from index.state.storage import earlier_schemas, rows
from index.state.storage.failures import MarksDamaged, MarksFailure, noticing_damage

Row = TypeVar("Row", covariant=True)


class Table(NamedTuple, Generic[Row]):
    name: str
    columns: tuple[str, ...]
    parse: Callable[..., Row]

    @property
    def select(self) -> str:
        return f"SELECT {', '.join(self.columns)} FROM {self.name}"

    @property
    def replace(self) -> str:
        slots = ", ".join("?" for _ in self.columns)
        return f"REPLACE INTO {self.name} ({', '.join(self.columns)}) VALUES ({slots})"

    def read(self, connection: sqlite3.Connection, clauses: str = "", *values: str) -> list[Row]:
        return list(self.parsed(connection.execute(f"{self.select} {clauses}", values)))

    def parsed(self, cursor: sqlite3.Cursor) -> Iterator[Row]:
        with closing(cursor):  # Left half read by damage, it would keep the file locked.
            try:
                yield from starmap(self.parse, cursor)
            except ValueError as error:
                raise MarksDamaged from error


AnyTable = Table[object]

# Every `value` is JSON, because SQLite cannot tell when the last page of a long text has been
# zeroed, and a JSON parser can.
_FACT_COLUMNS = ("subject", "name", "value", "changed")
FACTS = {each: Table(each.value, _FACT_COLUMNS, partial(rows.parse_fact, each)) for each in Topic}
# The others hold what stays on this machine.
ARRIVALS = Table("arrivals", ("id",), rows.parse_paper_id)
HISTORY = Table("history", ("position", "value"), rows.parse_past_query)
STATE = Table("state", ("key", "value"), rows.parse_state)
# The same in every version, so that files of different versions can be compared.
REVISION = Table("revision", ("token", "changed"), rows.parse_revision)

_MARKS_1 = Table("marks", ("paper", "field", "value", "changed"), earlier_schemas.parse_mark)
_PAPERS_1 = Table("papers", ("id", "value"), earlier_schemas.parse_paper)
_ALIASES_1 = Table("aliases", ("id", "target"), earlier_schemas.parse_alias)
_IN_1_AND_2 = (_MARKS_1, _PAPERS_1, _ALIASES_1, HISTORY, STATE)
_SEARCHES_1 = Table("searches", ("name", "value"), earlier_schemas.parse_search)
_SEARCHES_2 = Table("searches", ("project", "name", "value"), earlier_schemas.parse_project_search)
_PROJECTS_2 = Table("projects", ("key", "name", "removed"), earlier_schemas.parse_project)
_BRIEFS_2 = Table("briefs", ("project", "texts", "cited"), earlier_schemas.parse_brief)

_FACT_DEFINITIONS_3 = """
    subject TEXT, name TEXT, value TEXT NOT NULL, changed INTEGER NOT NULL,
    PRIMARY KEY (subject, name)
"""


class Migration(NamedTuple):
    statements: tuple[str, ...]
    """They turn a file of the version before into one of this version."""
    tables: tuple[AnyTable, ...]
    """What the file then holds, apart from its revision."""
    convert: Callable[[sqlite3.Connection], None] | None = None
    """Follows the statements, for what SQL cannot do."""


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
        tables=(*_IN_1_AND_2, _SEARCHES_1),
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
        tables=(*_IN_1_AND_2, _SEARCHES_2, _PROJECTS_2, _BRIEFS_2),
    ),
    Migration(
        statements=(
            "ALTER TABLE marks RENAME TO old_marks",
            "ALTER TABLE projects RENAME TO old_projects",
            *(
                f"CREATE TABLE {name} ({_FACT_DEFINITIONS_3}) WITHOUT ROWID"
                for name in ("marks", "projects", "ids", "citation_keys", "default_keys")
            ),
            f"CREATE TABLE copies ({_FACT_DEFINITIONS_3})",
            "CREATE INDEX times_of_copies ON copies (subject, changed)",
            "CREATE TABLE arrivals (id TEXT PRIMARY KEY) WITHOUT ROWID",
        ),
        tables=(*FACTS.values(), ARRIVALS, HISTORY, STATE),
        convert=earlier_schemas.convert,
    ),
]


def facts_in(
    connection: sqlite3.Connection, topic: Topic, subjects: Sequence[str] | None = None
) -> list[Fact]:
    if subjects is None:
        return FACTS[topic].read(connection)
    about = "WHERE subject IN (SELECT atom FROM json_each(?))"
    return FACTS[topic].read(connection, about, as_json(subjects))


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
        for table in tables_in(version_of(connection)):
            for _ in table.parsed(connection.execute(table.select)):
                pass


def run_migrations(connection: sqlite3.Connection, up_to: int) -> None:
    done = version_of(connection)
    for migration in MIGRATIONS[done:up_to]:
        for statement in migration.statements:
            connection.execute(statement)
        if migration.convert:
            migration.convert(connection)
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
        reason = "an earlier release of paperpane wrote it, and this one failed to convert it"
        raise MarksFailure(reason) from error
