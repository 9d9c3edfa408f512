"""The reader's first line: the search box, with its keys and its history, and the count."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from textual import events
from textual.containers import Horizontal

from index.model import Sort
from tui.context import Context
from tui.reader.navigator import Navigator
from tui.reader.panes import NARROW, Panes
from tui.widgets.cells import cell_len, clipped
from tui.widgets.status_line import Label, RightLabel
from tui.widgets.text_field import TextField

if TYPE_CHECKING:
    from index.library import View

LONGEST_QUERY = 4000
LONGEST_PROJECT_NAME = 20

_ALSO_WHILE_TYPING = ("up", "down", "page_up", "page_down", "palette", "previous_pane")


class SearchBar(Horizontal):
    def __init__(self, context: Context, navigator: Navigator, panes: Panes) -> None:
        self._library = context.library
        self._keymap = context.keymap
        self._navigator = navigator
        self._panes = panes
        self._recalled: str | None = None  # from the history; the box may have been edited since
        self._earlier: list[str] = []  # the history before it
        self._prompt = Label(id="prompt")
        self.box = TextField(complete=self._completion)
        self._count = RightLabel(id="count")
        super().__init__(self._prompt, self.box, self._count, id="top")

    def show_query(self, query: str) -> None:
        if query != self.box.value:
            self.box.set_text(query[:LONGEST_QUERY])

    def show_state(self) -> None:
        is_typing = self._panes.is_typing
        self._prompt.show("/", accented=is_typing)
        self.box.placeholder = "" if is_typing else "search"
        widest = ""  # that any search in this library can have, since a new width costs a layout
        if view := self._navigator.view:
            listed = len(view.listing)
            self._count.show(self._count_of(view, listed, view.listing.sort))
            widest = self._count_of(view, max(listed, view.library_size), "source")
        self._count.styles.width = cell_len(widest) + 2

    def _count_of(self, view: "View", listed: int, sort: Sort) -> str:
        parts = [f"{listed:,} of {view.library_size:,}"]
        if not view.project.is_default:
            parts.insert(0, clipped(view.project.name, LONGEST_PROJECT_NAME))
        if self.app.size.width >= NARROW:
            orders = {"source": "source order", "oldest": "oldest first"}
            parts.append(orders.get(sort, f"by {sort}"))
        return " · ".join(parts)

    def on_descendant_focus(self) -> None:
        if self._panes.is_typing:  # The box was clicked.
            self._take_keys()

    def start(self) -> None:
        self._take_keys()
        self.box.select_all()  # Typing starts afresh; an arrow key goes on with the old search.

    def recall(self) -> None:
        """Step back through the history, one search each time."""
        self._take_keys()
        if self.box.value != self._recalled:
            self._earlier = list(self._library.memory.history())
        while self._earlier:
            query = self._earlier.pop()
            if query != self.box.value:
                self.show_query(query)
                self._recalled = self.box.value
                break
        self._search()

    def paste(self, text: str) -> None:
        self._take_keys()
        self.box.paste(text[:LONGEST_QUERY])
        self._search()

    async def press(self, event: events.Key, perform: Callable[[str], Awaitable[None]]) -> None:
        action = None if event.is_printable else self._keymap.action(event)
        if event.key in ("enter", "escape"):
            self._finish()
        elif event.key == "tab":
            if not self.box.accept_completion():
                self._finish()
        elif action == "history" or (action == "up" and self._up_recalls()):
            self.recall()
        elif action and action in _ALSO_WHILE_TYPING:
            await perform(action)
        else:
            await self.box.press(event)
        self._search()

    def _completion(self, query: str) -> str | None:
        return self._library.complete(query) if self._navigator.view else None

    def _up_recalls(self) -> bool:
        has_nothing_typed = self.box.value in ("", self._recalled)
        return has_nothing_typed and self._panes.results.cursor == 0

    def _take_keys(self) -> None:
        """Up and down go on moving through the results meanwhile."""
        self._panes.go_to(self._panes.results, focus=self.box)

    def _finish(self) -> None:
        self._library.memory.remember_query(self.box.value)
        self._panes.go_to(self._panes.results)

    def _search(self) -> None:
        if self.box.value != self._navigator.request.query:
            self._navigator.search(self.box.value)
