"""One transaction on the marks."""

import os
import sqlite3
from collections.abc import Callable, Iterable
from typing import Any

from index.state.facts import Fact, Topic, as_json, merged, now
from index.state.storage import schema
from index.state.storage.failures import noticing_damage

FACTS_TOKEN = "facts"  # The local value that differs once any fact does.

_WITH_NAME = "WHERE subject = ? AND name = ?"


class Change:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.statements: list[tuple[str, tuple[object, ...]]] = []
        self.facts: list[Fact] = []
        """Those that it changed, as they now stand."""
        self.before = schema.revision_of(connection)
        self.token = new_token()
        """The revision's token once this is committed."""
        self._latest: dict[Topic, int] = {}

    def run(self, sql: str, *values: object) -> None:
        self.connection.execute(sql, values)
        self.statements.append((sql, values))

    def put(self, table: schema.AnyTable, *cells: object) -> None:
        """Adds or replaces a row. Refuses one that the next read would take for damage."""
        table.parse(*cells)
        self.run(table.replace, *cells)

    def stored(self, like: Fact) -> Fact | None:
        """The one with the same topic, subject and name."""
        found = schema.FACTS[like.topic].read(self.connection, _WITH_NAME, like.subject, like.name)
        return found[0] if found else None

    def merge(self, facts: Iterable[Fact], *, drop_repeats: bool = False) -> None:
        for fact in facts:
            old = self.stored(fact)
            new = merged(old, fact, drop_repeats=drop_repeats)
            if new != old:
                self.put(schema.FACTS[fact.topic], *new.row)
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

    def repeat_on(self, mirror: sqlite3.Connection) -> None:
        """At a cost that does not grow with the marks."""
        with noticing_damage(), mirror:
            mirror.execute("BEGIN IMMEDIATE")
            for sql, values in self.statements:
                mirror.execute(sql, values)


Edit = Callable[[Change], object]


def local_value(connection: sqlite3.Connection, key: str) -> Any:
    """From the whole table, since a lookup by key would miss a row whose key is damaged."""
    return dict(schema.STATE.read(connection)).get(key)


def new_token() -> str:
    return os.urandom(8).hex()
