"""What the rest of paperpane calls: from any thread, while other processes do the same."""

import sqlite3
import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from index.errors import Problem
from index.model import Marks, Paper, Project
from index.state import copies, notes
from index.state.background_saver import BackgroundSaver
from index.state.facts import KEYS_MAY_CLASH, NOTE, Fact, Relation, Topic, as_json
from index.state.snapshot import Snapshot
from index.state.storage import schema
from index.state.storage.change import Change, Edit, local_value
from index.state.storage.database import Database

# Named by what they leave out, so that a damaged row is still met.
_OTHER_RELATIONS = [as_json(relation) for relation in Relation if relation is not Relation.SAME]
_LINKS = f"WHERE value NOT IN ({', '.join('?' * len(_OTHER_RELATIONS))})"


class _Unsaved(NamedTuple):
    facts: Sequence[Fact]
    papers: Sequence[Paper]
    is_quiet: bool  # whether nobody needs to hear that it failed


class StateStore(Database):
    """The marks file, with a snapshot of it in memory. A change that fails raises `Problem`."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._mutex = threading.RLock()
        self._snapshot = Snapshot()
        self._token: str | None = None  # of the revision that the snapshot holds
        self._writes_begun = 0
        self._writes_ended = 0
        self._unsaved: list[_Unsaved] = []  # The snapshot holds these too.
        self._saver = BackgroundSaver()
        self._on_failure: Callable[[], None] | None = None
        self._failure: Problem | None = None

    def stop_waiting(self, on_failure: Callable[[], None]) -> None:
        """For a screen: `record` then returns at once, and only `refresh` reads the marks."""
        self._on_failure = on_failure

    def snapshot(self) -> Snapshot:
        if self._on_failure is None or self._token is None:
            self.refresh()
        return self._snapshot

    def refresh(self) -> None:
        """Take up what other processes have changed."""
        writes = self._writes_begun
        if self._token is not None and writes != self._writes_ended:
            return  # The disk is busy with a change that the snapshot is about to get.
        token, facts = self.read(self._read_if_changed)
        with self._mutex:
            if facts is not None and writes == self._writes_begun:
                unsaved = [fact for each in self._unsaved for fact in each.facts]
                empty = Snapshot(self._snapshot.project_key).showing(self._snapshot.previewed)
                self._snapshot = empty.with_facts(facts + unsaved)
                self._token = token
        if self._token is None:
            self.refresh()

    def enter(self, project: Project) -> None:
        with self._mutex:
            self._snapshot = self._snapshot.seen_from(project.key)

    def show_beneath(self, previewed: Mapping[str, Marks]) -> None:
        with self._mutex:
            self._snapshot = self._snapshot.showing(previewed)

    def record(
        self, facts: Sequence[Fact], papers: Sequence[Paper] = (), *, is_quiet: bool = False
    ) -> None:
        """As `save`, unless it is not to wait."""
        if self._on_failure is None:
            self.save(facts, papers)
            return
        with self._mutex:
            self._snapshot = self._snapshot.with_facts(facts)
            self._unsaved.append(_Unsaved(facts, papers, is_quiet))
        self._saver.submit(self._save_unsaved)

    def save(self, facts: Sequence[Fact], papers: Sequence[Paper] = ()) -> None:
        """With a copy of each of the papers. They are on the disk when it returns."""
        linked = self.snapshot().ids_of

        def edit(change: Change) -> None:
            change.merge(facts)
            for paper in papers:
                copies.keep(change, paper, linked(paper.exact_id))

        self.write(edit)

    def finish_saving(self) -> Problem | None:
        """Waits for all that was recorded. Returns a failure that nobody has been told of."""
        if (error := self._saver.finish()) is not None:
            raise error
        return self.untold_failure()

    def untold_failure(self) -> Problem | None:
        """Why the latest recorded change that could not be saved was not. It is told once."""
        with self._mutex:
            failure, self._failure = self._failure, None
        return failure

    def local(self, key: str) -> Any:
        """A JSON value that stays on this machine, or None where nothing was set."""
        return self.read(lambda connection: local_value(connection, key))

    def set_local(self, key: str, value: Any) -> None:
        if as_json(value) != as_json(self.local(key)):
            self.write(lambda change: change.set_local(key, value))

    def facts(self, topic: Topic, subjects: Sequence[str] | None = None) -> list[Fact]:
        """Those that are on the disk: all of a topic, or those about some subjects."""
        return self.read(lambda connection: schema.facts_in(connection, topic, subjects))

    def copied_papers(self, ids: Collection[str]) -> dict[str, Paper]:
        """For those of the exact ids whose paper has a copy, in any version."""
        if not ids:
            return {}
        ids_of = self.snapshot().ids_of

        def read(connection: sqlite3.Connection) -> dict[str, Paper]:
            found = {id: copies.newest_paper(connection, ids_of(id)) for id in ids}
            return {id: paper for id, paper in found.items() if paper}

        return self.read(read)

    def close(self) -> None:
        self._saver.finish()
        super().close()

    def write(self, edit: Edit) -> Change:
        with self._mutex:
            self._writes_begun += 1
        try:
            change = super().write(edit)
            with self._mutex:
                self._snapshot = self._snapshot.with_facts(change.facts)
                if change.statements and change.before.token == self._token:
                    self._token = change.token
            return change
        finally:
            with self._mutex:
                self._writes_ended += 1

    def receive(self, change: Change, facts: Sequence[Fact]) -> None:
        """Merges facts that were made apart from ours, as an export or a sync folder brings."""
        edits_of_one_note = [
            (ours, theirs)
            for theirs in facts
            if (theirs.topic, theirs.name) == (Topic.MARKS, NOTE)
            if (ours := change.stored(theirs))
        ]
        change.merge(facts, drop_repeats=True)
        for ours, theirs in edits_of_one_note:
            self._warn_of_blend(change, ours, theirs)
        has_news = any(fact.topic in (Topic.CITATION_KEYS, Topic.IDS) for fact in change.facts)
        if has_news and change.connection.execute("SELECT 1 FROM citation_keys LIMIT 1").fetchall():
            change.set_local(KEYS_MAY_CLASH, True)

    def _warn_of_blend(self, change: Change, ours: Fact, theirs: Fact) -> None:
        """Two edits of one sentence can add up to what neither side meant."""
        merged = (change.stored(ours) or ours).value
        if not notes.sentences_only_in(merged, ours.value, theirs.value):
            return
        paper = copies.newest_paper(change.connection, [ours.subject])
        id = paper.id if paper else ours.subject
        here = " ".join(notes.sentences_only_in(ours.value, merged))
        there = " ".join(notes.sentences_only_in(theirs.value, merged))
        versions = f"'{here}' here, and '{there}' there"
        self.warn(f"Check the note on {id}, which blends two edits: {versions}")

    def _read_if_changed(self, connection: sqlite3.Connection) -> tuple[str, list[Fact] | None]:
        token = schema.revision_of(connection).token
        if token == self._token:
            return token, None
        facts = schema.FACTS[Topic.IDS].read(connection, _LINKS, *_OTHER_RELATIONS)
        for topic in (Topic.MARKS, Topic.PROJECTS):
            facts += schema.facts_in(connection, topic)
        return token, facts

    def _save_unsaved(self) -> None:
        """In one change, so that quick keys on a slow disk do not queue up."""
        with self._mutex:
            due = list(self._unsaved)
        failure = None
        try:
            facts = [fact for each in due for fact in each.facts]
            self.save(facts, [paper for each in due for paper in each.papers])
        except Problem as problem:
            failure = problem
        with self._mutex:
            del self._unsaved[: len(due)]
            if failure:
                self._token = None  # The snapshot must not go on showing them.
        if failure and self._on_failure and not all(each.is_quiet for each in due):
            self._failure = failure
            self._on_failure()
