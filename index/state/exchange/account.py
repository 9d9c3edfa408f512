"""What an export changed: a line for the user, and a file that brings back what it replaced."""

import json
import shlex
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

from index.disk.whole_file import writing_whole
from index.model import Project
from index.state import notes
from index.state.exchange.lines import FORMAT, stamps
from index.state.facts import NOTE, TAG_PREFIX, Fact, Topic, now
from index.state.snapshot import Snapshot, decision_in

_ABOUT_MARKS = """
    mark note tags decision project projects project_keys former_names earlier_notes note_words
    facts
""".split()


class Effect(Enum):
    ADDED = "added"
    JOINED = "joined to yours"
    REPLACED = "replaced"
    REMOVED = "removed"


@dataclass
class Account:
    effects: Counter[tuple[str, Effect]] = field(default_factory=Counter)  # "note", and what of it
    projects: set[Project] = field(default_factory=set)  # whose decisions changed
    replaced: list[dict[str, Any]] = field(default_factory=list)  # lines that would win them back
    kept_in: Path | None = None
    spoiled_facts: int = 0

    def keep_replaced(self, path: Path) -> None:
        if not self.replaced:
            return
        path.parent.mkdir(0o700, exist_ok=True)
        with writing_whole(path) as draft:
            draft.write_text("".join(json.dumps(line) + "\n" for line in self.replaced), "ascii")
        self.kept_in = path

    def summary(self) -> str:
        """Empty if there is nothing to tell."""
        changes = [
            f"{count:,} {kind}{'s' * (count > 1)} {effect.value}"
            for kind in ("decision", "note", "tag")
            for effect in Effect
            if (count := self.effects[kind, effect])
        ]
        sentences = [", ".join(changes)]
        if not all(project.is_default for project in self.projects):
            names = sorted(project.name for project in self.projects)
            sentences.append(f"The decisions are in {', '.join(names)}")
        for name in sorted(project.name for project in self.projects if project.removed):
            command = f"paperpane projects restore {shlex.quote(name)}"
            sentences.append(f"{name} was removed; `{command}` shows it")
        if self.kept_in:
            sentences.append(f"To get yours back: paperpane add {shlex.quote(str(self.kept_in))}")
        if self.spoiled_facts:
            sentences.append(f"Left out {self.spoiled_facts:,} of its `facts`, which were edited")
        return ". ".join(filter(None, sentences))

    def count(self, kind: str, old: Fact | None, new: Fact | None) -> list[Fact]:
        """Returns our decision or tag if it is lost, with a time that would win it back."""
        if new is None or (new.value or None) == ((old and old.value) or None):
            return []
        if not (old and old.value):
            self.effects[kind, Effect.ADDED] += 1
            return []
        self.effects[kind, Effect.REPLACED if new.value else Effect.REMOVED] += 1
        return [new._replace(value=old.value, changed=new.changed + 1)]

    def count_note(self, id: str, old: notes.Note, new: notes.Note) -> list[Fact]:
        """Returns our note if any of it is lost, as one written on top of what replaced it."""
        if new.text == old.text:
            return []
        if not Counter(old.text.split()) - Counter(new.text.split()):
            self.effects["note", Effect.JOINED if old.text else Effect.ADDED] += 1
            return []
        self.effects["note", Effect.REPLACED if new.text else Effect.REMOVED] += 1
        note = notes.edited(new, old.text, notes.next_edit(new, now()))
        return [Fact(Topic.MARKS, id, NOTE, note, note.changed)]


def account_of(
    before: Snapshot, later: Snapshot, lines: Mapping[str, Mapping[str, Any]]
) -> Account:
    """`lines` are by their papers' exact ids."""
    account = Account()
    for id, line in lines.items():
        known_as = before.holders(id, *later.ids_of(id))[0]
        old, new = before.standing(known_as), later.standing(id)
        lost = account.count_note(id, before.note(known_as), later.note(id))
        for project in later.projects:
            counted = account.effects.total()
            lost += account.count("decision", decision_in(old, project), decision_in(new, project))
            if account.effects.total() > counted:
                account.projects.add(project)
        for name, fact in new.items():
            if name.startswith(TAG_PREFIX):
                lost += account.count("tag", old.get(name), fact)
        if lost:
            account.replaced.append(_line_with(lost, line, later))
    return account


def _line_with(facts: list[Fact], line: Mapping[str, Any], later: Snapshot) -> dict[str, Any]:
    marks = {fact.name: fact for fact in facts}
    own = _without_marks(line)
    if NOTE in marks:
        own["note"] = marks[NOTE].value.text
    own["tags"] = [name.removeprefix(TAG_PREFIX) for name in marks if name.startswith(TAG_PREFIX)]
    member = _without_marks(line["paperpane"]) | stamps(marks, None, later.projects)
    return own | {"paperpane": member | {"format": FORMAT}}


def _without_marks(members: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in members.items() if name not in _ABOUT_MARKS}
