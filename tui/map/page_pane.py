"""Draws one page of the map, and keeps a cursor on the rows that lead somewhere."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from rich.segment import Segment
from rich.style import Style

from index.model import Paper
from index.text.safe import safe_line
from tui.labels import bar_of, counted
from tui.map.rows import Choice, CountRow, Heading, NoteRow, PaperRow, Remark, Row, YearRow, rows_of
from tui.widgets.cells import Line, cell_len, clipped, fitted, width_of
from tui.widgets.pane import Captions, ListPane

if TYPE_CHECKING:
    from index.library import Overview, Page, Region

SIZE_WIDTH = 7
SEEN_WIDTH = 6
TREND_WIDTH = 9
SHORTEST_BAR = 4
LONGEST_BAR = 20
YEAR_BAR = 8
BETWEEN_TITLES = "  ·  "
SHORTEST_TITLE = 32  # A further key paper is named if it gets so many cells.
NARROW = 56  # Below this width only names and sizes show.


class _Layout(NamedTuple):
    """Of one section."""

    names: int  # the cells that they take
    has_trends: bool

    def bar(self, width: int) -> int:
        """The names have the first claim."""
        figures = SIZE_WIDTH + 2 * SEEN_WIDTH + (TREND_WIDTH if self.has_trends else 0)
        room = width - figures - self.names
        return min(room, LONGEST_BAR) if room >= SHORTEST_BAR else 0


class PagePane(ListPane):
    _overview: "Overview"  # of the rows
    _rows: Sequence[Row] = ()
    _layouts: Sequence[_Layout] = ()  # by row

    @property
    def length(self) -> int:
        return len(self._rows)

    @property
    def choice(self) -> Choice | None:
        row = self._rows[self.cursor] if self._rows else None
        return row if isinstance(row, Choice) else None

    def show(
        self, title: str, overview: "Overview", page: "Page", cursor: int = 0, top: int = 0
    ) -> None:
        read, kept = overview.seen(page.region)
        seen = f" · {read:,} read · {kept:,} kept" if read else ""
        self.heading = Captions(safe_line(title), counted(len(page.region)) + seen)
        self._overview = overview
        self._rows = rows_of(page, overview)
        self._layouts = _layouts(self._rows)
        self.cursor = 0
        self.move_to(cursor)
        self.scroll_lines(top - self.top)

    def say(self, title: str, message: str = "Reading the abstracts…") -> None:
        """In place of a page."""
        self.heading = Captions(safe_line(title))
        self._rows = ()
        self.empty = message
        self.move_to(0)

    def move_to(self, row: int) -> None:
        """To the nearest choice in the direction of the move."""
        choices = self._rows_of_choices() or [0]
        if row > self.cursor:
            row = min((choice for choice in choices if choice >= row), default=choices[-1])
        else:
            row = max((choice for choice in choices if choice <= row), default=choices[0])
        if row == choices[0]:
            self.top = 0  # So that the heading above it shows.
        super().move_to(row)

    def _rows_of_choices(self) -> list[int]:
        return [number for number, row in enumerate(self._rows) if isinstance(row, Choice)]

    def move_by_section(self, step: int) -> None:
        choices = self._rows_of_choices()
        starts = [row for row in choices if row - 1 not in choices]
        if starts:
            current = sum(start <= self.cursor for start in starts) - 1
            self.move_to(starts[(current + step) % len(starts)])

    def rows(self, span: range, width: int) -> list[Line]:
        if self.active:
            return super().rows(span, width)
        return [[self.left_of(row), *self.row_line(row, width - 2)] for row in span]

    def row_line(self, row: int, width: int) -> Line:
        ink = self.ink
        layout = self._layouts[row]
        names = layout.names
        match self._rows[row]:
            case Heading(text, has_columns=True):
                columns = self._headings(layout, width)
                return self._beside(text, ink.bold, names + layout.bar(width), columns, width)
            case Heading(text):
                return [Segment(text, ink.bold)]
            case Remark(text):
                return [Segment(text, ink.plain)]
            case CountRow(region, bar):
                figures = [self._bar(bar, layout.bar(width)), *self._figures(region, layout, width)]
                return self._named(region, names, figures, width)
            case NoteRow(region, note):
                remark = Segment(f" {note}" if width >= NARROW else "", ink.dim)
                return self._named(region, names, [self._size_of(region), remark], width)
            case YearRow(region, bar, key_papers):
                figures = [self._bar(bar, YEAR_BAR), self._size_of(region)]
                line = self._named(region, names, figures, width)
                titles = _titles(key_papers, width - width_of(line) - 2)
                return [*line, Segment(f"  {titles}", ink.plain)]
            case PaperRow(_, paper, note):
                detail = Segment(clipped(f"  {safe_line(note)}".rstrip(), width // 2), ink.dim)
                return self._beside(f" {_title(paper)}", ink.plain, width, [detail], width)

    def _named(self, region: "Region", room: int, right: Line, width: int) -> Line:
        style = self.ink.dim if region.is_remainder else self.ink.plain
        return self._beside(f" {safe_line(region.name)}", style, room, right, width)

    def _beside(self, text: str, style: Style, room: int, right: Line, width: int) -> Line:
        """The text in its room, or in as much of it as what is to its right leaves."""
        room = min(room, width - width_of(right))
        return [*fitted([Segment(text, style)], room, self.ink.plain), *right]

    def _bar(self, share: float, room: int) -> Segment:
        return Segment(bar_of(share, room), self.ink.colour)

    def _size_of(self, region: "Region") -> Segment:
        return Segment(f"{len(region):,}".rjust(SIZE_WIDTH), self.ink.plain)

    def _headings(self, layout: _Layout, width: int) -> Line:
        years = self._overview.years if layout.has_trends else None
        columns = self._columns(f"vs {years.before}" if years else None, "read", "kept", width)
        return [Segment("papers".rjust(SIZE_WIDTH), self.ink.dim), *columns]

    def _figures(self, region: "Region", layout: _Layout, width: int) -> Line:
        read, kept = (f"{count:,}" if count else "·" for count in self._overview.seen(region))
        trend = "" if layout.has_trends else None
        if region.trend:
            trend = "rising" if region.trend.is_rising else "falling"
        return [self._size_of(region), *self._columns(trend, read, kept, width)]

    def _columns(self, trend: str | None, read: str, kept: str, width: int) -> Line:
        if width < NARROW:
            return []
        seen = Segment(read.rjust(SEEN_WIDTH) + kept.rjust(SEEN_WIDTH), self.ink.dim)
        if trend is None:
            return [seen]
        style = self.ink.accent if trend == "rising" else self.ink.dim
        return [Segment(f"  {trend}".ljust(TREND_WIDTH), style), seen]


def _layouts(rows: Sequence[Row]) -> list[_Layout]:
    """One a row. A blank row ends a section."""
    layouts = []
    for _, rows_of_section in groupby(rows, lambda row: row == Heading()):
        section = list(rows_of_section)
        has_trends = any(row.region.trend for row in section if isinstance(row, CountRow))
        layouts += [_Layout(max(map(_name_width, section)), has_trends)] * len(section)
    return layouts


def _name_width(row: Row) -> int:
    if isinstance(row, Heading):  # It may reach over the bars.
        return cell_len(row.text) - LONGEST_BAR if row.has_columns else 0
    return cell_len(row.region.name) + 2 if isinstance(row, Choice) else 0


def _title(paper: Paper) -> str:
    return safe_line(paper.title or paper.headline)


def _titles(papers: Sequence[Paper], room: int) -> str:
    """The first, and the others as far as there is room."""
    line = ""
    for paper in papers:
        if line and cell_len(line + BETWEEN_TITLES) + SHORTEST_TITLE > room:
            break
        line += (BETWEEN_TITLES if line else "") + _title(paper)
    return clipped(line, room)
