"""The result pane: one line a paper, read when it comes into sight."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rich.segment import Segment
from rich.style import Style

from index.model import DECISION_SIGNS, ET_AL, EVERYTHING, NO_MARKS, Marks, Paper, Scope
from tui.labels import LANDMARK_SIGN, short_edition
from tui.widgets.cells import Emphasis, Line, StyledText, cell_len, fitted, width_of
from tui.widgets.pane import Captions, ListPane
from tui.widgets.paper_pane import listed_headline

if TYPE_CHECKING:
    from index.library import Library, Listing

ROOM_FOR_EDITIONS = 44
ROOM_FOR_AUTHORS = 80
EDITION_WIDTH = 11  # so that the authors end in one column
MOST_AUTHORS = 3
MOST_REMEMBERED_ROWS = 500
LONGEST_MATCH = 12  # A word that the pane's edge cuts must still be recognised.


class ResultList(ListPane):
    empty = "Opening the library…"
    heading = Captions("Results")

    def __init__(self, library: "Library") -> None:
        super().__init__()
        self.listing: Listing | None = None
        self._library = library
        self._marks: Mapping[str, Marks] = {}  # One drawing shows one state of them.
        self._common = EVERYTHING
        self._anchor: int | None = None  # A range runs from this row to the cursor.
        self._is_all_selected = False
        self._lines: dict[tuple[int, int, Marks, Style], Line] = {}

    @property
    def length(self) -> int:
        return len(self.listing) if self.listing else 0

    @property
    def paper(self) -> Paper | None:
        return self.listing.get(self.cursor) if self.listing else None

    @property
    def selected_rows(self) -> range:
        if self._is_all_selected:
            return range(self.length)
        if self._anchor is None or not self.length:
            return range(0)
        return range(min(self._anchor, self.cursor), max(self._anchor, self.cursor) + 1)

    def toggle_range(self) -> None:
        self._anchor = None if self.selected_rows else self.cursor
        self._is_all_selected = False
        self.repaint()

    def toggle_all(self) -> None:
        self._is_all_selected = len(self.selected_rows) < self.length
        self._anchor = None
        self.repaint()

    def select_none(self) -> None:
        self._anchor = None
        self._is_all_selected = False
        self.repaint()

    def show(self, listing: "Listing", cursor: int, common: Scope) -> None:
        """Other rows are other papers, so nothing stays selected."""
        self.select_none()
        self.listing = listing
        self._common = common
        self._lines.clear()
        self.move_to(cursor)

    def captions(self) -> Captions:
        if selected := len(self.selected_rows):
            return self.heading._replace(corner=f"{selected:,} selected")
        return self.heading

    def left_of(self, row: int) -> Segment:
        return Segment("┃", self.ink.accent) if row in self.selected_rows else super().left_of(row)

    def rows(self, span: range, width: int) -> list[Line]:
        self._marks = self._library.marks.all()
        return super().rows(span, width)

    def row_line(self, row: int, width: int) -> Line:
        paper = self.listing.get(row) if self.listing else None
        if paper is None:
            return [Segment("  …", self.ink.dim)]
        marks = self._marks.get(paper.exact_id, NO_MARKS)
        key = (row, width, marks, self.ink.match)
        if key not in self._lines:
            if len(self._lines) > MOST_REMEMBERED_ROWS:
                self._lines.clear()
            self._lines[key] = self._line(paper, marks, width)
        return self._lines[key]

    def _line(self, paper: Paper, marks: Marks, width: int) -> Line:
        ink = self.ink
        is_faded = marks.decision == "skip" or (marks.read and marks.decision is None)
        base = ink.dim if is_faded else ink.plain
        sign = Segment(f"{_sign(marks)} ", ink.accent if marks.decision == "keep" else base)
        if paper.is_landmark and sign.text.isspace():
            sign = Segment(f"{LANDMARK_SIGN} ", ink.dim)
        edition = self._edition(paper) if width >= ROOM_FOR_EDITIONS else ""
        edition += self._sorted_value(paper)
        headline = self._headline(paper, base, width, is_faded)
        if width >= ROOM_FOR_AUTHORS:
            edition = edition and edition.rjust(EDITION_WIDTH)
            spare = width - 2 - cell_len(edition) - width_of(headline)
            edition = self._authors(paper, spare) + edition
        room = width - 2 - cell_len(edition)
        return [sign, *fitted(headline, room, base), Segment(edition, ink.dim)]

    def _authors(self, paper: Paper, room: int) -> str:
        """As many as fit in the room that the title leaves."""
        surnames = self._library.surnames(paper, MOST_AUTHORS)
        for count in range(len(surnames), 0, -1):
            is_whole = count == len(paper.authors) and not paper.has_more_authors
            text = f"  {', '.join(surnames[:count])}{'' if is_whole else ' ' + ET_AL} "
            if cell_len(text) <= room:
                return text
        return ""

    def _edition(self, paper: Paper) -> str:
        """Without what the whole list has in common."""
        if self._common.edition:
            return ""
        if paper.venue == self._common.venue:
            return f" {paper.year or ''}"
        return f" {short_edition(paper.edition)}"

    def _sorted_value(self, paper: Paper) -> str:
        assert self.listing is not None
        match self.listing.sort:
            case "score":
                return ("" if paper.score is None else f"{paper.score:.2f}").rjust(6)
            case "citations":
                return ("" if paper.citations is None else f"{paper.citations:,}").rjust(8)
        return ""

    def _headline(self, paper: Paper, base: Style, width: int, is_faded: bool) -> Line:
        assert self.listing is not None
        text = listed_headline(paper)[: width * 2]
        emphases = []
        if paper.name and paper.headline.startswith(f"{paper.name}: ") and not is_faded:
            emphases.append(Emphasis(0, len(paper.name), self.ink.bold))
        for start, end in self.listing.highlights.spans(text[: width + LONGEST_MATCH]):
            emphases.append(Emphasis(start, end, self.ink.match))
        return StyledText(text, base, emphases).segments()


def _sign(marks: Marks) -> str:
    if marks.note and not marks.decision:
        return "✎"
    return DECISION_SIGNS[marks.decision]
