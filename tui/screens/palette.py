"""Choosing from a long list by typing part of a name: the commands, and the themes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input

from index.errors import Problem
from tui.actions import ACTIONS, MOVE
from tui.screens.dialogs import Choice, Then
from tui.screens.keyed import KeyedScreen
from tui.widgets.menu import Item

if TYPE_CHECKING:
    from tui.app import PaperpaneApp

MOST_ROWS = 14

_MOVES = {
    "up": -1,
    "down": 1,
    "ctrl+p": -1,
    "ctrl+n": 1,
    "tab": 1,
    "pageup": -MOST_ROWS,
    "pagedown": MOST_ROWS,
}


class Palette(Choice):
    def __init__(self, title: str, items: Sequence[Item], then: Then) -> None:
        super().__init__(title, items, then)
        self._items = items
        self._menu.styles.height = "1fr"
        self._menu.empty = "Nothing has that name."
        self._field = Input(placeholder="type to narrow the list", compact=True)
        self._field.cursor_blink = False

    def compose(self) -> ComposeResult:
        frame = Vertical(self._field, self._menu, classes="palette")
        frame.styles.height = min(len(self._items), MOST_ROWS) + 3
        yield frame

    def on_mount(self) -> None:
        self.set_focus(self._field)

    async def press(self, event: events.Key) -> None:
        if event.key == "enter":
            await self.do_open()
        elif event.key == "escape":
            self.close()
        elif event.key in _MOVES:
            self.move(_MOVES[event.key])
        else:
            await self.edit(self._field, event)
            self._narrow()

    async def paste(self, text: str) -> None:
        self.insert(self._field, text)
        self._narrow()

    def _narrow(self) -> None:
        typed = self._field.value.casefold().strip()
        found = [
            i
            for i in self._items
            if all(word in f"{i.label} {i.value}".casefold() for word in typed.split())
        ]
        self._menu.items = sorted(found, key=lambda item: not str(item.value).startswith(typed))
        self._menu.move_to(0)


def command_palette(screen: KeyedScreen) -> Palette:
    items = [
        Item(action.help, name, detail=screen.reader.keymap.label(name, 2))
        for name, action in ACTIONS.items()
        if action.group != MOVE and name != "palette" and screen.handler(name)
    ]
    return Palette("Commands", items, screen.perform)


def theme_palette(app: "PaperpaneApp") -> Palette:
    if app.no_color:
        raise Problem("Themes are off while NO_COLOR is set")
    names = sorted(app.available_themes, key=lambda name: (name != app.theme, name))
    return Palette(
        "Theme",
        [Item(name, name, detail="in use" * (name == app.theme)) for name in names],
        app.choose_theme,
    )
