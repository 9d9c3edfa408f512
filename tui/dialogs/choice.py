"""Asks the user to choose one of a few things."""

from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult

from tui.context import Context
from tui.dialogs.dialog import MENU_KEYS, Dialog, framed
from tui.keys import key_name, movement_handlers
from tui.widgets.menu import Menu, MenuItem
from tui.widgets.pane import Pane


def choose(
    context: Context, title: str, items: Sequence[MenuItem], then: Callable[[str], None]
) -> None:
    context.window.open(Choice(context, title, items, then))


def digit_key(number: int) -> str:
    """For an item's place, from 1. Those after the ninth get a blank, to stay in line."""
    return str(number) if number < 10 else " "


class Choice(Dialog):
    def __init__(
        self, context: Context, title: str, items: Sequence[MenuItem], then: Callable[[str], None]
    ) -> None:
        super().__init__(context)
        self._title = title
        self._menu = menu = Menu(items)
        self._then = then
        self.handlers = {**movement_handlers(menu.move, lambda: menu.page), "open": self._pick}

    def compose(self) -> ComposeResult:
        yield framed(self._title, MENU_KEYS, self._menu)

    async def press(self, event: events.Key) -> None:
        for row, item in enumerate(self._menu.items):
            if item.key == key_name(event):
                self._menu.move_to(row)
                self._pick()
                return
        await super().press(event)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if message.row is None or not self.is_active:
            return
        self._menu.move_to(message.row)
        try:
            self._pick()
        except Exception as error:
            self.context.window.report(error)

    def _pick(self) -> None:
        value = self._menu.value
        if value is not None:
            self.close()
            self._then(value)
