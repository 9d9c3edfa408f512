"""Turns the lines of an export into facts, and merges them with ours. It needs no index."""

import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from index.model import DEFAULT_PROJECT, Options, Paper
from index.model.ids import with_key
from index.state import copies, notes, project_facts
from index.state.exchange.account import Account, account_of
from index.state.exchange.lines import NO_TIME, Offer, OfferedNote, Timed, offer_in, text_hash
from index.state.exchange.receiving import receive
from index.state.facts import (
    NAME,
    NOTE,
    TAG_PREFIX,
    Fact,
    Topic,
    decision_name,
    now,
    project_key_in,
    same,
)
from index.state.snapshot import Named, Snapshot
from index.state.storage.change import Change, new_token
from index.state.store import StateStore

Line = Mapping[str, Any]


class _Entry(NamedTuple):
    paper: Paper  # as the line alone gives it
    line: Line
    offer: Offer


def restore(store: StateStore, lines: Iterable[tuple[Paper, Line]], options: Options) -> Account:
    """What they replace is first written to a file."""
    entries = [_Entry(paper, line, offer_in(line)) for paper, line in lines]
    before = store.snapshot()
    reading = _Reading(before, options)
    facts = reading.facts_in(entries)
    lines_by_id = {entry.paper.exact_id: entry.line for entry in entries}
    account = account_of(before, before.with_facts(facts, drop_repeats=True), lines_by_id)
    account.spoiled_facts = sum(entry.offer.spoiled_facts for entry in entries)
    name = f"replaced-{time.strftime('%Y%m%d-%H%M%S')}-{new_token()[:4]}.jsonl"

    def edit(change: Change) -> None:
        receive(change, [*facts, *_newer_copies(change, entries, reading.known)], store.warn)
        account.keep_replaced(store.folder / "backups" / name)

    store.write(edit)
    return account


def _newer_copies(change: Change, entries: list[_Entry], known: Snapshot) -> Iterator[Fact]:
    for paper, line, offer in entries:
        earlier = copies.newest(change.connection, known.ids_of(paper.exact_id))
        is_wanted = offer.exact_ids or offer.decisions or offer.note or offer.tags
        if is_wanted and (earlier is None or earlier.changed < paper.copied_at):
            source = line.get("source")
            original = replace(paper, source=source if isinstance(source, str) else "")
            if offer.default_key and offer.text_hash == text_hash(paper):
                original = with_key(offer.default_key, original)
            yield copies.as_fact(original, paper.copied_at)


class _Reading:
    """Of one file. With `options.project` it is someone else's, and only its marks are taken."""

    def __init__(self, known: Snapshot, options: Options) -> None:
        self.known = known
        self._options = options
        self._started: list[Fact] = []

    def facts_in(self, entries: list[_Entry]) -> list[Fact]:
        told = [] if self._options.project else [fact for each in entries for fact in _told(each)]
        self.known = self.known.with_facts(told)
        marks = [fact for entry in entries for fact in self._marks(entry)]
        return told + self._started + marks

    def _marks(self, entry: _Entry) -> Iterator[Fact]:
        paper, _, offer = entry
        ours = self.known.standing(paper.exact_id)
        said = {
            decision_name(key): timed
            for name, timed in offer.decisions.items()
            if (key := self._project_key(name, offer, ours))
        }
        for tag, timed in offer.tags.items():
            if timed.value or not self._options.project:
                said[TAG_PREFIX + tag] = timed
        note = self._note(offer.note, ours) if offer.note else None
        ids = [paper.exact_id] if self._options.project else _ids(entry)
        for id in self.known.holders(*ids):
            for name, (value, changed) in said.items():
                if changed != NO_TIME or name not in ours:
                    yield Fact(Topic.MARKS, id, name, value, changed)
            if note:
                yield Fact(Topic.MARKS, id, NOTE, note, note.changed)

    def _project_key(self, name: str, offer: Offer, ours: Named) -> str | None:
        """Of ours that their project's decision goes to, if it is to be taken."""
        if not self._options.project:
            return self._own_project_key(name, offer)
        key = self._options.project
        apart = project_facts.with_key(self.known.projects, key)
        if apart is None:
            self._start(project_facts.starting(key, key, NO_TIME))
        if name == offer.project:
            return key
        apart_name = apart.name if apart else key
        if offer.project == apart_name:  # It is our own backup, made in that project.
            return self._own_project_key(name, offer)
        if _is_second_hand(name, offer.decisions[name], ours):
            return None
        key = f"{key}/{offer.project_keys.get(name) or offer.first_names.get(name) or name}"
        if not project_facts.with_key(self.known.projects, key):
            self._start(project_facts.starting(f"{apart_name}/{name}", key, NO_TIME))
        return key

    def _own_project_key(self, name: str, offer: Offer) -> str:
        projects = self.known.projects
        first_name = offer.first_names.get(name) or name
        if name.casefold() == DEFAULT_PROJECT:
            return DEFAULT_PROJECT
        if key := offer.project_keys.get(name):
            known = project_facts.with_key(projects, key)
        else:  # Before format 3 a project went by the name that it began with.
            key = first_name
            known = project_facts.with_key(projects, key) or project_facts.in_use_as(projects, name)
            known = known or next((each for each in projects if each.first_name == key), None)
        if known is None:
            self._start(Fact(Topic.PROJECTS, key, NAME, [name, first_name], NO_TIME))
        return key if known is None or key in known.keys else known.key

    def _start(self, named: Fact) -> None:
        self._started.append(named)
        self.known = self.known.with_facts([named])

    def _note(self, theirs: OfferedNote, marks: Named) -> notes.Note | None:
        ours: notes.Note = marks[NOTE].value if NOTE in marks else notes.Note()
        if self._options.project and not theirs.text:
            return None
        if theirs.with_names:
            return theirs.with_names
        if theirs.changed == NO_TIME:
            return None if ours.seen else notes.plain_note(theirs.text, now())
        if theirs.changed in ours.edits:
            return None
        if theirs.earlier is not None:
            return notes.plain_note(theirs.text, theirs.changed, theirs.earlier)
        # Format 1 cannot tell our own old note from someone else's.
        is_older = theirs.changed < ours.changed
        if is_older and (self._options.predates_projects or not ours.text):
            return None
        continues_ours = not is_older and theirs.text.startswith(ours.text)
        return notes.plain_note(theirs.text, theirs.changed, ours.edits if continues_ours else ())


def _ids(entry: _Entry) -> list[str]:
    """A line whose paper has been edited is not trusted to say which that is."""
    paper, _, offer = entry
    return [*(offer.exact_ids if offer.text_hash == text_hash(paper) else ()), paper.exact_id]


def _told(entry: _Entry) -> list[Fact]:
    own = entry.paper.exact_id
    return entry.offer.facts + [same(own, id) for id in _ids(entry) if id != own]


def _is_second_hand(project_name: str, decision: Timed, ours: Named) -> bool:
    """Whether they have it from us, or from someone else. Passing it on would never end."""
    made = [Timed(fact.value, fact.changed) for name, fact in ours.items() if project_key_in(name)]
    return "/" in project_name or decision in made
