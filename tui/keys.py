"""Which key does what, and how a key reaches a screen or a text field.

Textual queues keys per widget, so a burst such as `/word⏎s`, normal over SSH, would act on a
stale focus and stale results. The app therefore hands each key to the screen's `press`, and
waits for that before it looks at the next.
"""

import re
from collections.abc import Callable, Mapping
from typing import Protocol, runtime_checkable

from textual import events
from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Input

from index.text.safe import safe_text
from tui.actions import ACTIONS, Handlers

FAR = 10**9  # lines: further than any list is long

_SHOWN_AS = {
    "escape": "esc",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "pagedown": "pgdn",
    "pageup": "pgup",
}


@runtime_checkable
class TakesKeys(Protocol):
    async def press(self, event: events.Key) -> None: ...

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""


class Keymap:
    def __init__(self, chosen: Mapping[str, tuple[str, ...]]) -> None:
        """A key that the user gave to one action is taken from any other."""
        self._actions: dict[str, str] = {}  # by key
        for name, action in ACTIONS.items():
            if name not in chosen:
                self._actions.update(dict.fromkeys(action.keys, name))
        for name, keys in chosen.items():
            for key in keys:
                self._actions.pop(key, None)  # So that the keys stay in the user's order.
                self._actions[key] = name

    def action(self, event: events.Key) -> str | None:
        return self._actions.get(key_name(event))

    def label(self, action: str, most: int = 1) -> str:
        """The action's first keys as they are shown; empty if it has none."""
        keys = [key for key, name in self._actions.items() if name == action]
        return " ".join(_SHOWN_AS.get(key, key) for key in keys[:most])


def key_name(event: events.Key) -> str:
    """As the table of actions and the config file write it."""
    if event.character and event.is_printable and event.key != "space":
        return event.character
    return event.key


def movement_handlers(move: Callable[[int], None], page: Callable[[], int]) -> Handlers:
    """`move` is given a number of lines, and `page` says how many are in sight."""

    def half_page() -> int:
        return max(page() // 2, 1)

    return {
        "down": lambda: move(1),
        "up": lambda: move(-1),
        "top": lambda: move(-FAR),
        "bottom": lambda: move(FAR),
        "half_down": lambda: move(half_page()),
        "half_up": lambda: move(-half_page()),
        "page_down": lambda: move(page()),
        "page_up": lambda: move(-page()),
    }


async def edit_line(field: Input, event: events.Key) -> None:
    if event.character and event.is_printable:
        insert_in_line(field, event.character)
    else:
        await run_editing_key(field, event)


def insert_in_line(field: Input, text: str) -> None:
    one_line = re.sub(r"\s+", " ", safe_text(text))
    field.replace(one_line, *field.selection)


async def run_editing_key(field: Widget, event: events.Key) -> None:
    if binding := editing_binding(field, event):
        await field.app.run_action(binding.action, field)


def editing_binding(field: Widget, event: events.Key) -> Binding | None:
    """What the focused field itself does with the key, such as deleting a word."""
    key = "backspace" if event.key == "ctrl+h" else event.key  # as old terminals send it
    active = field.screen.active_bindings.get(key)
    return active.binding if active and active.node is field else None
