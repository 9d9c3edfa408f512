"""All that the user decided is facts, and any two about one thing merge by a fixed rule.

The rules give the same result in any order and however often. So machines that have exchanged their
facts agree, and adding a backup again changes nothing. No fact is ever deleted or moved: a mark
that was taken back is a later fact with an empty value.
"""

import json
import os
import time
from enum import StrEnum, auto
from typing import Any, NamedTuple

from index.model import DEFAULT_PROJECT
from index.state import notes


class Topic(StrEnum):
    """Each has a table. The subject is a paper's exact id, or a project's key."""

    MARKS = auto()
    PROJECTS = auto()
    IDS = auto()
    """The name is another id, and the value its `Relation`."""
    CITATION_KEYS = auto()
    """The name is the key, and the value its `Grant`."""
    DEFAULT_KEYS = auto()
    """The name is the default BibTeX key that the paper had when it was first stored."""
    COPIES = auto()


class Relation(StrEnum):
    """What another id is to a paper. Of two, the later in this list stands."""

    APART = auto()
    """The exact id of a look-alike that was seen beside it, and so is no successor."""
    UNPLACED = auto()
    """Its public id, where an earlier release stored no more, and the paper is yet to be met."""
    FORMER = auto()
    """A public id that it has had."""
    SAME = auto()
    """The exact id of another version."""


class Grant(StrEnum):
    GIVEN = auto()
    CHOSEN = auto()
    WITHDRAWN = auto()


# The names of a paper's marks. Each tag is one, and so is each project's decision.
DECISION = "decision"
DECISION_PREFIX = "decision:"
NOTE = "note"
READ = "read"
TAG_PREFIX = "tag:"

# Those of a project's facts.
NAME = "name"  # with the one that it began with
REMOVED = "removed"
BRIEF = "brief"
SEARCH_PREFIX = "search:"

COPY = "copy"
IS_ABRIDGED = "is_abridged"  # a member of a copy that has no abstract, though its paper has

# Values that stay on this machine. The last three see to things that are done once.
SYNC_FOLDER = "sync folder"
IS_JUST_UPGRADED = "just upgraded"
MISREADS_ARE_SOUGHT = "misreads sought"
KEYS_MAY_CLASH = "keys may clash"


class Fact(NamedTuple):
    topic: Topic
    subject: str
    name: str
    value: Any  # plain JSON, or a `Note`
    changed: int = 0
    """In microseconds since 1970, like every stored time."""

    @property
    def plain_value(self) -> Any:
        if isinstance(self.value, notes.Note):
            return {"words": notes.as_runs(self.value), "seen": self.value.seen}
        return self.value

    @property
    def row(self) -> tuple[str, str, str, int]:
        """As its table holds it."""
        return self.subject, self.name, as_json(self.plain_value), self.changed


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def merged(ours: Fact | None, theirs: Fact, *, drop_repeats: bool = False) -> Fact:
    if ours is None or ours == theirs:
        return theirs
    if isinstance(ours.value, notes.Note):
        note = notes.merged(ours.value, theirs.value, drop_repeats=drop_repeats)
        return ours._replace(value=note, changed=note.changed)
    return max(ours, theirs, key=lambda fact: (_rank(fact), as_json(fact.value)))


def _rank(fact: Fact) -> tuple[int, int]:
    match fact.topic:
        case Topic.IDS:
            return list(Relation).index(fact.value), fact.changed
        case Topic.CITATION_KEYS if fact.value == Grant.GIVEN:
            return -1, -fact.changed  # What counts is when it was first given.
        case Topic.DEFAULT_KEYS:
            return 0, -fact.changed
        case Topic.COPIES:
            return IS_ABRIDGED not in fact.value, fact.changed
    return 0, fact.changed


def now() -> int:
    return time.time_ns() // 1000


def after(*earlier: Fact | None, at: int | None = None) -> int:
    """The time for a change to these, which may come from a machine whose clock runs ahead."""
    return max([at or now(), *(fact.changed + 1 for fact in earlier if fact)])


def same(one: str, other: str) -> Fact:
    return Fact(Topic.IDS, min(one, other), max(one, other), Relation.SAME)


def new_project(name: str, key: str | None = None, changed: int | None = None) -> Fact:
    """Its key is drawn at random, and never changes."""
    changed = now() if changed is None else changed
    return Fact(Topic.PROJECTS, key or os.urandom(6).hex(), NAME, [name, name], changed)


def decision_name(project_key: str) -> str:
    return DECISION if project_key == DEFAULT_PROJECT else DECISION_PREFIX + project_key


def project_key_in(mark_name: str) -> str | None:
    """None unless the mark is a decision."""
    if mark_name == DECISION:
        return DEFAULT_PROJECT
    if mark_name.startswith(DECISION_PREFIX):
        return mark_name.removeprefix(DECISION_PREFIX)
    return None
