"""The door to the marks. Every method may be called from any thread, while other processes do the same."""

import json
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Mapping
from pathlib import Path
from typing import Any

from index.errors import Problem
from index.marks import exchange, fields, schema
from index.marks.cleaning import clean_note, clean_tag
from index.marks.database import Change, Database
from index.model import DECISIONS, Decision, Marks, Paper
from index.text.safe import safe_line

HISTORY_LENGTH = 500

_NO_MARKS = Marks()


class MarkStore:
    """A change is on disk when its method returns, or else the method raises `Problem`. Reading never raises."""

    def __init__(self, folder: Path) -> None:
        self.warnings: list[str] = []
        """Accounts for the user. Any call may add one, since damage can be found at any time."""
        self._database = Database(folder, self.warnings)
        self._cached: tuple[schema.Revision | None, Mapping[str, Marks]] = (None, {})
        self._last_change: tuple[schema.Revision, schema.Revision, set[str]] | None = None

    def all(self) -> Mapping[str, Marks]:
        """By paper id, aliases included. A mapping that was handed out never changes."""
        return self._database.read(self._all)

    def get(self, id: str) -> Marks:
        return self.all().get(id, _NO_MARKS)

    def revision(self) -> Hashable:
        """Differs after any change, whichever process made it."""
        return self._database.read(schema.revision)

    def decide(self, papers: Iterable[Paper], decision: Decision | None) -> None:
        if decision not in (*DECISIONS, None):
            raise ValueError(f"not a decision: {decision!r}")
        self._assign(list(papers), {fields.DECISION: decision})

    def set_note(self, paper: Paper, text: str) -> None:
        self._assign([paper], {fields.NOTE: clean_note(text)})

    def add_tags(self, paper: Paper, tags: Iterable[str]) -> None:
        self._assign([paper], {fields.TAG + clean_tag(tag): True for tag in tags})

    def remove_tags(self, paper: Paper, tags: Iterable[str]) -> None:
        self._assign([paper], {fields.TAG + clean_tag(tag): False for tag in tags})

    def set_read(self, id: str) -> None:
        if not self.get(id).read:
            self._write(lambda change: fields.assign(change, id, {fields.READ: True}))

    def decisions(self) -> list[tuple[str, Decision]]:
        """Oldest first, each under the id that holds the marks."""
        query = "SELECT paper, value FROM marks WHERE field = 'decision' AND value != 'null' ORDER BY changed, paper"
        return self._pairs(query)

    def marked_ids(self) -> set[str]:
        """The ids with a decision, a note or a tag, without their aliases."""

        def query(connection: sqlite3.Connection) -> set[str]:
            marked = {
                id
                for id, marks in self._all(connection).items()
                if marks.decision or marks.note or marks.tags
            }
            return marked - fields.aliases(connection).keys()

        return self._database.read(query)

    def snapshots(self, ids: Iterable[str]) -> list[Paper]:
        """The papers as they were when last marked, in the order asked. Unknown ids are passed over."""
        wanted = list(ids)
        return self._database.read(lambda connection: fields.snapshots(connection, wanted))

    def link(self, new_id: str, old_id: str) -> None:
        """From now on both ids read and write the same marks."""
        self._write(lambda change: fields.link(change, new_id, old_id))

    def aliases(self) -> Mapping[str, str]:
        """New id -> the id under which the marks are kept."""
        return self._database.read(fields.aliases)

    def saved_searches(self) -> dict[str, str]:
        return dict(self._pairs("SELECT name, value FROM searches ORDER BY name COLLATE NOCASE"))

    def save_search(self, name: str, query: str) -> None:
        if not safe_line(name):
            raise Problem("a saved search needs a name")
        values = safe_line(name), json.dumps(safe_line(query))
        self._write(lambda change: change.run("REPLACE INTO searches VALUES (?, ?)", *values))

    def forget_search(self, name: str) -> None:
        if safe_line(name) in self.saved_searches():
            self._write(
                lambda change: change.run("DELETE FROM searches WHERE name = ?", safe_line(name))
            )

    def history(self) -> list[str]:
        """Oldest first, each query once."""
        return [
            query
            for _, query in self._pairs("SELECT position, value FROM history ORDER BY position")
        ]

    def remember_query(self, query: str) -> None:
        value = json.dumps(safe_line(query))

        def edit(change: Change) -> None:
            change.run("DELETE FROM history WHERE value = ?", value)
            change.run("INSERT INTO history (value) VALUES (?)", value)
            newest = "SELECT position FROM history ORDER BY position DESC LIMIT ?"
            change.run(f"DELETE FROM history WHERE position NOT IN ({newest})", HISTORY_LENGTH)

        if safe_line(query):
            self._write(edit)

    def state(self, key: str) -> Any:
        """None where nothing was set."""
        return dict(self._pairs("SELECT key, value FROM state WHERE key = ?", key)).get(key)

    def set_state(self, key: str, value: Any) -> None:
        text = json.dumps(value)
        if text != json.dumps(self.state(key)):
            self._write(lambda change: change.run("REPLACE INTO state VALUES (?, ?)", key, text))

    def stamps(self, id: str) -> dict[str, Any]:
        """When the decision, the note and each tag last changed, removals included, ready for JSON."""
        return self._database.read(lambda connection: exchange.stamps(connection, id))

    def restore(self, entries: Iterable[tuple[Paper, Mapping[str, Any]]]) -> int:
        """Merges lines of a JSON Lines export, the newest change winning. Returns how many papers it changed."""
        offers = [(paper, offer) for paper, line in entries if (offer := exchange.offered(line))]
        return (
            len(self._write(lambda change: exchange.merge(change, offers)).papers) if offers else 0
        )

    def check(self) -> str | None:
        """Reads everything and mends what it can. None where all was well, otherwise what was wrong."""
        return self._database.check()

    def close(self) -> None:
        self._database.close()

    def _all(self, connection: sqlite3.Connection) -> Mapping[str, Marks]:
        current = schema.revision(connection)
        cached, marks = self._cached
        if cached != current:
            # After a change of our own, reading only its papers keeps a key press cheap among many marks.
            last = self._last_change
            if last and last[:2] == (cached, current):
                marks = fields.refreshed(connection, marks, last[2])
            else:
                marks = fields.all_marks(connection)
            self._cached = current, marks
        return marks

    def _pairs(self, query: str, *values: str) -> list[tuple[Any, Any]]:
        return self._database.read(
            lambda connection: [
                (key, json.loads(value)) for key, value in connection.execute(query, values)
            ]
        )

    def _assign(self, papers: list[Paper], values: Mapping[str, Any]) -> None:
        def edit(change: Change) -> None:
            for paper in papers:
                fields.assign(change, paper.id, values)
                if any(values.values()):
                    fields.keep_snapshot(change, paper)

        self._write(edit)

    def _write(self, edit: Callable[[Change], object]) -> Change:
        change = self._database.write(edit)
        if change.statements:
            before, papers = change.before, change.papers
            last = self._last_change
            if last and last[:2] == (self._cached[0], before):
                before, papers = last[0], last[2] | papers
            self._last_change = before, change.after, papers
        return change
