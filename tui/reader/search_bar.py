"""The reader's first line: the search box with its history, and how many papers are listed."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.containers import Horizontal

from tui.widgets.cells import cell_len
from tui.widgets.completing_input import Complete, CompletingInput
from tui.widgets.label import Label, RightLabel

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


class SearchBar(Horizontal):
    def __init__(self, box: SearchBox) -> None:
        self._prompt = Label(id="prompt")
        self._box = box
        self._count = RightLabel(id="count")
        super().__init__(self._prompt, box, self._count, id="top")

    def show(self, count: str, widest_count: str, *, is_typing: bool) -> None:
        self._prompt.show("/", accented=is_typing)
        self._box.placeholder = "" if is_typing else "search"
        self._count.styles.width = cell_len(widest_count) + 2  # A new width costs a layout.
        self._count.show(count)
