"""What the rest of paperpane calls: from any thread, while other processes do the same."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from index.errors import Problem
from index.marks import exchange, mark_rows, paper_copies
from index.marks.cache import NO_MARKS, AllMarks, MarksCache
from index.marks.cleaning import clean_note, clean_tag
from index.marks.storage import schema
from index.marks.storage.change import Change, Edit
from index.marks.storage.database import Database
from index.marks.storage.rows import DECISION, NOTE, READ, TAG_PREFIX, MarkValue
from index.model import DECISIONS, Decision, Marks, Paper
from index.model.ids import with_key_of
from index.text.safe import safe_line

HISTORY_LENGTH = 500

_DECIDED_OLDEST_FIRST = "SELECT paper FROM marks WHERE field = 'decision' ORDER BY changed, paper"
_TRIM_HISTORY = """
    DELETE FROM history
    WHERE position NOT IN (SELECT position FROM history ORDER BY position DESC LIMIT ?)
"""


class MarkStore:
    """A change is on disk when its method returns, or it raises `Problem`. Reading never raises."""

    def __init__(self, folder: Path) -> None:
        self.warnings: list[str] = []
        """Accounts for the user. Any call may add one, since damage can be found at any time."""
        self._database = Database(folder, self.warnings)
        self._cache = MarksCache()

    def all(self) -> Mapping[str, Marks]:
        """By paper id, aliases included. A mapping that was handed out never changes."""
        return self._all_marks().by_id

    def get(self, id: str) -> Marks:
        return self.all().get(id, NO_MARKS)

    def revision(self) -> Hashable:
        """Differs after any change, whichever process made it."""
        return self._database.read(schema.revision_of)

    def decide(self, papers: Iterable[Paper], decision: Decision | None) -> None:
        if decision not in (*DECISIONS, None):
            raise ValueError(f"not a decision: {decision!r}")
        self._assign(list(papers), {DECISION: decision})

    def set_note(self, paper: Paper, text: str) -> None:
        self._assign([paper], {NOTE: clean_note(text)})

    def add_tags(self, paper: Paper, tags: Iterable[str]) -> None:
        self._assign([paper], dict.fromkeys(_tag_marks(tags), True))

    def remove_tags(self, paper: Paper, tags: Iterable[str]) -> None:
        self._assign([paper], dict.fromkeys(_tag_marks(tags), False))

    def set_read(self, id: str) -> None:
        if not self.get(id).read:
            self._write(lambda change: mark_rows.assign(change, [id], {READ: True}))

    def decisions(self) -> list[tuple[str, Decision]]:
        """Oldest first, each under every id of its paper: the owner's, then the aliases."""

        def lookup(connection: sqlite3.Connection) -> list[tuple[str, Decision]]:
            marks = self._cache.read(connection)
            owners = [owner for (owner,) in connection.execute(_DECIDED_OLDEST_FIRST)]
            return _decisions_of(owners, marks)

        return self._database.read(lookup)

    def marked_ids(self) -> set[str]:
        """The ids with a decision, a note or a tag, without their aliases."""
        marks = self._all_marks()
        marked = set()
        for paper_id, own in marks.by_id.items():
            if own.decision or own.note or own.tags:
                marked.add(paper_id)
        return marked - marks.aliases.keys()

    def snapshots(self, ids: Iterable[str]) -> list[Paper]:
        """The papers as they were when last marked, in the order asked, less unknown ids."""
        wanted = list(ids)

        def lookup(connection: sqlite3.Connection) -> list[Paper]:
            return paper_copies.find_all(connection, wanted)

        return self._database.read(lookup)

    def with_marked_key(self, paper: Paper) -> Paper:
        """Of its versions' default BibTeX keys, first the one that it had when it was marked."""
        if len(paper.version_keys) < 2 or paper.id not in self.all():
            return paper
        copies = self.snapshots([self.aliases().get(paper.id, paper.id)])
        return with_key_of(copies[0], paper) if copies else paper

    def link(self, pairs: Sequence[tuple[str, str]]) -> None:
        """From now on each new id and its old id read and write the same marks."""
        if not pairs:
            return
        self.all()  # Mends a row whose id is damaged, which the move would leave behind.
        self._write(lambda change: mark_rows.link(change, pairs))

    def aliases(self) -> Mapping[str, str]:
        """New id -> the id under which the marks are kept."""
        return self._all_marks().aliases

    def saved_searches(self) -> dict[str, str]:
        return dict(self._rows(schema.SEARCHES, "ORDER BY name COLLATE NOCASE"))

    def save_search(self, name: str, query: str) -> None:
        name = safe_line(name)
        if not name:
            raise Problem("a saved search needs a name")
        value = json.dumps(safe_line(query))
        self._write(lambda change: change.put(schema.SEARCHES, name, value))

    def forget_search(self, name: str) -> None:
        name = safe_line(name)
        if name in self.saved_searches():
            self._write(lambda change: change.run("DELETE FROM searches WHERE name = ?", name))

    def history(self) -> list[str]:
        """Oldest first, each query once."""
        return self._rows(schema.HISTORY, "ORDER BY position")

    def remember_query(self, query: str) -> None:
        query = safe_line(query)
        if not query:
            return
        value = json.dumps(query)

        def edit(change: Change) -> None:
            change.run("DELETE FROM history WHERE value = ?", value)
            change.run("INSERT INTO history (value) VALUES (?)", value)
            change.run(_TRIM_HISTORY, HISTORY_LENGTH)

        self._write(edit)

    def state(self, key: str) -> Any:
        """Any JSON value, or None where nothing was set."""
        by_key = dict(self._rows(schema.STATE))
        return by_key.get(key)

    def set_state(self, key: str, value: Any) -> None:
        text = json.dumps(value)
        if text != json.dumps(self.state(key)):
            self._write(lambda change: change.put(schema.STATE, key, text))

    def stamps(self, id: str) -> dict[str, Any]:
        """When the decision, the note and each tag last changed, removals included, as JSON."""

        def lookup(connection: sqlite3.Connection) -> dict[str, Any]:
            aliases = self._cache.read(connection).aliases
            return exchange.stamps(connection, aliases.get(id, id))

        return self._database.read(lookup)

    def restore(self, entries: Iterable[tuple[Paper, Mapping[str, Any]]]) -> int:
        """Merges lines of an export, the newest change winning. Counts the papers it changed."""
        offers = [exchange.offer_in(line, paper) for paper, line in entries]
        offers = [offer for offer in offers if offer.rows]
        if not offers:
            return 0
        merged = self._write(lambda change: exchange.merge(change, offers))
        return len(merged.papers)

    def check(self) -> str | None:
        """Reads everything and mends what it can. Says what was wrong, if anything was."""
        return self._database.check()

    def close(self) -> None:
        self._database.close()

    def _all_marks(self) -> AllMarks:
        return self._database.read(self._cache.read)

    def _rows(self, table: schema.Table[schema.Row], clauses: str = "") -> list[schema.Row]:
        """The whole table, since a lookup by key would miss a row whose key is damaged."""
        return self._database.read(lambda connection: table.read(connection, clauses))

    def _assign(self, papers: list[Paper], values: Mapping[str, MarkValue]) -> None:
        paper_ids = [paper.id for paper in papers]
        only_removes = not any(values.values())

        def edit(change: Change) -> None:
            mark_rows.assign(change, paper_ids, values)
            if only_removes:
                return
            for paper in papers:
                paper_copies.keep(change, paper)

        self._write(edit)

    def _write(self, edit: Edit) -> Change:
        def edit_and_tell_the_cache(change: Change) -> None:
            edit(change)
            self._cache.expect(change)

        return self._database.write(edit_and_tell_the_cache)


def _tag_marks(tags: Iterable[str]) -> list[str]:
    return [TAG_PREFIX + clean_tag(tag) for tag in tags]


def _decisions_of(owners: list[str], marks: AllMarks) -> list[tuple[str, Decision]]:
    aliases_of = defaultdict(list)
    for alias, owner in marks.aliases.items():
        aliases_of[owner].append(alias)
    decisions = []
    for owner in owners:
        decision = marks.by_id.get(owner, NO_MARKS).decision
        if decision is None:
            continue
        decisions.append((owner, decision))
        for alias in aliases_of.get(owner, ()):
            decisions.append((alias, decision))
    return decisions
