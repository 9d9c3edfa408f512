"""A line of text that shows, dimly, how it could go on."""

from collections.abc import Callable

from textual.geometry import Size
from textual.reactive import Reactive
from textual.suggester import Suggester
from textual.widgets import Input

Complete = Callable[[str], str | None]
"""Gives the whole line with its end completed."""


class _Completer(Suggester):
    def __init__(self, complete: Complete) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return self._complete(value)


class CompletingInput(Input):
    virtual_size = Reactive(Size(0, 0))  # Textual's own lays out the whole screen at every key.

    def __init__(self, complete: Complete, value: str = "", id: str | None = None) -> None:
        suggester = _Completer(complete)
        super().__init__(value, id=id, compact=True, select_on_focus=False, suggester=suggester)
        self.cursor_blink = False  # Blinking sends bytes for ever.
        self._complete = complete

    def set_text(self, text: str) -> None:
        self.value = text
        self.action_end()

    def accept_completion(self) -> bool:
        """Returns whether there was one."""
        completed = self._complete(self.value)
        if completed:
            self.set_text(completed)
        return bool(completed)
