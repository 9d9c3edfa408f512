"""The reader's first line: the search box, and how many papers are listed."""

from textual.containers import Horizontal

from tui.reader.search_box import SearchBox
from tui.widgets.cells import cell_len
from tui.widgets.label import Label, RightLabel


class TopLine(Horizontal):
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
