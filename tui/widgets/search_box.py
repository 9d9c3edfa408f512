"""The search field, with completion and the history of earlier searches."""

from collections.abc import Callable, Sequence

from textual.suggester import Suggester
from textual.widgets import Input

LONGEST_QUERY = 4000


class _Completer(Suggester):
    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return self._complete(value)


class SearchBox(Input):
    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__(
            id="query", compact=True, select_on_focus=False, suggester=_Completer(complete)
        )
        self.cursor_blink = False  # Blinking sends bytes for ever.
        self._complete = complete
        self._recalled: tuple[int, str] | None = None

    def set_text(self, text: str) -> None:
        self.value = text[:LONGEST_QUERY]
        self.action_end()

    def accept_completion(self) -> bool:
        if completed := self._complete(self.value):
            self.set_text(completed)
        return bool(completed)

    @property
    def is_recalling(self) -> bool:
        return self._recalled is not None and self._recalled[1] == self.value

    def recall(self, history: Sequence[str]) -> None:
        """Step back through the history, one search each time."""
        start = self._recalled[0] if self._recalled and self.is_recalling else len(history)
        for place in reversed(range(min(start, len(history)))):
            if history[place] != self.value:
                self.set_text(history[place])
                self._recalled = (place, self.value)
                return
