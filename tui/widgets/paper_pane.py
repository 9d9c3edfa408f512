"""The pane that shows one paper, at a readable measure."""

from rich.segment import Segment

from index.model import DECISION_NAMES, DECISION_SIGNS
from tui.labels import MEASURE, facts
from tui.widgets.canvas import Line
from tui.widgets.cells import cell_len
from tui.widgets.pane import Captions, Pane
from tui.widgets.paper_text import Shown, blocks

AROUND_CAPTIONS = 8  # cells of the top edge: its corners, spaces and least dashes
SHORT = 14  # rows; with fewer, the abstract needs them more than the authors do


class PaperPane(Pane):
    shown: Shown | None = None
    is_raw = False
    is_zoomed = False  # It then has the screen to itself, and leaves nothing out.
    _position = ""
    _layout_key: object = None  # all that `_laid_out` was made from
    _laid_out: list[Line]

    def show(self, shown: Shown | None, position: str = "") -> None:
        is_same_paper = shown and self.shown and shown.paper.id == self.shown.paper.id
        if not is_same_paper:
            self.top = 0
        self.shown = shown
        self._position = position
        self.repaint()

    def toggle_raw(self) -> None:
        self.is_raw = not self.is_raw
        self.top = 0
        self.repaint()

    def page_on(self, pages: int = 1) -> bool:
        """Keeps one line in sight. Returns whether there was more to show."""
        before = self.top
        self.scroll_lines(pages * max(self.page - 1, 1))
        return self.top != before

    @property
    def length(self) -> int:
        return len(self._lines())

    def rows(self, span: range, width: int) -> list[Line]:
        return self._lines()[span.start : span.stop]

    def captions(self) -> Captions:
        if self.shown is None:
            return Captions("Abstract")
        paper = self.shown.paper
        marks = self.shown.marks
        parts = []
        if marks.decision:
            parts.append(f"{DECISION_SIGNS[marks.decision]} {DECISION_NAMES[marks.decision]}")
        if self.is_raw:
            parts.append("raw")
        parts += paper.byline
        if marks.note:
            parts.append("✎")
        title = " · ".join(parts)
        links = [name for name, link in (("pdf", paper.pdf), ("code", paper.code)) if link]
        room = self.size.width - len(self._position) - AROUND_CAPTIONS
        for fact in [*facts(paper, self.shown.rank), *links]:
            if cell_len(longer := f"{title} · {fact}") <= room:  # Half a fact would mislead.
                title = longer
        return Captions(title, self._position)

    def _lines(self) -> list[Line]:
        if self.shown is None:
            return []
        key = (self.shown, self.is_raw, self.is_zoomed, self.size, self.ink)
        if key != self._layout_key:
            self._laid_out = self._lay_out(self.shown, self.size.width - 2)
            self._layout_key = key
        return self._laid_out

    def _lay_out(self, shown: Shown, width: int) -> list[Line]:
        measure = max(min(width - 2, MEASURE), 2)
        margin = Segment(" " * max((width - measure) // 2, 1), self.ink.plain)
        lines: list[Line] = []
        byline_width = measure if self.page < SHORT else None
        for block in blocks(
            shown, self.ink, is_raw=self.is_raw, is_zoomed=self.is_zoomed, byline_width=byline_width
        ):
            paragraphs = [paragraph for paragraph in block if paragraph.text]
            if lines and paragraphs:
                lines.append([])
            for paragraph in paragraphs:
                lines += [[margin, *line] for line in paragraph.wrapped(measure)]
        return lines
