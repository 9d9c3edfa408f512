"""A list of choices, under optional headings that the cursor passes over."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment

from index.text.safe import safe_text
from tui.widgets.canvas import Line, fitted
from tui.widgets.pane import ListPane


class Item(NamedTuple):
    label: str
    value: str | None = None  # None for a heading or a remark
    key: str = ""  # picks it at once
    bar: str = ""
    detail: str = ""


class Menu(ListPane):
    active = True

    def __init__(
        self, title: str, items: Sequence[Item], corner: str = "", classes: str | None = None
    ) -> None:
        super().__init__(classes=classes)
        self._captions = (title, corner)
        self.items = items

    @property
    def length(self) -> int:
        return len(self.items)

    @property
    def value(self) -> str | None:
        return self.items[self.cursor].value if self.items else None

    def captions(self) -> tuple[str, str]:
        return self._captions

    def move_to(self, place: int) -> None:
        choices = [at for at, item in enumerate(self.items) if item.value is not None] or [0]
        ahead, behind = [at for at in choices if at >= place], [at for at in choices if at <= place]
        place = ahead[0] if not behind or (ahead and place > self.cursor) else behind[-1]
        self.top = 0 if place == choices[0] else self.top
        super().move_to(place)

    def row(self, place: int, width: int) -> Line:
        item, ink = self.items[place], self.ink
        key = [Segment(f" {item.key} ", ink.accent)] if item.key else []
        label = Segment(
            " " * (item.value is not None) + safe_text(item.label),
            ink.plain if item.value else ink.bold,
        )
        room = width - cell_len(item.bar + item.detail)
        return [
            *fitted([*key, label], room, ink.plain),
            Segment(item.bar, ink.accent),
            Segment(item.detail, ink.dim),
        ]
