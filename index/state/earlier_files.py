"""Moves `citation-keys.json` and `former-ids.json`, which earlier releases kept, into the marks.

Each gives the same facts every time, so it does no harm to be stopped before a file is put away.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from index.disk.json_file import JsonFile
from index.errors import Problem, cause
from index.model.ids import DEFAULT_KEY, SAFE_KEY, short_hash
from index.state import copies
from index.state.facts import IS_JUST_UPGRADED, Fact, Grant, Relation, Topic
from index.state.storage import rows, schema
from index.state.storage.change import Change
from index.state.store import StateStore

_FORMER_IDS = "former-ids.json"
_KEYS = "citation-keys.json"


def are_left(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in (_FORMER_IDS, _KEYS))


def take_in(store: StateStore) -> None:
    """Raises while the keys are not in, since any that were given meanwhile could be wrong."""
    try:
        _take_in(store, store.folder / _FORMER_IDS, _former_ids, "delete it")
    except Problem as problem:
        store.warn(str(problem))
    _take_in(store, store.folder / _KEYS, _keys, "mend it, or delete it and check your keys")


class _Subjects:
    """What each public id is stored under. One that is unknown gets a name until it is placed."""

    def __init__(self, connection: sqlite3.Connection, changed: int) -> None:
        self.changed = changed
        self.unplaced: list[Fact] = []
        relations = schema.facts_in(connection, Topic.IDS)
        public = (Relation.FORMER, Relation.UNPLACED)
        self._known = {fact.name: fact.subject for fact in relations if fact.value in public}
        self._known |= {id: subject for subject, (id, _) in copies.origins(connection).items()}

    def of(self, id: str) -> str:
        if id not in self._known:
            self._known[id] = short_hash(f"{self.changed} {id}")
            self.unplaced.append(Fact(Topic.IDS, self._known[id], id, Relation.UNPLACED))
        return self._known[id]


def _take_in(
    store: StateStore, path: Path, facts_in: Callable[[Any, _Subjects], Iterator[Fact]], cure: str
) -> None:
    content = JsonFile(path, 1, _checked, cure).read()
    if content is None:
        return

    def edit(change: Change) -> None:
        subjects = _Subjects(change.connection, changed)
        change.merge([*facts_in(content, subjects), *subjects.unplaced])
        change.set_local(IS_JUST_UPGRADED, True)

    try:
        changed = path.stat().st_mtime_ns // 1000
        store.write(edit)
        (path.parent / "backups").mkdir(0o700, exist_ok=True)
        path.replace(path.parent / "backups" / f"before-migration-{changed}-{path.name}")
    except FileNotFoundError:
        pass  # Another process has done it.
    except OSError as error:
        raise Problem(f"{path}: {cause(error)}") from error


def _checked(content: Any) -> Any:
    keys, heirs = dict(content["keys"]), dict(content.get("heirs", {}))
    rows.parse_list([*keys, *heirs, *heirs.values()], rows.parse_paper_id)
    rows.require(all(map(SAFE_KEY.fullmatch, keys.values())))
    return {"keys": keys, "heirs": heirs}


def _former_ids(content: Any, subjects: _Subjects) -> Iterator[Fact]:
    for id, heir in content["heirs"].items():
        yield Fact(Topic.IDS, subjects.of(heir), id, Relation.FORMER)
    for heir, key in content["keys"].items():
        if DEFAULT_KEY.fullmatch(key):
            yield Fact(Topic.DEFAULT_KEYS, subjects.of(heir), key, True)


def _keys(content: Any, subjects: _Subjects) -> Iterator[Fact]:
    """Any may have been edited by hand.

    The times run backwards. So of one paper's keys the first stands, and a key that two papers have
    stays with the second, which was given it because the first had left.
    """
    for place, (id, key) in enumerate(content["keys"].items()):
        changed = max(subjects.changed - place, 0)
        yield Fact(Topic.CITATION_KEYS, subjects.of(id), key, Grant.CHOSEN, changed)
