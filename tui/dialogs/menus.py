"""Asks the user to choose: one of a few things by its key, or one of many by typing its name."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.geometry import Size
from textual.widget import Widget

from index.text.safe import safe_text
from tui.actions import key_name, movement_handlers
from tui.context import Context
from tui.dialogs.dialog import Dialog
from tui.widgets.cells import Line, cell_len, fitted
from tui.widgets.pane import ListPane, Pane
from tui.widgets.text_field import TextField

AROUND_MENU = 4  # rows: the search box, a frame and a text field
PALETTE_ROWS = 14

_KEYS = "j k move · enter chooses · esc cancels"
_MOVES = {
    "up": -1,
    "down": 1,
    "ctrl+p": -1,
    "ctrl+n": 1,
    "tab": 1,
    "pageup": -PALETTE_ROWS,
    "pagedown": PALETTE_ROWS,
}
_LETTER_MOVES = {"j": 1, "k": -1}


class MenuItem(NamedTuple):
    label: str
    act: Callable[[], Awaitable[None] | None]  # once it is chosen, and its menu has closed
    key: str = ""  # chooses it at once
    detail: str = ""
    name: str = ""  # finds it in a palette, as its label does


def numbered(items: Sequence[MenuItem]) -> list[MenuItem]:
    """With digits for keys. Those after the ninth get a blank, to stay in line."""
    return [
        item._replace(key=str(number) if number < 10 else " ")
        for number, item in enumerate(items, start=1)
    ]


class Menu(ListPane):
    active = True
    has_frame = False
    empty = "Nothing has that name."

    def __init__(self, items: Sequence[MenuItem], height: int) -> None:
        super().__init__()
        self.items = items
        self._height = height

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(min(self._height, viewport.height - AROUND_MENU), 1)

    @property
    def length(self) -> int:
        return len(self.items)

    def row_line(self, row: int, width: int) -> Line:
        item = self.items[row]
        ink = self.ink
        line = [Segment(f" {item.key} ", ink.accent)] if item.key else []
        line.append(Segment(f" {safe_text(item.label)}", ink.plain))
        line = fitted(line, width - cell_len(item.detail), ink.plain)
        return [*line, Segment(item.detail, ink.dim)]


class _MenuDialog(Dialog):
    def __init__(self, context: Context, title: str, menu: Menu, *above: Widget) -> None:
        super().__init__(context, title, _KEYS, *above, menu)
        self._menu = menu

    async def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if message.row is None or not self.is_active:
            return
        self._menu.move_to(message.row)
        try:
            await self._pick()
        except Exception as error:
            self.context.report(error)

    async def _pick(self) -> None:
        if self._menu.items:
            self.close()
            if acting := self._menu.items[self._menu.cursor].act():
                await acting


class Choice(_MenuDialog):
    def __init__(self, context: Context, title: str, items: Sequence[MenuItem]) -> None:
        menu = Menu(items, len(items))
        super().__init__(context, title, menu)
        moves = movement_handlers(menu.move, lambda: menu.page)
        self.handlers = {**moves, "back": self.close, "quit": self.close}

    async def press(self, event: events.Key) -> None:
        keys = [item.key for item in self._menu.items]
        if key_name(event) in keys:
            self._menu.move_to(keys.index(key_name(event)))
            await self._pick()
        elif self.context.keymap.action(event) == "open":
            await self._pick()
        else:
            await super().press(event)


class Palette(_MenuDialog):
    def __init__(
        self,
        context: Context,
        title: str,
        items: Sequence[MenuItem],
        hint: str = "type to narrow the list",
        offer: Callable[[str, list[MenuItem]], list[MenuItem]] = lambda typed, found: found,
    ) -> None:
        """`offer` gives the items to show, from what is typed and those that it has found."""
        self._items = items
        self._offer = offer
        self._first_moves = ""  # the keys so far, while all of them are j and k
        self._field = TextField()
        self._field.placeholder = hint
        super().__init__(context, title, Menu(items, min(len(items), PALETTE_ROWS)), self._field)

    def on_mount(self) -> None:
        self.set_focus(self._field)

    async def press(self, event: events.Key) -> None:
        if event.key == "enter":
            await self._pick()
        elif event.key == "escape":
            self.close()
        elif event.key in _MOVES:
            self._menu.move(_MOVES[event.key])
        elif event.key in _LETTER_MOVES and not self._field.value:
            self._first_moves += event.key
            self._menu.move(_LETTER_MOVES[event.key])
        else:
            if len(self._first_moves) == 1 and event.is_printable:  # It was the k of `keep`.
                self._field.paste(self._first_moves)
            self._first_moves = ""
            await self._field.press(event)
            self._narrow()

    def paste(self, text: str) -> None:
        self._field.paste(text)
        self._narrow()

    def _narrow(self) -> None:
        typed = self._field.value.strip()
        self._menu.items = self._offer(typed, self._found(typed)) if typed else self._items
        self._menu.move_to(0)

    def _found(self, typed: str) -> list[MenuItem]:
        """Items whose name starts with what was typed come first."""
        typed = typed.casefold()
        found = []
        for item in self._items:
            text = f"{item.label} {item.name}".casefold()
            if all(word in text for word in typed.split()):
                found.append(item)
        return sorted(found, key=lambda item: not item.name.startswith(typed))
