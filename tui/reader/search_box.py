"""The search field, with completion and the history of earlier searches."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.widgets.completing_input import Complete, CompletingInput

LONGEST_QUERY = 4000


class _Recalled(NamedTuple):
    position: int  # in the history
    query: str


class SearchBox(CompletingInput):
    def __init__(self, complete: Complete) -> None:
        super().__init__(complete, id="query")
        self._recalled: _Recalled | None = None

    def set_text(self, text: str) -> None:
        super().set_text(text[:LONGEST_QUERY])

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
