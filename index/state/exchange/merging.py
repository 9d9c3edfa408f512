"""Merges an export's marks into ours. Of two decisions or tags, the later change wins."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from index.model import Options, Paper, Project
from index.state import mark_rows, paper_copies, project_rows
from index.state.exchange.account import Account, Effect, Replaced
from index.state.exchange.lines import NO_TIME, Offer, Timed
from index.state.note_rows import Note, note_in, united
from index.state.storage.change import Change
from index.state.storage.rows import NOTE, TAG_PREFIX, MarkRow, decision_name


class Entry(NamedTuple):
    paper: Paper
    line: Mapping[str, Any]
    offer: Offer


class Merge:
    """One file in one change. With `options.project`, the marks are someone else's."""

    def __init__(self, change: Change, options: Options) -> None:
        self.account = Account()
        self._change = change
        self._options = options
        self._aliases = mark_rows.read_aliases(change.connection)
        self._projects = project_rows.read_all(change.connection)

    def take(self, entry: Entry) -> None:
        paper, line, offer = entry
        owner = self._aliases.get(paper.id, paper.id)
        ours = mark_rows.rows_of(self._change.connection, owner)
        statements_before = len(self._change.statements)
        lost = []
        for name, decision in offer.decisions.items():
            lost += self._take_decision(owner, ours, self._project_for(name, offer), decision)
        if offer.note:
            lost += self._take_note(owner, ours, offer.note, offer.tells_earlier_notes)
        for tag, timed in offer.tags.items():
            if timed.value or not self._options.project:
                lost += self._take_later(owner, ours, TAG_PREFIX + tag, timed, "tag")
        if len(self._change.statements) > statements_before:
            paper_copies.keep(self._change, paper)
        if lost:
            rows = {row.name: row for row in lost}
            self.account.replaced.append(Replaced(line, rows))

    def _project_for(self, name: str, offer: Offer) -> Project:
        key = offer.former_names.get(name) or name
        if self._options.project:
            apart = project_rows.with_key(self._projects, self._options.project)
            if apart.key not in self._projects:
                self._remember(apart)
            if name == offer.project:
                return apart
            if offer.project != apart.name:  # Or else it is our own backup, made in that project.
                key = name = f"{apart.key}/{name}"
        # A key is the name that a project began with, and outlasts renaming it here or there.
        known = project_rows.named(self._projects, name) or self._projects.get(key)
        known = known or project_rows.last_removed(self._projects, name)
        return known or self._remember(Project(project_rows.unused(key, self._projects), name))

    def _remember(self, project: Project) -> Project:
        project_rows.put(self._change, project)
        self._projects[project.key] = project
        return project

    def _take_decision(
        self, owner: str, ours: Mapping[str, MarkRow], project: Project, decision: Timed
    ) -> list[MarkRow]:
        effects_before = self.account.effects.total()
        lost = self._take_later(owner, ours, decision_name(project.key), decision, "decision")
        if self.account.effects.total() > effects_before:
            self.account.projects.add(project)
        return lost

    def _take_later(
        self, owner: str, ours: Mapping[str, MarkRow], name: str, theirs: Timed, kind: str
    ) -> list[MarkRow]:
        """Returns our row if it is lost, with a time that would win it back."""
        row = ours.get(name)
        if row and row.changed >= theirs.changed:
            return []
        mark_rows.put(self._change, MarkRow(owner, name, theirs.value, theirs.changed))
        if not (row and row.value):
            self.account.effects[kind, Effect.ADDED] += bool(theirs.value)
            return []
        if row.value == theirs.value:
            return []
        self.account.effects[kind, Effect.REPLACED if theirs.value else Effect.REMOVED] += 1
        return [row._replace(changed=theirs.changed + 1)]

    def _is_passed_over(self, ours: Note, theirs: Note, tells_earlier: bool) -> bool:
        if theirs.changed == NO_TIME or (self._options.project and not theirs.text):
            return True
        # Format 1 cannot tell our own old note from someone else's.
        is_older = not tells_earlier and theirs.changed <= ours.changed
        return is_older and (self._options.predates_projects or not ours.text)

    def _take_note(
        self, owner: str, rows: Mapping[str, MarkRow], theirs: Note, tells_earlier: bool
    ) -> list[MarkRow]:
        """Returns our note if it is lost, as one written on top of what replaced it."""
        ours = note_in(rows)
        if NOTE in rows and self._is_passed_over(ours, theirs, tells_earlier):
            return []
        if (
            not tells_earlier
            and theirs.changed > ours.changed
            and theirs.text.startswith(ours.text)
        ):
            theirs = theirs._replace(earlier=ours.versions)
        note = united(ours, theirs, self._change.now())
        if note.as_rows(owner) != ours.as_rows(owner):
            mark_rows.put_note(self._change, owner, note)
        if note.text == ours.text:
            return []
        if not ours.text or note.text != theirs.text:
            self.account.effects["note", Effect.JOINED if ours.text else Effect.ADDED] += 1
            return []
        self.account.effects["note", Effect.REPLACED if note.text else Effect.REMOVED] += 1
        return note.followed_by(ours.text, self._change.now()).as_rows(owner)
