"""The reader's first line: the search box, and how many papers are listed."""

from textual.containers import Horizontal

from tui.reader.search_box import SearchBox
from tui.widgets.label import Label, RightLabel


class TopLine(Horizontal):
    def __init__(self, box: SearchBox) -> None:
        self._prompt = Label(id="prompt")
        self._box = box
        self._count = RightLabel(id="count")
        super().__init__(self._prompt, box, self._count, id="top")

    def show(self, count: str, *, is_typing: bool) -> None:
        self._prompt.show("/", accented=is_typing)
        self._box.placeholder = "" if is_typing else "search"
        width = len(count) + 2
        if is_typing:  # Each new width costs a layout of the screen, so it only grows.
            width = max(width, self._count.size.width)
        self._count.styles.width = width
        self._count.show(count)
