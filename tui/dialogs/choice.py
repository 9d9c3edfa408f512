"""Asks the user to choose one of a few things."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult

from tui.context import Context
from tui.dialogs.dialog import Dialog
from tui.keys import key_name, movement_handlers
from tui.widgets.menu import Menu, MenuItem
from tui.widgets.pane import Pane

AROUND_TITLE = 24  # cells of the top edge
AROUND_ITEM = 8  # cells for the frame, the cursor and the key


def choose(
    context: Context, title: str, items: Sequence[MenuItem], then: Callable[[str], None]
) -> None:
    menu = Menu(title, items, "esc cancels", classes="box")
    menu.styles.height = len(items) + 2  # with the frame
    widths = [cell_len(f"{item.label}  {item.detail}") for item in items]
    menu.styles.width = max(cell_len(title) + AROUND_TITLE, max(widths, default=0) + AROUND_ITEM)
    context.window.open(Choice(context, menu, then))


def digit_key(number: int) -> str:
    """For an item's place, from 1. Those after the ninth get a blank, to stay in line."""
    return str(number) if number < 10 else " "


class Choice(Dialog):
    def __init__(self, context: Context, menu: Menu, then: Callable[[str], None]) -> None:
        super().__init__(context)
        self._menu = menu
        self._then = then
        self.handlers = {**movement_handlers(menu.move, lambda: menu.page), "open": self._pick}

    def compose(self) -> ComposeResult:
        yield self._menu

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
