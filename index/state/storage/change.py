"""One transaction on the marks."""

import os
import sqlite3
import time
from collections.abc import Callable
from typing import NamedTuple

from index.state.storage import schema
from index.state.storage.failures import MarksDamaged


class Statement(NamedTuple):
    sql: str
    values: tuple[object, ...]


class Change:
    """Remembers its statements, so that the mirror can repeat them."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.statements: list[Statement] = []
        self.papers: set[str] = set()
        """The ids whose marks or aliases it changed."""
        self.before = schema.revision_of(connection)
        self.token = new_token()
        """The revision's token once this is committed."""
        self._clock = time.time_ns() // 1000

    def run(self, sql: str, *values: object) -> None:
        self.connection.execute(sql, values)
        self.statements.append(Statement(sql, values))

    def put(self, table: schema.AnyTable, *cells: object) -> None:
        """Adds or replaces a row. Refuses one that the next read would take for damage."""
        try:
            table.parse(*cells)
        except MarksDamaged as error:
            raise ValueError(f"not a row of the table {table.name}: {cells!r}") from error
        self.run(table.replace, *cells)

    def now(self) -> int:
        """Later on every call, so that decisions made together keep their order."""
        self._clock += 1
        return self._clock

    def advance_revision(self) -> None:
        self.run("UPDATE revision SET token = ?, changed = ?", self.token, self.now())


Edit = Callable[[Change], object]


def new_token() -> str:
    return os.urandom(8).hex()
