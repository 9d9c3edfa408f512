"""Opens the map of the reader's list, and lists the part that is chosen there."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from index.model import Place
from tui.context import Context
from tui.reader.navigator import Navigator

if TYPE_CHECKING:
    from tui.map.route import Route


class Maps:
    def __init__(self, context: Context, navigator: Navigator, on_list: Callable[[], None]) -> None:
        self._context = context
        self._navigator = navigator
        self._on_list = on_list
        self._last: Route | None = None

    def open(self) -> None:
        """Where it was left, if it is of the same list."""
        from tui.map.route import Route  # The reader's start waits for nothing of the map.

        view = self._navigator.listed()
        last = self._last
        if last and last.overview and last.overview.is_of(view):
            self._show(last)
        else:
            self._show(Route(view, self._navigator.list_name()))

    def _show(self, route: "Route") -> None:
        from tui.map.screen import MapScreen

        self._last = route
        self._context.window.open(MapScreen(self._context, route, partial(self._list, route)))

    def _list(self, route: "Route", place: Place) -> None:
        self._navigator.branch_off(place.request, place.paper_id, partial(self._show, route))
        self._on_list()
