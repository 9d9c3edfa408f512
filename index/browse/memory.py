"""What the reader remembers from one run to the next. It stays on this machine.

None of it is worth a complaint, or a wait, when it cannot be written.
"""

import json
from contextlib import suppress
from functools import partial

from index.browse.scopes import scope_from_query, scope_query
from index.errors import Problem
from index.model import DEFAULT_PROJECT, SORTS, Place, Request
from index.state.background_saver import BackgroundSaver
from index.state.storage.change import Change
from index.state.storage.schema import HISTORY
from index.state.store import StateStore
from index.text.safe import safe_line

HISTORY_LENGTH = 500

_TRIM_HISTORY = """
    DELETE FROM history
    WHERE position NOT IN (SELECT position FROM history ORDER BY position DESC LIMIT ?)
"""


class Memory:
    def __init__(self, store: StateStore, index_name: str) -> None:
        self._store = store
        self._index_name = index_name
        self._place_saver = BackgroundSaver()
        self._history_saver = BackgroundSaver()
        self._unsaved_queries: list[str] = []

    @property
    def _place_key(self) -> str:
        """Each set of `--from` paths has its own place, in each project."""
        key = self._store.snapshot().project.key
        return f"place:{self._index_name}" + f":{key}" * (key != DEFAULT_PROJECT)

    def last_project_key(self) -> str | None:
        key = self._store.local("project")
        return key if isinstance(key, str) else None

    def remember_project(self) -> None:
        project = self._store.snapshot().project
        with suppress(Problem):
            self._store.set_local("project", None if project.is_default else project.key)

    def history(self) -> list[str]:
        """Oldest first."""
        unsaved = list(self._unsaved_queries)
        saved = self._store.read(lambda connection: HISTORY.read(connection, "ORDER BY position"))
        return list(dict.fromkeys(reversed(saved + unsaved)))[:HISTORY_LENGTH][::-1]

    def remember_query(self, query: str) -> None:
        if query := safe_line(query):
            self._unsaved_queries.append(query)
            self._history_saver.submit(self._save_queries)

    def _save_queries(self) -> None:
        due = list(self._unsaved_queries)

        def edit(change: Change) -> None:
            for value in map(json.dumps, due):
                change.run("DELETE FROM history WHERE value = ?", value)
                change.run("INSERT INTO history (value) VALUES (?)", value)
            change.run(_TRIM_HISTORY, HISTORY_LENGTH)

        self._store.write(edit)
        del self._unsaved_queries[: len(due)]

    def theme(self, configured: str | None) -> str | None:
        """The theme chosen in the reader, unless the config file's has been changed since."""
        state = self._store.local("theme")
        if isinstance(state, dict) and state.get("over") == configured:
            return str(state.get("name"))
        return None

    def remember_theme(self, name: str, configured: str | None) -> None:
        with suppress(Problem):
            self._store.set_local("theme", {"name": name, "over": configured})

    def bibliography(self) -> str | None:
        """The path of the one that was last cited in, in this project."""
        path = self._store.local(self._bibliography_key)
        return path if isinstance(path, str) else None

    def remember_bibliography(self, path: str) -> None:
        with suppress(Problem):
            self._store.set_local(self._bibliography_key, path)

    @property
    def _bibliography_key(self) -> str:
        return f"bibliography:{self._store.snapshot().project.key}"

    def place(self) -> Place:
        state = self._store.local(self._place_key)
        try:
            request = Request(
                query=str(state["query"]),
                scope=scope_from_query(str(state["scope"])),
                sort=state["sort"] if state["sort"] in SORTS else None,
                toggled=frozenset(scope_from_query(str(scope)) for scope in state["toggled"]),
            )
            return Place(request, str(state["paper"]) or None)
        except (TypeError, KeyError):
            return Place(Request())

    def remember_place(self, place: Place) -> None:
        """Returns at once. `finish_saving` waits for the disk."""
        request = place.request
        state = {
            "query": request.query,
            "scope": scope_query(request.scope),
            "sort": request.sort,
            "toggled": sorted(map(scope_query, request.toggled)),
            "paper": place.paper_id or "",
        }
        self._place_saver.submit(partial(self._store.set_local, self._place_key, state))

    def finish_saving(self) -> None:
        self._place_saver.finish()
        self._history_saver.finish()
