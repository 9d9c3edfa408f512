"""What the rest of paperpane calls: from any thread, while other processes do the same."""

import json
import sqlite3
import time
from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from index.errors import Problem
from index.model import DECISIONS, NO_MARKS, Brief, Decision, Marks, Options, Paper, Project
from index.model.ids import with_key_of
from index.state import mark_rows, paper_copies
from index.state.cache import AllMarks, MarksCache
from index.state.exchange import lines
from index.state.exchange.account import Account
from index.state.exchange.merging import Entry, Merge
from index.state.exchange.on_show import OnShow
from index.state.note_rows import note_in, own_part, rewritten
from index.state.storage import schema
from index.state.storage.change import Change, Edit, new_token
from index.state.storage.database import Database
from index.state.storage.reading import Lookup, Result
from index.state.storage.rows import READ, TAG_PREFIX, MarkValue, decision_name
from index.text.cleaning import clean_note, clean_tag
from index.text.safe import safe_line

HISTORY_LENGTH = 500

_EVER_MARKED = "SELECT DISTINCT paper FROM marks WHERE field != 'read'"
_FORGET_SEARCH = "DELETE FROM searches WHERE project = ? AND name = ?"
_TRIM_HISTORY = """
    DELETE FROM history
    WHERE position NOT IN (SELECT position FROM history ORDER BY position DESC LIMIT ?)
"""


class MarkStore:
    """A change is on disk when its method returns, or it raises `Problem`. Reading never raises."""

    def __init__(self, folder: Path) -> None:
        self.warnings: list[str] = []
        """Accounts for the user. Any call may add one, since damage can be found at any time."""
        self._folder = folder
        self._database = Database(folder, self.warnings)
        self._cache = MarksCache()
        self._on_show = OnShow({})

    @property
    def project(self) -> Project:
        """The one whose decisions and saved searches are read and changed."""
        return self.read(self._cache.outlook).project

    def enter(self, project: Project) -> None:
        self._cache = MarksCache(project.key)

    def show_beneath(self, by_id: Mapping[str, list[Any]]) -> None:
        """For this run, what `marks_on_show` made of an export."""
        self._on_show = OnShow(by_id)

    @property
    def shows_others(self) -> bool:
        return not self._on_show.is_empty

    def all(self) -> Mapping[str, Marks]:
        """By paper id, aliases included. A mapping that was handed out never changes."""
        return self._on_show.beneath(self._all_marks()).by_id

    def own(self) -> Mapping[str, Marks]:
        """The same, without those that are only on show."""
        return self._all_marks().by_id

    def get(self, id: str) -> Marks:
        return self.all().get(id, NO_MARKS)

    def revision(self) -> Hashable:
        """Differs after any change, whichever process made it."""
        return self.read(schema.revision_of)

    def decide(self, papers: Iterable[Paper], decision: Decision | None) -> None:
        self.decide_each([(paper, decision) for paper in papers], self.project)

    def decide_each(self, made: Sequence[tuple[Paper, Decision | None]], project: Project) -> None:
        if wrong := {decision for _, decision in made} - {*DECISIONS, None}:
            raise ValueError(f"not a decision: {wrong}")
        if project.removed:
            raise Problem(f"The project {project.name} has been removed; choose another")
        name = decision_name(project.key)
        self._assign([(paper, {name: decision}) for paper, decision in made])
        self._on_show.hide((paper.id for paper, _ in made), decision=None)

    def set_note(
        self, paper: Paper, text: str, *, over: str | None = None, is_same_edit: bool = False
    ) -> str:
        """`over` is the note as the writer last saw it. What has come since is not replaced.

        With `is_same_edit` that was a draft of this text, and does not count as a version.
        Returns what to give as `over` next time.
        """
        text = written = clean_note(text)

        def edit(change: Change) -> None:
            nonlocal written
            owner = mark_rows.owner_of(change.connection, paper.id)
            standing = note_in(mark_rows.rows_of(change.connection, owner))
            old = standing.text if over is None else clean_note(over)
            note = standing.followed_by(rewritten(standing.text, old, text), change.now())
            written = own_part(standing.text, old, text)
            if is_same_edit and standing.text == old:
                note = note._replace(earlier=standing.earlier)
            if note.text != standing.text:
                mark_rows.put_note(change, owner, note)
            if note.text:
                paper_copies.keep(change, paper)

        self.write(edit)
        self._on_show.hide([paper.id], note="")
        return written

    def add_tags(self, paper: Paper, tags: Iterable[str]) -> None:
        self.tag_each([(paper, dict.fromkeys(tags, True))])

    def remove_tags(self, paper: Paper, tags: Iterable[str]) -> None:
        self.tag_each([(paper, dict.fromkeys(tags, False))])

    def tag_each(self, changes: Sequence[tuple[Paper, Mapping[str, bool]]]) -> None:
        """For each paper, some tags and whether it is to have them."""
        self._assign([(paper, _tag_marks(tags)) for paper, tags in changes])
        self._on_show.hide((paper.id for paper, tags in changes if False in tags.values()), tags=())

    def set_read(self, id: str) -> None:
        if not self.get(id).read:
            self.write(lambda change: mark_rows.assign(change, {id: {READ: True}}))

    def decisions(self) -> Mapping[str, Decision]:
        """Oldest first, each under every id of its paper. It never changes once handed out."""
        return self._on_show.beneath(self._all_marks()).decisions

    def decided_in(self, project: Project, ids: Sequence[str]) -> dict[str, MarkValue]:
        name = decision_name(project.key)

        def lookup(connection: sqlite3.Connection) -> dict[str, MarkValue]:
            aliases = mark_rows.read_aliases(connection)
            rows = {id: mark_rows.rows_of(connection, aliases.get(id, id)).get(name) for id in ids}
            return {id: row.value for id, row in rows.items() if row}

        return self.read(lookup)

    def marked_ids(self) -> set[str]:
        """The ids with a note, a tag or any project's decision, without their aliases."""
        marks = self._all_marks()
        marked = set()
        for paper_id, own in marks.by_id.items():
            if own.decision or own.note or own.tags or own.elsewhere:
                marked.add(paper_id)
        return marked - marks.aliases.keys()

    def ever_marked(self) -> set[str]:
        """Those, and the ones whose marks were taken back."""
        return self.read(lambda connection: {id for (id,) in connection.execute(_EVER_MARKED)})

    def snapshots(self, ids: Iterable[str]) -> list[Paper]:
        """The papers as they were when last marked, in the order asked, less unknown ids."""
        wanted = list(ids)

        def lookup(connection: sqlite3.Connection) -> list[Paper]:
            return paper_copies.find_all(connection, wanted)

        return self.read(lookup)

    def copied_from(self, paths: Sequence[str]) -> set[str]:
        """The ids of the papers that were in one of these files when they were last marked."""
        return self.read(lambda connection: paper_copies.ids_from(connection, paths))

    def with_marked_key(self, paper: Paper) -> Paper:
        """Of its versions' default BibTeX keys, first the one that it had when it was marked."""
        if len(paper.version_keys) < 2 or paper.id not in self.own():
            return paper
        copies = self.snapshots([self.aliases().get(paper.id, paper.id)])
        return with_key_of(copies[0], paper) if copies else paper

    def link(self, pairs: Sequence[tuple[str, str]]) -> None:
        """From now on each new id and its old id read and write the same marks."""
        if not pairs:
            return
        self.all()  # Mends a row whose id is damaged, which the move would leave behind.
        self.write(lambda change: mark_rows.link(change, pairs))

    def hand_over(self, source: Paper, target: Paper) -> None:
        """Moves the marks, and leaves the two papers apart."""

        def edit(change: Change) -> None:
            mark_rows.hand_over(change, source.id, target.id)
            paper_copies.keep(change, target)

        self.write(edit)

    def aliases(self) -> Mapping[str, str]:
        """New id -> the id under which the marks are kept."""
        return self._all_marks().aliases

    def saved_searches(self) -> dict[str, str]:
        key = self.project.key
        rows = self._rows(schema.SEARCHES, "ORDER BY name COLLATE NOCASE")
        return {name: query for project, name, query in rows if project == key}

    def save_search(self, name: str, query: str) -> None:
        name = safe_line(name)
        if not name:
            raise Problem("a saved search needs a name")
        row = self.project.key, name, json.dumps(safe_line(query))
        self.write(lambda change: change.put(schema.SEARCHES, *row))

    def forget_search(self, name: str) -> None:
        row = self.project.key, safe_line(name)
        if safe_line(name) in self.saved_searches():
            self.write(lambda change: change.run(_FORGET_SEARCH, *row))

    def brief(self) -> Brief:
        """What the project was started from."""
        return dict(self._rows(schema.BRIEFS)).get(self.project.key, Brief())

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

        self.write(edit)

    def state(self, key: str) -> Any:
        """Any JSON value, or None where nothing was set."""
        by_key = dict(self._rows(schema.STATE))
        return by_key.get(key)

    def set_state(self, key: str, value: Any) -> None:
        text = json.dumps(value)
        if text != json.dumps(self.state(key)):
            self.write(lambda change: change.put(schema.STATE, key, text))

    def stamps(self, id: str, *, of_all_projects: bool = True) -> dict[str, Any]:
        """When each mark last changed, removals included, as JSON."""

        def lookup(connection: sqlite3.Connection) -> dict[str, Any]:
            marks = self._cache.read(connection)
            rows = mark_rows.rows_of(connection, marks.aliases.get(id, id))
            own, others = marks.outlook
            return lines.stamps(rows, own, others if of_all_projects else ())

        return self.read(lookup)

    def restore(
        self, exported: Iterable[tuple[Paper, Mapping[str, Any]]], options: Options | None = None
    ) -> Account:
        """Merges the lines of an export. What they replace is first written to a file."""
        entries = [Entry(paper, line, lines.offer_in(line)) for paper, line in exported]
        name = f"replaced-{time.strftime('%Y%m%d-%H%M%S')}-{new_token()[:4]}.jsonl"
        account = Account()

        def edit(change: Change) -> None:
            nonlocal account
            merge = Merge(change, options or Options())
            for entry in entries:
                merge.take(entry)
            account = merge.account
            account.keep_replaced(self._folder / "backups" / name)

        if not all(entry.offer.is_empty for entry in entries):
            self.write(edit)
        return account

    def check(self) -> str | None:
        """Reads everything and mends what it can. Says what was wrong, if anything was."""
        return self._database.check()

    def close(self) -> None:
        self._database.close()

    def read(self, lookup: Lookup[Result]) -> Result:
        return self._database.read(lookup)

    def write(self, edit: Edit) -> Change:
        def edit_and_tell_the_cache(change: Change) -> None:
            edit(change)
            self._cache.expect(change)

        return self._database.write(edit_and_tell_the_cache)

    def _all_marks(self) -> AllMarks:
        return self.read(self._cache.read)

    def _rows(self, table: schema.Table[schema.Row], clauses: str = "") -> list[schema.Row]:
        """The whole table, since a lookup by key would miss a row whose key is damaged."""
        return self.read(lambda connection: table.read(connection, clauses))

    def _assign(self, values: Sequence[tuple[Paper, Mapping[str, MarkValue]]]) -> None:
        def edit(change: Change) -> None:
            mark_rows.assign(change, {paper.id: own for paper, own in values})
            for paper, own in values:
                if any(own.values()):
                    paper_copies.keep(change, paper)

        self.write(edit)


def _tag_marks(tags: Mapping[str, bool]) -> dict[str, bool]:
    return {TAG_PREFIX + clean_tag(tag): is_given for tag, is_given in tags.items()}
