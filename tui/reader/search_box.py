"""The search field, with completion and the history of earlier searches."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.suggester import Suggester
from textual.widgets import Input

LONGEST_QUERY = 4000

Complete = Callable[[str], str | None]


class _Recalled(NamedTuple):
    position: int  # in the history
    query: str


class _Completer(Suggester):
    def __init__(self, complete: Complete) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return self._complete(value)


class SearchBox(Input):
    def __init__(self, complete: Complete) -> None:
        suggester = _Completer(complete)
        super().__init__(id="query", compact=True, select_on_focus=False, suggester=suggester)
        self.cursor_blink = False  # Blinking sends bytes for ever.
        self._complete = complete
        self._recalled: _Recalled | None = None

    def set_text(self, text: str) -> None:
        self.value = text[:LONGEST_QUERY]
        self.action_end()

    def accept_completion(self) -> bool:
        """Returns whether there was one."""
        completed = self._complete(self.value)
        if completed:
            self.set_text(completed)
        return bool(completed)

    @property
    def is_recalling(self) -> bool:
        """Whether the box holds a search from the history, unedited."""
        return self._recalled is not None and self._recalled.query == self.value

    def recall(self, history: Sequence[str]) -> None:
        """Step back through the history, one search each time."""
        end = len(history)
        if self._recalled and self.is_recalling:
            end = min(self._recalled.position, end)
        for position in reversed(range(end)):
            if history[position] != self.value:
                self.set_text(history[position])
                self._recalled = _Recalled(position, self.value)
                return
