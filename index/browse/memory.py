"""What the reader remembers from one run to the next. It is kept with the marks.

Only a saved search is worth a complaint when it cannot be written.
"""

from contextlib import suppress
from functools import partial

from index.browse.scopes import scope_from_query, scope_query
from index.errors import Problem
from index.model import DEFAULT_PROJECT, SORTS, Place, Request, Scope
from index.state.background_saver import BackgroundSaver
from index.state.store import MarkStore


class Memory:
    def __init__(self, store: MarkStore, index_name: str) -> None:
        self._store = store
        self._index_name = index_name
        self._place_saver = BackgroundSaver()

    @property
    def _place_key(self) -> str:
        """Each set of `--from` paths has its own place, in each project."""
        key = self._store.project.key
        return f"place:{self._index_name}" + f":{key}" * (key != DEFAULT_PROJECT)

    def last_project_key(self) -> str | None:
        key = self._store.state("project")
        return key if isinstance(key, str) else None

    def remember_project(self) -> None:
        project = self._store.project
        with suppress(Problem):
            self._store.set_state("project", None if project.is_default else project.key)

    def history(self) -> list[str]:
        """Oldest first."""
        return self._store.history()

    def remember_query(self, query: str) -> None:
        with suppress(Problem):
            self._store.remember_query(query)

    def save_search(self, name: str, query: str, scope: Scope) -> None:
        self._store.save_search(name, f"{scope_query(scope)} {query}".strip())

    def forget_search(self, name: str) -> None:
        self._store.forget_search(name)

    def theme(self, configured: str | None) -> str | None:
        """The theme chosen in the reader, unless the config file's has been changed since."""
        state = self._store.state("theme")
        if isinstance(state, dict) and state.get("over") == configured:
            return str(state.get("name"))
        return None

    def remember_theme(self, name: str, configured: str | None) -> None:
        with suppress(Problem):
            self._store.set_state("theme", {"name": name, "over": configured})

    def place(self) -> Place:
        state = self._store.state(self._place_key)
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
        self._place_saver.submit(partial(self._store.set_state, self._place_key, state))

    def finish_saving(self) -> None:
        self._place_saver.finish()
