"""One transaction on the marks."""

import os
import sqlite3
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from index.state.facts import Fact, Topic, as_json, merged, now
from index.state.storage import schema
from index.state.storage.failures import MarksDamaged

FACTS_TOKEN = "facts"  # The local value that differs once any fact does.

_WITH_NAME = "WHERE subject = ? AND name = ?"


class Statement(NamedTuple):
    sql: str
    values: tuple[object, ...]


class Change:
    """Remembers its statements, so that the mirror can repeat them."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.statements: list[Statement] = []
        self.facts: list[Fact] = []
        """Those that it changed, as they now stand."""
        self.before = schema.revision_of(connection)
        self.token = new_token()
        """The revision's token once this is committed."""
        self._latest: dict[Topic, int] = {}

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

    def stored(self, like: Fact) -> Fact | None:
        """The one with the same topic, subject and name."""
        found = schema.FACTS[like.topic].read(self.connection, _WITH_NAME, like.subject, like.name)
        return found[0] if found else None

    def merge(self, facts: Iterable[Fact], *, drop_repeats: bool = False) -> None:
        for fact in facts:
            table = schema.FACTS[fact.topic]
            old = self.stored(fact)
            new = merged(old, fact, drop_repeats=drop_repeats)
            if new != old:
                self.put(table, new.subject, new.name, as_json(new.plain_value), new.changed)
                self.facts.append(new)

    def next_time(self, topic: Topic) -> int:
        """After all its facts, which may come from a fast clock, and after the last one given."""
        if topic not in self._latest:
            last = schema.FACTS[topic].read(self.connection, "ORDER BY changed DESC LIMIT 1")
            self._latest[topic] = last[0].changed if last else 0
        self._latest[topic] = max(now(), self._latest[topic] + 1)
        return self._latest[topic]

    def set_local(self, key: str, value: object) -> None:
        self.put(schema.STATE, key, as_json(value))

    def advance_revision(self) -> None:
        if self.facts:
            self.set_local(FACTS_TOKEN, self.token)
        self.run("UPDATE revision SET token = ?, changed = ?", self.token, now())


Edit = Callable[[Change], object]


def local_value(connection: sqlite3.Connection, key: str) -> Any:
    """From the whole table, since a lookup by key would miss a row whose key is damaged."""
    return dict(schema.STATE.read(connection)).get(key)


def new_token() -> str:
    return os.urandom(8).hex()
