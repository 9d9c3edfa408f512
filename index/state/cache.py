"""Every paper's marks in memory, read again only as far as they have changed."""

import sqlite3
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, cast

from index.model import DEFAULT_PROJECT, NO_MARKS, Decision, Marks, Project
from index.state import mark_rows, project_rows
from index.state.storage import schema
from index.state.storage.change import Change
from index.state.storage.rows import (
    NOTE,
    READ,
    TAG_PREFIX,
    MarkRow,
    MarkValue,
    Revision,
    decision_name,
)

REMEMBERED_CHANGES = 100

NamedValues = tuple[tuple[str, MarkValue], ...]


class Outlook(NamedTuple):
    """The project that the marks are seen from, and the others that are in use."""

    project: Project
    others: tuple[Project, ...]


class AllMarks(NamedTuple):
    """The marks at one revision. Its mappings never change."""

    revision: Revision
    outlook: Outlook
    aliases: Mapping[str, str]
    by_id: Mapping[str, Marks]
    """Every paper that has a mark or was read, under each of its ids."""
    decisions: Mapping[str, Decision]
    """The project's, oldest first, each under every id of its paper."""


class _OwnChange(NamedTuple):
    token_before: str
    token_after: str
    owners: set[str]


class MarksCache:
    def __init__(self, project_key: str = DEFAULT_PROJECT) -> None:
        self._project_key = project_key
        self._known: AllMarks | None = None
        self._own_changes: deque[_OwnChange] = deque(maxlen=REMEMBERED_CHANGES)

    def read(self, connection: sqlite3.Connection) -> AllMarks:
        revision = schema.revision_of(connection)
        if self._known is None or self._known.revision.token != revision.token:
            self._known = self._read_again(connection, revision)
        return self._known

    def outlook(self, connection: sqlite3.Connection) -> Outlook:
        projects = project_rows.read_all(connection)
        own = project_rows.with_key(projects, self._project_key)
        others = [each for each in projects.values() if each != own and not each.removed]
        return Outlook(own, tuple(others))

    def expect(self, change: Change) -> None:
        """Call before the commit. The token of a change that fails never appears in the file."""
        if change.statements:
            own = _OwnChange(change.before.token, change.token, change.papers)
            self._own_changes.append(own)

    def _read_again(self, connection: sqlite3.Connection, revision: Revision) -> AllMarks:
        nothing = AllMarks(
            revision, self.outlook(connection), mark_rows.read_aliases(connection), {}, {}
        )
        if updated := self._with_own_changes(connection, nothing):
            return updated
        return _with_rows(nothing, (), schema.MARKS.read(connection, "ORDER BY paper, field"))

    def _with_own_changes(self, connection: sqlite3.Connection, now: AllMarks) -> AllMarks | None:
        """Keeps a key press cheap among many marks. None if all must be read."""
        known = self._known
        if known is None or (known.outlook, known.aliases) != (now.outlook, now.aliases):
            return None
        owners = self._owners_changed(since=known.revision.token, until=now.revision.token)
        if owners is None:
            return None
        if not owners:
            return known._replace(revision=now.revision)
        rows = [row for owner in owners for row in mark_rows.rows_of(connection, owner).values()]
        for row in _decision_rows(rows, now.outlook):
            is_new = known.decisions.get(row.paper_id) != row.value
            if is_new and row.changed < known.revision.changed:  # It belongs among earlier ones.
                return None
        return _with_rows(known._replace(revision=now.revision), owners, rows)

    def _owners_changed(self, since: str, until: str) -> set[str] | None:
        """None if anybody else has made a change."""
        owners: set[str] = set()
        token = until
        for change in reversed(self._own_changes.copy()):  # Another thread may be adding one.
            if change.token_after == token:
                owners |= change.owners
                token = change.token_before
            if token == since:
                return owners
        return None


def _with_rows(known: AllMarks, changed: Iterable[str], rows: list[MarkRow]) -> AllMarks:
    """The rows take the place of all that was known of the `changed` owners."""
    aliases_of = defaultdict(list)
    for alias, owner in known.aliases.items():
        aliases_of[owner].append(alias)

    def ids_of(owner: str) -> list[str]:
        return [owner, *aliases_of.get(owner, ())]

    fresh = _marks_by_owner(rows, known.outlook)
    by_id, decisions = dict(known.by_id), dict(known.decisions)
    for owner in changed:
        for id in ids_of(owner):
            if by_id.pop(id, NO_MARKS).decision != fresh.get(owner, NO_MARKS).decision:
                decisions.pop(id, None)
    by_id |= fresh
    for owner in aliases_of.keys() & fresh.keys():
        by_id |= dict.fromkeys(aliases_of[owner], fresh[owner])
    for row in sorted(_decision_rows(rows, known.outlook), key=lambda row: row.changed):
        for id in ids_of(row.paper_id):
            decisions[id] = cast(Decision, row.value)
    return known._replace(by_id=by_id, decisions=decisions)


def _decision_rows(rows: Iterable[MarkRow], outlook: Outlook) -> list[MarkRow]:
    name = decision_name(outlook.project.key)
    return [row for row in rows if row.name == name and row.value]


def _marks_by_owner(rows: Iterable[MarkRow], outlook: Outlook) -> dict[str, Marks]:
    named_values: dict[str, NamedValues] = defaultdict(tuple)
    for paper_id, name, value, _ in rows:
        if value and not isinstance(value, tuple):
            named_values[paper_id] += ((name, value),)
    return {owner: _to_marks(pairs, outlook) for owner, pairs in named_values.items()}


@lru_cache(maxsize=256)  # Most papers are just skipped or read, and can share one object.
def _to_marks(named_values: NamedValues, outlook: Outlook) -> Marks:
    values = dict(named_values)

    def decision_in(project: Project) -> Decision | None:
        return cast(Decision | None, values.get(decision_name(project.key)))

    tag_names = [name for name in values if name.startswith(TAG_PREFIX)]
    elsewhere = [(each.name, made) for each in outlook.others if (made := decision_in(each))]
    return Marks(
        decision=decision_in(outlook.project),
        note=str(values.get(NOTE, "")),
        tags=tuple(name.removeprefix(TAG_PREFIX) for name in tag_names),
        read=READ in values or bool(elsewhere),
        elsewhere=tuple(elsewhere),
    )
