"""Every paper's marks in memory, read again only as far as they have changed."""

import sqlite3
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, cast

from index.marks import mark_rows
from index.marks.storage import schema
from index.marks.storage.change import Change
from index.marks.storage.rows import DECISION, NOTE, READ, TAG_PREFIX, MarkRow, MarkValue
from index.model import Decision, Marks

NO_MARKS = Marks()
REMEMBERED_CHANGES = 100

NamedValues = tuple[tuple[str, MarkValue], ...]


class AllMarks(NamedTuple):
    """The marks at one revision. Its mappings never change."""

    token: str
    by_id: Mapping[str, Marks]
    """Every paper that has a mark or was read, under each of its ids."""
    aliases: Mapping[str, str]


class _OwnChange(NamedTuple):
    token_before: str
    token_after: str
    owners: set[str]


class MarksCache:
    def __init__(self) -> None:
        self._known: AllMarks | None = None
        self._own_changes: deque[_OwnChange] = deque(maxlen=REMEMBERED_CHANGES)

    def read(self, connection: sqlite3.Connection) -> AllMarks:
        token = schema.revision_of(connection).token
        if self._known is None or self._known.token != token:
            self._known = self._read_again(connection, token)
        return self._known

    def expect(self, change: Change) -> None:
        """Call before the commit. The token of a change that fails never appears in the file."""
        if change.statements:
            own = _OwnChange(change.before.token, change.token, change.papers)
            self._own_changes.append(own)

    def _read_again(self, connection: sqlite3.Connection, token: str) -> AllMarks:
        aliases = mark_rows.read_aliases(connection)
        by_id = self._read_own_changes(connection, token)
        if by_id is None:
            rows = schema.MARKS.read(connection, "ORDER BY paper, field")
            by_id = _marks_by_owner(rows)
        for alias, owner in aliases.items():
            if owner in by_id:
                by_id[alias] = by_id[owner]
            else:
                by_id.pop(alias, None)
        return AllMarks(token, by_id, aliases)

    def _read_own_changes(
        self, connection: sqlite3.Connection, token: str
    ) -> dict[str, Marks] | None:
        """Keeps a key press cheap among many marks. None if anybody else has made a change."""
        if self._known is None:
            return None
        owners = self._owners_changed(since=self._known.token, until=token)
        if owners is None:
            return None
        by_id = dict(self._known.by_id)
        for owner in owners:
            by_id.pop(owner, None)
            rows = mark_rows.rows_of(connection, owner)
            by_id.update(_marks_by_owner(rows.values()))
        return by_id

    def _owners_changed(self, since: str, until: str) -> set[str] | None:
        owners: set[str] = set()
        token = until
        for change in reversed(self._own_changes.copy()):  # Another thread may be adding one.
            if change.token_after == token:
                owners |= change.owners
                token = change.token_before
            if token == since:
                return owners
        return None


def _marks_by_owner(rows: Iterable[MarkRow]) -> dict[str, Marks]:
    named_values: dict[str, NamedValues] = defaultdict(tuple)
    for paper_id, name, value, _ in rows:
        if value:
            named_values[paper_id] += ((name, value),)
    return {owner: _to_marks(pairs) for owner, pairs in named_values.items()}


@lru_cache(maxsize=256)  # Most papers are just skipped or read, and can share one object.
def _to_marks(named_values: NamedValues) -> Marks:
    values = dict(named_values)
    tag_names = [name for name in values if name.startswith(TAG_PREFIX)]
    return Marks(
        decision=cast(Decision | None, values.get(DECISION)),
        note=str(values.get(NOTE, "")),
        tags=tuple(name.removeprefix(TAG_PREFIX) for name in tag_names),
        read=READ in values,
    )
