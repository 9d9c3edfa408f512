"""A framed, scrolling pane. It draws its own frame, as changing Textual's border title repaints the whole widget."""

import textwrap

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.widgets.canvas import Canvas, Line, clipped, fitted

WHEEL_LINES = 3


class _LeftEdge(Widget):
    """Repeats its pane's first column. Textual repaints a line from a widget's left end, so with this in between, a
    change of text no longer sends the frame again."""

    ALLOW_SELECT = False

    def render_line(self, y: int) -> Strip:
        assert isinstance(self.parent, Pane)
        return self.parent.render_line(y).crop(0, 1)


class Pane(Canvas):
    """Subclasses give `length`, `rows` and the frame's captions."""

    class Clicked(Message):
        def __init__(self, pane: "Pane", row: int | None, double: bool) -> None:
            super().__init__()
            self.pane, self.row, self.double = pane, row, double

    active = False
    top = 0
    empty = ""  # what to say, and what to do next, when there are no rows

    def compose(self) -> ComposeResult:
        yield _LeftEdge(classes="edge")

    def cells_changed(self, regions: list[Region]) -> None:
        super().cells_changed(regions)
        cells = [Region(0, region.y, 1, 1) for region in regions if region.x == 0]
        for edge in self.children if cells or not regions else ():
            edge.refresh(*cells)

    @property
    def length(self) -> int:
        raise NotImplementedError

    def rows(self, span: range, width: int) -> list[Line]:
        raise NotImplementedError

    def captions(self) -> tuple[str, str]:
        """The title, and what stands at the right end of the top edge."""
        raise NotImplementedError

    @property
    def page(self) -> int:
        return max(self.size.height - 2, 1)

    def move(self, lines: int) -> bool:
        """Returns whether anything moved."""
        return self.scroll_lines(lines)

    def scroll_lines(self, lines: int) -> bool:
        before, self.top = self.top, max(0, min(self.top + lines, self.length - self.page))
        self.repaint()
        return self.top != before

    def draw(self, width: int, height: int) -> list[Line]:
        ink, inside, length = self.ink, width - 2, self.length
        edge = ink.accent if self.active else ink.dim
        self.top = max(0, min(self.top, length - self.page))
        rows = self.rows(range(self.top, min(self.top + self.page, length)), inside)
        if not length:
            lines = [
                line
                for text in self.empty.split("\n")
                for line in textwrap.wrap(text, max(inside - 2, 1)) or [""]
            ]
            rows = [[Segment(f" {line}", ink.dim)] for line in lines]
        rows = (rows + [[]] * self.page)[: self.page]

        title, corner = self.captions()
        corner = f" {corner} " if corner and cell_len(corner) + 12 < inside else ""
        title = f" {clipped(title, inside - cell_len(corner) - 4)} " if title else ""
        rule = "─" * (inside - cell_len(title) - cell_len(corner) - 1)
        more = " ↓ more " if self.top + self.page < length else ""
        heading = Segment(title, ink.bold + ink.accent if self.active else ink.plain)
        side = Segment("│", edge)
        return [
            [
                Segment("╭", edge),
                heading,
                Segment(rule, edge),
                Segment(corner, ink.dim),
                Segment("─╮", edge),
            ],
            *([side, *fitted(row, inside, ink.plain), side] for row in rows),
            [Segment(f"╰{'─' * (inside - len(more) - 1)}{more}─╯", edge)],
        ]

    def on_click(self, event: events.Click) -> None:
        row = self.top + event.y - 1
        self.post_message(
            self.Clicked(
                self,
                row if 0 < event.y <= self.page and row < self.length else None,
                event.chain > 1,
            )
        )

    def on_mouse_scroll_down(self) -> None:
        self.scroll_lines(WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_lines(-WHEEL_LINES)


class ListPane(Pane):
    """A pane with a cursor. It holds no rows: they are drawn when they are in sight."""

    cursor = 0
    _cursor_shown: tuple[int, int] | None = None

    def row(self, place: int, width: int) -> Line:
        raise NotImplementedError

    def move(self, lines: int) -> bool:
        before = self.cursor
        self.move_to(self.cursor + lines)
        return self.cursor != before

    def move_to(self, place: int) -> None:
        self.cursor = max(0, min(place, self.length - 1))
        self._cursor_shown = None
        self.repaint()

    def draw(self, width: int, height: int) -> list[Line]:
        if self._cursor_shown != (self.cursor, height):
            self._cursor_shown = (self.cursor, height)
            # Jump by half a page, so that most moves repaint two rows and not all of them.
            if not self.top <= self.cursor < self.top + self.page:
                self.top = self.cursor - self.page // 2
        return super().draw(width, height)

    def rows(self, span: range, width: int) -> list[Line]:
        ink, lines = self.ink, []
        for place in span:
            line = self.row(place, width - 2)
            if place != self.cursor:
                lines.append([Segment(" ", ink.plain), *line])
            elif self.active:
                text = "".join(segment.text for segment in fitted(line, width - 1, ink.plain))
                lines.append([Segment(f"▸{text}", ink.accent + Style(reverse=True))])
            else:
                lines.append([Segment("▸", ink.accent), *line])
        return lines
