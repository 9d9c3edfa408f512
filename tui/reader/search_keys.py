"""What keys do while the search box has them."""

from collections.abc import Awaitable, Callable

from textual import events

from tui.context import Context
from tui.keys import edit_line, insert_in_line
from tui.reader.moves import Moves
from tui.reader.navigator import Navigator
from tui.reader.search_bar import LONGEST_QUERY, SearchBox

_ALSO_WHILE_TYPING = ("up", "down", "page_up", "page_down", "palette", "previous_pane")


class SearchKeys:
    def __init__(
        self, context: Context, box: SearchBox, navigator: Navigator, moves: Moves
    ) -> None:
        self._keymap = context.keymap
        self._memory = context.library.memory
        self._box = box
        self._navigator = navigator
        self._moves = moves

    def start(self) -> None:
        self._moves.start_typing()
        self._box.select_all()  # Typing starts afresh; an arrow key goes on with the old search.

    def recall(self) -> None:
        self._moves.start_typing()
        self._box.recall(self._memory.history())
        self._search()

    def paste(self, text: str) -> None:
        self._moves.start_typing()
        insert_in_line(self._box, text[:LONGEST_QUERY])
        self._search()

    async def press(self, event: events.Key, perform: Callable[[str], Awaitable[None]]) -> None:
        action = None if event.is_printable else self._keymap.action(event)
        if event.key in ("enter", "escape"):
            self._finish()
        elif event.key == "tab":
            if not self._box.accept_completion():
                self._finish()
        elif action == "history" or (action == "up" and self._up_recalls()):
            self.recall()
        elif action and action in _ALSO_WHILE_TYPING:
            await perform(action)
        else:
            await edit_line(self._box, event)
        self._search()

    def _up_recalls(self) -> bool:
        has_nothing_typed = not self._box.value or self._box.is_recalling
        return has_nothing_typed and self._moves.is_on_first_result

    def _finish(self) -> None:
        self._memory.remember_query(self._box.value)
        self._moves.go_to_results()

    def _search(self) -> None:
        if self._box.value != self._navigator.request.query:
            self._navigator.search(self._box.value)
