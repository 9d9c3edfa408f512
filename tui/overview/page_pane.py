"""Draws one page of the map, and keeps a cursor on the rows that lead somewhere."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment

from index.text.safe import safe_line
from tui.labels import counted
from tui.overview.rows import Choice, CountRow, Heading, NoteRow, PaperRow, Remark, Row, rows_of
from tui.widgets.canvas import Line, clipped, fitted, width_of
from tui.widgets.menu import Menu, MenuItem
from tui.widgets.pane import Captions

if TYPE_CHECKING:
    from index.library import Overview, Page, Region

READING = "Reading the abstracts…"
NAME_WIDTH = 32  # at least, unless the pane is narrow
SIZE_WIDTH = 7
SEEN_WIDTH = 6
TREND_WIDTH = 9
NOTE_WIDTH = 31
SHORTEST_BAR = 4
LONGEST_BAR = 20
NARROW = 56  # Below this width only names and sizes show.


class PagePane(Menu):
    empty = READING

    def __init__(self, title: str, *, is_preview: bool = False) -> None:
        super().__init__(title, (), "", classes="map")
        self.active = not is_preview
        self._title = title
        self._overview: Overview | None = None
        self._page: Page | None = None
        self._rows: Sequence[Row] = ()
        self._has_trends = False
        self._longest_name = 0

    @property
    def choice(self) -> Choice | None:
        row = self._rows[self.cursor] if self._rows else None
        return row if isinstance(row, Choice) else None

    def show(self, title: str, overview: "Overview", page: "Page") -> None:
        self._title = title
        self._overview = overview
        self._page = page
        self._rows = rows_of(page, overview)
        regions = [row.region for row in self._rows if isinstance(row, CountRow)]
        self._has_trends = any(region.trend for region in regions)
        self._longest_name = max((cell_len(region.name) for region in regions), default=0)
        self.items = [MenuItem("", "" if isinstance(row, Choice) else None) for row in self._rows]
        self.cursor = 0
        self.move_to(0)

    def extend(self, page: "Page") -> None:
        """To a page that has more rows. The cursor stays on its own."""
        assert self._overview
        choice = self.choice
        top = self.top
        self.show(self._title, self._overview, page)
        if choice in self._rows:
            self.move_to(self._rows.index(choice))
        self.scroll_lines(top - self.top)

    def say(self, title: str, message: str) -> None:
        """In place of a page."""
        self._title = title
        self._page = None
        self._rows = self.items = ()
        self.empty = message
        self.move_to(0)

    def move_by_section(self, step: int) -> None:
        is_choice = [isinstance(row, Choice) for row in self._rows]
        starts = [row for row in range(1, self.length) if is_choice[row] and not is_choice[row - 1]]
        if starts:
            current = sum(start <= self.cursor for start in starts) - 1
            self.move_to(starts[(current + step) % len(starts)])

    def captions(self) -> Captions:
        title = safe_line(self._title)
        if self._page is None or self._overview is None:
            return Captions(title)
        region = self._page.region
        read, kept = self._overview.seen(region)
        seen = f" · {read:,} read · {kept:,} kept" if read else ""
        return Captions(title, counted(len(region)) + seen)

    def rows(self, span: range, width: int) -> list[Line]:
        if self.active:
            return super().rows(span, width)
        return [[self.left_of(row), *self.row_line(row, width - 2)] for row in span]

    def row_line(self, row: int, width: int) -> Line:
        ink = self.ink
        match self._rows[row]:
            case Heading(text, has_columns, has_trends):
                columns = self._headings(has_trends, width) if has_columns else []
                return self._spread(Segment(text, ink.bold), columns, width)
            case Remark(text):
                return [Segment(text, ink.plain)]
            case CountRow(region, bar):
                return self._spread(self._label(region), self._figures(region, bar, width), width)
            case NoteRow(region, note):
                figures = [Segment(f" {len(region):,}".rjust(SIZE_WIDTH), ink.plain)]
                if width >= NARROW:
                    figures.append(Segment(f" {note}".ljust(NOTE_WIDTH), ink.dim))
                return self._spread(self._label(region), figures, width)
            case PaperRow(_, paper, note):
                title = Segment(f" {safe_line(paper.title or paper.headline)}", ink.plain)
                detail = clipped(f"  {safe_line(note)}".rstrip(), width // 2)
                return self._spread(title, [Segment(detail, ink.dim)], width)

    def _label(self, region: "Region") -> Segment:
        style = self.ink.dim if region.is_remainder else self.ink.plain
        return Segment(f" {safe_line(region.name)}", style)

    def _spread(self, left: Segment, right: Line, width: int) -> Line:
        room = width - width_of(right)
        return [*fitted([left], room, self.ink.plain), *right]

    def _headings(self, has_trends: bool, width: int) -> Line:
        years = self._overview.years if self._overview and has_trends else None
        return self._columns(f"vs {years.before}" if years else "", "papers", "read", "kept", width)

    def _figures(self, region: "Region", bar: float, width: int) -> Line:
        assert self._overview
        read, kept = (f"{count:,}" if count else "·" for count in self._overview.seen(region))
        trend = ""
        if region.trend:
            trend = "rising" if region.trend.is_rising else "falling"
        room = self._bar_width(width)
        drawn = "■" * max(round(room * bar), 1) if room else ""
        size, *rest = self._columns(trend, f"{len(region):,}", read, kept, width)
        return [
            Segment(drawn.ljust(room), self.ink.accent),
            Segment(size.text, self.ink.plain),
            *rest,
        ]

    def _columns(self, trend: str, size: str, read: str, kept: str, width: int) -> Line:
        ink = self.ink
        line = [Segment(size.rjust(SIZE_WIDTH), ink.dim)]
        if width < NARROW:
            return line
        if self._has_trends:
            style = ink.accent if trend == "rising" else ink.dim
            line.append(Segment(f"  {trend}".ljust(TREND_WIDTH), style))
        return [*line, Segment(read.rjust(SEEN_WIDTH) + kept.rjust(SEEN_WIDTH), ink.dim)]

    def _bar_width(self, width: int) -> int:
        """The names have the first claim."""
        figures = SIZE_WIDTH + 2 * SEEN_WIDTH + (TREND_WIDTH if self._has_trends else 0)
        room = width - figures - max(self._longest_name + 2, NAME_WIDTH)
        return min(room, LONGEST_BAR) if room >= SHORTEST_BAR else 0
