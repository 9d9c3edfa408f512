"""Small questions over the reader: choose one, type a line."""

from collections.abc import Callable, Sequence
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Static

from index.text.safe import safe_line, safe_text
from tui.screens.keyed import KeyedScreen, key_name
from tui.widgets.menu import Item, Menu
from tui.widgets.pane import Pane

Then = Callable[[str], Any]


class Dialog(KeyedScreen):
    def close(self) -> None:
        if self.is_current and self.app.screen is self:
            self.app.pop_screen()

    async def answer(self, then: Then, value: str) -> None:
        self.close()
        await self.attempt(lambda: then(value))

    def do_back(self) -> None:
        self.close()

    do_quit = do_back


def box(title: str, keys: str, *children: Widget) -> Vertical:
    frame = Vertical(*children, classes="box")
    frame.border_title, frame.border_subtitle = Content(safe_line(title)), Content(keys)
    return frame


class Choice(Dialog):
    def __init__(self, title: str, items: Sequence[Item], then: Then) -> None:
        super().__init__()
        self._then = then
        self._menu = Menu(title, items, "esc cancels", classes="box")
        self._menu.styles.height = len(items) + 2

    def compose(self) -> ComposeResult:
        yield self._menu

    @property
    def pane(self) -> Pane:
        return self._menu

    async def press(self, event: events.Key) -> None:
        if picked := next(
            (item.value for item in self._menu.items if item.key == key_name(event)), None
        ):
            await self.answer(self._then, picked)
        else:
            await super().press(event)

    async def do_open(self) -> None:
        if self._menu.value is not None:
            await self.answer(self._then, self._menu.value)

    async def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if message.row is not None and self.app.screen is self:
            self._menu.move_to(message.row)
            await self.do_open()


class Prompt(Dialog):
    def __init__(
        self, title: str, explanation: str, value: str, then: Then, *, selected: bool = False
    ) -> None:
        """Typing replaces a `selected` value, and adds to any other."""
        super().__init__()
        self._title, self._explanation, self._then, self._selected = (
            title,
            explanation,
            then,
            selected,
        )
        self._field = Input(safe_text(value), compact=True, select_on_focus=False)
        self._field.cursor_blink = False

    def compose(self) -> ComposeResult:
        explanation = Static(Content(safe_text(self._explanation)), classes="explanation")
        yield box(self._title, "enter confirms · esc cancels", explanation, self._field)

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self._field.action_end()
        if self._selected:
            self._field.select_all()

    async def press(self, event: events.Key) -> None:
        if event.key == "enter":
            await self.answer(self._then, self._field.value.strip())
        elif event.key == "escape":
            self.close()
        else:
            await self.edit(self._field, event)

    async def paste(self, text: str) -> None:
        self.insert(self._field, text)
