"""A list of choices, under optional headings that the cursor passes over."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.segment import Segment
from textual.geometry import Size

from index.text.safe import safe_text
from tui.keys import FAR
from tui.widgets.canvas import Line, fitted
from tui.widgets.cells import cell_len
from tui.widgets.list_pane import ListPane

AROUND_MENU = 4  # rows: the search box, a frame and a text field


class MenuItem(NamedTuple):
    label: str
    value: str | None = None  # None for a heading
    key: str = ""  # picks it at once
    detail: str = ""


class Menu(ListPane):
    active = True
    has_frame = False

    def __init__(
        self, items: Sequence[MenuItem], most_rows: int = FAR, *, classes: str | None = None
    ) -> None:
        super().__init__(classes=classes)
        self.items = items
        self._most_rows = min(len(items), most_rows)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(min(self._most_rows, viewport.height - AROUND_MENU), 1)

    @property
    def length(self) -> int:
        return len(self.items)

    @property
    def value(self) -> str | None:
        return self.items[self.cursor].value if self.items else None

    def move_to(self, row: int) -> None:
        """To the nearest choice in the direction of the move."""
        choices = [choice for choice, item in enumerate(self.items) if item.value is not None] or [
            0
        ]
        if row > self.cursor:
            row = min((choice for choice in choices if choice >= row), default=choices[-1])
        else:
            row = max((choice for choice in choices if choice <= row), default=choices[0])
        if row == choices[0]:
            self.top = 0  # So that the heading above it shows.
        super().move_to(row)

    def row_line(self, row: int, width: int) -> Line:
        item = self.items[row]
        ink = self.ink
        line = []
        if item.key:
            line.append(Segment(f" {item.key} ", ink.accent))
        if item.value is None:
            line.append(Segment(safe_text(item.label), ink.bold))
        else:
            line.append(Segment(f" {safe_text(item.label)}", ink.plain))
        line = fitted(line, width - cell_len(item.detail), ink.plain)
        return [*line, Segment(item.detail, ink.dim)]
