"""A line to type in. It shows, dimly, how it could go on, and is handed its keys by its screen."""

import re
from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import Reactive
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Input

from index.text.safe import safe_text

Complete = Callable[[str], str | None]
"""Gives the whole line with its end completed."""


class _Completer(Suggester):
    def __init__(self, complete: Complete) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return self._complete(value)


class TextField(Input):
    virtual_size = Reactive(Size(0, 0))  # Textual's own lays out the whole screen at every key.

    def __init__(self, value: str = "", complete: Complete | None = None) -> None:
        suggester = _Completer(complete) if complete else None
        super().__init__(value, compact=True, select_on_focus=False, suggester=suggester)
        self.cursor_blink = False  # Blinking sends bytes for ever.
        self._complete = complete

    async def press(self, event: events.Key) -> None:
        if event.character and event.is_printable:
            self.paste(event.character)
        else:
            await run_editing_key(self, event)

    def paste(self, text: str) -> None:
        one_line = re.sub(r"\s+", " ", safe_text(text))
        self.replace(one_line, *self.selection)

    def set_text(self, text: str) -> None:
        self.value = text
        self.action_end()

    def accept_completion(self) -> bool:
        """Returns whether there was one."""
        completed = self._complete(self.value) if self._complete else None
        if completed:
            self.set_text(completed)
        return bool(completed)


async def run_editing_key(field: Widget, event: events.Key) -> None:
    if binding := editing_binding(field, event):
        await field.app.run_action(binding.action, field)


def editing_binding(field: Widget, event: events.Key) -> Binding | None:
    """What the focused field itself does with the key, such as deleting a word."""
    key = "backspace" if event.key == "ctrl+h" else event.key  # as old terminals send it
    active = field.screen.active_bindings.get(key)
    return active.binding if active and active.node is field else None
