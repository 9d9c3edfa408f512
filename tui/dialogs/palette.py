"""Choosing from a long list by typing part of a name: the commands, and the themes."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from textual import events
from textual.app import ComposeResult
from textual.widgets import Input

from tui.actions import FIRST_ACTIONS, Action, Section
from tui.context import Context
from tui.dialogs.dialog import MENU_KEYS, Dialog, framed
from tui.keys import edit_line, insert_in_line
from tui.widgets.menu import Menu, MenuItem
from tui.widgets.pane import Pane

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
_LETTER_MOVES = {"j": 1, "k": -1}

Perform = Callable[[str], Awaitable[None]]


def show_commands(context: Context, actions: Mapping[str, Action], perform: Perform) -> None:
    items = []
    for name, action in sorted(actions.items(), key=lambda pair: pair[0] not in FIRST_ACTIONS):
        if action.section is not Section.MOVE and name != "palette":
            items.append(MenuItem(action.help, name, detail=context.keymap.label(name, most=2)))
    context.window.open(Palette(context, "Commands", items, perform))


def show_themes(context: Context) -> None:
    async def choose(name: str) -> None:
        context.window.choose_theme(name)

    in_use, *others = context.window.theme_names()
    items = [MenuItem(in_use, in_use, detail="in use")]
    items += [MenuItem(name, name) for name in others]
    context.window.open(Palette(context, "Theme", items, choose))


class Palette(Dialog):
    def __init__(
        self,
        context: Context,
        title: str,
        items: Sequence[MenuItem],
        then: Perform,
        hint: str = "type to narrow the list",
    ) -> None:
        super().__init__(context)
        self._items = items
        self._then = then
        self._title = title
        self._first_moves = ""  # the keys so far, while all of them are j and k
        self._menu = Menu(items, MOST_ROWS)
        self._menu.empty = "Nothing has that name."
        self._field = Input(placeholder=hint, compact=True)
        self._field.cursor_blink = False

    def compose(self) -> ComposeResult:
        yield framed(self._title, MENU_KEYS, self._field, self._menu)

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
                insert_in_line(self._field, self._first_moves)
            self._first_moves = ""
            await edit_line(self._field, event)
            self._narrow()

    def paste(self, text: str) -> None:
        insert_in_line(self._field, text)
        self._narrow()

    async def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if message.row is None or not self.is_active:
            return
        self._menu.move_to(message.row)
        try:
            await self._pick()
        except Exception as error:
            self.context.window.report(error)

    async def _pick(self) -> None:
        value = self._menu.value
        if value is not None:
            self.close()
            await self._then(value)

    def _narrow(self) -> None:
        self._menu.items = self.matching(self._field.value.strip())
        self._menu.move_to(0)

    def matching(self, typed: str) -> list[MenuItem]:
        """Items whose own name starts with what was typed come first."""
        typed = typed.casefold()
        first: list[MenuItem] = []
        later: list[MenuItem] = []
        for item in self._items:
            text = f"{item.label} {item.value}".casefold()
            if all(word in text for word in typed.split()):
                group = first if str(item.value).startswith(typed) else later
                group.append(item)
        return first + later
