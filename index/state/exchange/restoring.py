"""Turns the lines of an export into facts, and merges them with ours. It needs no index."""

import json
import shlex
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple

from index.disk.whole_file import writing_whole
from index.model import DEFAULT_PROJECT, Options, Paper, Project
from index.model.ids import with_key
from index.state import copies, notes
from index.state.exchange.lines import (
    FORMAT,
    NO_TIME,
    Offer,
    OfferedNote,
    Timed,
    offer_in,
    stamps,
    text_hash,
)
from index.state.facts import (
    NAME,
    NOTE,
    TAG_PREFIX,
    Fact,
    Topic,
    decision_name,
    new_project,
    now,
    project_key_in,
    same,
)
from index.state.snapshot import Named, Snapshot, decision_in, first_named
from index.state.storage.change import Change, new_token
from index.state.store import StateStore

Line = Mapping[str, Any]

_ABOUT_MARKS = """
    mark note tags decision project projects project_keys former_names earlier_notes note_words
    facts
""".split()


class Effect(Enum):
    ADDED = "added"
    JOINED = "joined to yours"
    REPLACED = "replaced"
    REMOVED = "removed"


class _Entry(NamedTuple):
    paper: Paper  # as the line alone gives it
    line: Line
    offer: Offer


def restore(store: StateStore, lines: Iterable[tuple[Paper, Line]], options: Options) -> "Account":
    """What they replace is first written to a file."""
    entries = [_Entry(paper, line, offer_in(line)) for paper, line in lines]
    before = store.snapshot()
    reading = _Reading(before, options)
    facts = reading.facts_in(entries)
    account = Account(before, before.with_facts(facts, drop_repeats=True), entries, store.folder)

    def edit(change: Change) -> None:
        store.receive(change, [*facts, *_newer_copies(change, entries, reading.known)])
        account.keep_replaced()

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
        apart = self.known.project_with(key)
        if apart is None:
            self._start(new_project(key, key, NO_TIME))
        if name == offer.project:
            return key
        apart_name = apart.name if apart else key
        if offer.project == apart_name:  # It is our own backup, made in that project.
            return self._own_project_key(name, offer)
        if _is_second_hand(name, offer.decisions[name], ours):
            return None
        key = f"{key}/{offer.project_keys.get(name) or offer.first_names.get(name) or name}"
        if not self.known.project_with(key):
            self._start(new_project(f"{apart_name}/{name}", key, NO_TIME))
        return key

    def _own_project_key(self, name: str, offer: Offer) -> str:
        if name.casefold() == DEFAULT_PROJECT:
            return DEFAULT_PROJECT
        first_name = offer.first_names.get(name) or name
        key = offer.project_keys.get(name)
        known = self.known.project_with(key or first_name)
        if not key:  # Before format 3 a project went by the name that it began with.
            key = first_name
            begun_so = (each for each in self.known.projects if each.first_name == key)
            known = known or first_named(self.known.in_use, name) or next(begun_so, None)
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


class Account:
    """What an export changes: a line for the user, and a file that brings back what it replaces."""

    def __init__(
        self, before: Snapshot, later: Snapshot, entries: list[_Entry], folder: Path
    ) -> None:
        self.effects: Counter[tuple[str, Effect]] = Counter()  # "note", and what of it
        self._projects: set[Project] = set()  # whose decisions change
        self._spoiled_facts = sum(entry.offer.spoiled_facts for entry in entries)
        name = f"replaced-{time.strftime('%Y%m%d-%H%M%S')}-{new_token()[:4]}.jsonl"
        self._kept_in = folder / "backups" / name
        self._replaced: list[Line] = []  # as lines that would win them back
        lines = {entry.paper.exact_id: entry.line for entry in entries}
        for id, line in lines.items():
            if lost := self._count_paper(id, before, later):
                self._replaced.append(_line_with(lost, line, later))

    def keep_replaced(self) -> None:
        if self._replaced:
            self._kept_in.parent.mkdir(0o700, exist_ok=True)
            text = "".join(json.dumps(line) + "\n" for line in self._replaced)
            with writing_whole(self._kept_in) as draft:
                draft.write_text(text, "ascii")

    def summary(self) -> str:
        """Empty if there is nothing to tell."""
        changes = [
            f"{count:,} {kind}{'s' * (count > 1)} {effect.value}"
            for kind in ("decision", "note", "tag")
            for effect in Effect
            if (count := self.effects[kind, effect])
        ]
        sentences = [", ".join(changes)]
        if not all(project.is_default for project in self._projects):
            names = sorted(project.name for project in self._projects)
            sentences.append(f"The decisions are in {', '.join(names)}")
        for name in sorted(project.name for project in self._projects if project.removed):
            command = f"paperpane projects restore {shlex.quote(name)}"
            sentences.append(f"{name} was removed; `{command}` shows it")
        if self._replaced:
            sentences.append(f"To get yours back: paperpane add {shlex.quote(str(self._kept_in))}")
        if self._spoiled_facts:
            sentences.append(f"Left out {self._spoiled_facts:,} of its `facts`, which were edited")
        return ". ".join(filter(None, sentences))

    def _count_paper(self, id: str, before: Snapshot, later: Snapshot) -> list[Fact]:
        """Returns the facts that would win back what the paper loses."""
        known_as = before.holders(id, *later.ids_of(id))[0]
        old, new = before.standing(known_as), later.standing(id)
        lost = self._count_note(id, before.note(known_as), later.note(id))
        for project in later.projects:
            counted = self.effects.total()
            lost += self._count("decision", decision_in(old, project), decision_in(new, project))
            if self.effects.total() > counted:
                self._projects.add(project)
        for name, fact in new.items():
            if name.startswith(TAG_PREFIX):
                lost += self._count("tag", old.get(name), fact)
        return lost

    def _count(self, kind: str, old: Fact | None, new: Fact | None) -> list[Fact]:
        """Returns our decision or tag if it is lost, with a time that would win it back."""
        if new is None or (new.value or None) == ((old and old.value) or None):
            return []
        if not (old and old.value):
            self.effects[kind, Effect.ADDED] += 1
            return []
        self.effects[kind, Effect.REPLACED if new.value else Effect.REMOVED] += 1
        return [new._replace(value=old.value, changed=new.changed + 1)]

    def _count_note(self, id: str, old: notes.Note, new: notes.Note) -> list[Fact]:
        """Returns our note if any of it is lost, as one written on top of what replaced it."""
        if new.text == old.text:
            return []
        if not Counter(old.text.split()) - Counter(new.text.split()):
            self.effects["note", Effect.JOINED if old.text else Effect.ADDED] += 1
            return []
        self.effects["note", Effect.REPLACED if new.text else Effect.REMOVED] += 1
        note = notes.edited(new, old.text, notes.next_edit(new, now()))
        return [Fact(Topic.MARKS, id, NOTE, note, note.changed)]


def _line_with(facts: list[Fact], line: Line, later: Snapshot) -> Line:
    marks = {fact.name: fact for fact in facts}
    own = _without_marks(line)
    if NOTE in marks:
        own["note"] = marks[NOTE].value.text
    own["tags"] = [name.removeprefix(TAG_PREFIX) for name in marks if name.startswith(TAG_PREFIX)]
    member = _without_marks(line["paperpane"]) | stamps(marks, None, later.projects)
    return own | {"paperpane": member | {"format": FORMAT}}


def _without_marks(members: Line) -> dict[str, Any]:
    return {name: value for name, value in members.items() if name not in _ABOUT_MARKS}
