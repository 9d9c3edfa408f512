"""Framed, scrolling panes: one of text, and one with a cursor.

They draw their own frames, because changing Textual's border title repaints the whole widget.
"""

import textwrap
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message

from tui.widgets.canvas import CURSOR, Canvas
from tui.widgets.cells import Line, cell_len, clipped, fitted, line_ranges

MORE = " ↓ more "
AROUND_FOOTNOTE = 5  # cells
WHEEL_LINES = 3
ROOM_FOR_TITLE = 12  # With less, the corner gives way.


class Captions(NamedTuple):
    title: str
    corner: str = ""  # at the right end of the top edge


@lru_cache(maxsize=4)
def _wrapped(footnote: str, width: int) -> list[str]:
    lines = [footnote[line.start : line.stop] for line in line_ranges(footnote, max(width, 2))]
    return lines if len(lines) == 1 else [lines[0], clipped(" ".join(lines[1:]), width)]


class Pane(Canvas):
    """Subclasses give all their `lines`, or else their `length` and the `rows` in sight."""

    @dataclass
    class Clicked(Message):
        pane: "Pane"
        row: int | None  # None for the frame, or the space below the rows
        is_double: bool

    active = False  # whether it has the keys
    top = 0  # the first row in sight
    has_frame = True  # or else it stands in a dialog's
    heading = Captions("")
    footnote = ""  # on the bottom edge, and on the row above if it is long
    empty = ""  # what to say, and what to do next, when there are no rows

    def lines(self) -> list[Line]:
        raise NotImplementedError

    @property
    def length(self) -> int:
        return len(self.lines())

    def rows(self, span: range, width: int) -> list[Line]:
        return self.lines()[span.start : span.stop]

    def captions(self) -> Captions:
        return self.heading

    @property
    def page(self) -> int:
        """How many rows are in sight."""
        edges = 1 + max(len(self._footnote_lines()), 1) if self.has_frame else 0
        return max(self.size.height - edges, 1)

    def set_active(self, active: bool) -> None:
        if active != self.active:
            self.active = active
            self.repaint()

    def move(self, lines: int) -> None:
        self.scroll_lines(lines)

    def scroll_lines(self, lines: int) -> None:
        self.top = self._within_reach(self.top + lines)
        self.repaint()

    def draw(self, width: int, height: int) -> list[Line]:
        inside = width - 2 * self.has_frame
        edge = self.ink.colour if self.active else self.ink.dim
        self.top = self._within_reach(self.top)
        length = self.length
        end = min(self.top + self.page, length)
        rows = self.rows(range(self.top, end), inside) if length else self._empty_rows(inside)
        if not self.has_frame:
            return rows

        side = Segment("│", edge)
        plain = self.ink.plain
        rows += [[]] * (self.page - len(rows))
        aside = self.ink.dim + Style(italic=True)
        *first_of_footnote, footnote = self._footnote_lines() or [""]
        rows += [[Segment(f" {text}", aside)] for text in first_of_footnote]
        lines = [self._top_edge(inside, edge)]
        lines += [[side, *fitted(row, inside, plain), side] for row in rows]
        footnote = footnote and f" {footnote} "
        room = inside - 1 - cell_len(footnote)
        more = MORE if end < length and room >= len(MORE) else ""
        bottom = [Segment("╰", edge), Segment(footnote, aside)]
        bottom += [Segment("─" * (room - len(more)), edge), Segment(more, self.ink.dim)]
        return [*lines, [*bottom, Segment("─╯", edge)]]

    def on_click(self, event: events.Click) -> None:
        place = event.y - self.has_frame
        row = self.top + place
        is_on_a_row = 0 <= place < self.page and row < self.length
        self.post_message(self.Clicked(self, row if is_on_a_row else None, event.chain > 1))

    def on_mouse_scroll_down(self) -> None:
        self.scroll_lines(WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_lines(-WHEEL_LINES)

    def _footnote_lines(self) -> list[str]:
        return _wrapped(self.footnote, self.size.width - AROUND_FOOTNOTE) if self.footnote else []

    def _within_reach(self, top: int) -> int:
        return max(0, min(top, self.length - self.page))

    def _empty_rows(self, width: int) -> list[Line]:
        rows = []
        for paragraph in self.empty.split("\n"):
            for text in textwrap.wrap(paragraph, max(width - 2, 1)) or [""]:
                rows.append([Segment(f" {text}", self.ink.dim)])
        return rows

    def _top_edge(self, inside: int, edge: Style) -> Line:
        ink = self.ink
        title, corner = self.captions()
        fits = cell_len(corner) + ROOM_FOR_TITLE < inside
        corner = f" {corner} " if corner and fits else ""
        room = inside - cell_len(corner)
        if title:
            title = f" {clipped(title, room - 4)} "
        return [
            Segment("╭", edge),
            Segment(title, ink.bold + ink.accent if self.active else ink.plain),
            Segment("─" * (room - cell_len(title) - 1), edge),
            Segment(corner, ink.dim),
            Segment("─╮", edge),
        ]


class ListPane(Pane):
    """It holds no rows. Subclasses give `length`, and a `row_line` for each that is in sight."""

    cursor = 0
    _has_moved = True  # since it was drawn. Until it moves, the wheel may scroll it out of sight.
    _drawn_height = 0

    def row_line(self, row: int, width: int) -> Line:
        raise NotImplementedError

    def left_of(self, row: int) -> Segment:
        """The cell where the cursor would be."""
        return Segment(" ", self.ink.plain)

    def move(self, lines: int) -> None:
        self.move_to(self.cursor + lines)

    def move_to(self, row: int) -> None:
        self.cursor = max(0, min(row, self.length - 1))
        self._has_moved = True
        self.repaint()

    def draw(self, width: int, height: int) -> list[Line]:
        must_show_cursor = self._has_moved or height != self._drawn_height
        is_in_sight = self.top <= self.cursor < self.top + self.page
        if must_show_cursor and not is_in_sight:
            # Jump by half a page, so that most moves repaint two rows and not all of them.
            self.top = self.cursor - self.page // 2
        self._has_moved = False
        self._drawn_height = height
        return super().draw(width, height)

    def rows(self, span: range, width: int) -> list[Line]:
        return [self._with_cursor(row, width) for row in span]

    def _with_cursor(self, row: int, width: int) -> Line:
        line = self.row_line(row, width - 2)
        if row != self.cursor:
            return [self.left_of(row), *line]
        if not self.active:
            return [Segment(CURSOR, self.ink.colour), *line]
        text = "".join(segment.text for segment in fitted(line, width - 1, self.ink.plain))
        return [Segment(CURSOR + text, self.ink.cursor)]
