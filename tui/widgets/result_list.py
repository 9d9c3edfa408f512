"""The result pane: one line a paper, fetched when it comes into sight."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from index.errors import IndexDamaged
from index.model import Marks, Paper
from tui.labels import DECISION_SIGNS, short_edition
from tui.widgets.canvas import Line, fitted
from tui.widgets.pane import ListPane

if TYPE_CHECKING:
    from index.search.results import Results

ROOM_FOR_VENUES = 44
MOST_REMEMBERED_ROWS = 500


def _marked(text: str, base: Style, spans: Iterable[tuple[int, int, Style]]) -> Line:
    """The text cut into segments, where later spans are laid over earlier ones."""
    spans = list(spans)
    cuts = sorted(
        {0, len(text), *(min(cut, len(text)) for start, end, _ in spans for cut in (start, end))}
    )
    return [
        Segment(
            text[start:end], Style.chain(base, *(style for a, b, style in spans if a <= start < b))
        )
        for start, end in pairwise(cuts)
    ]


class ResultList(ListPane):
    def __init__(
        self, marks_of: Callable[[str], Marks], on_damage: Callable[[Exception], None]
    ) -> None:
        super().__init__()
        self._marks_of, self._on_damage = marks_of, on_damage
        self.results: Results | None = None
        self._with_editions = True
        self.heading = ("Results", "")
        self._lines: dict[tuple[int, int, Marks, Style], Line] = {}

    @property
    def length(self) -> int:
        return len(self.results) if self.results else 0

    @property
    def paper(self) -> Paper | None:
        return self._paper_at(self.cursor) if self.length else None

    def _paper_at(self, place: int) -> Paper | None:
        assert self.results is not None
        try:
            return self.results[place]
        except IndexDamaged as damage:
            self._on_damage(damage)
            return None

    def show(self, results: "Results", cursor: int, *, with_editions: bool) -> None:
        self.results, self._lines, self._with_editions = results, {}, with_editions
        self.move_to(cursor)

    def captions(self) -> tuple[str, str]:
        return self.heading

    def row(self, place: int, width: int) -> Line:
        if (paper := self._paper_at(place)) is None:
            return [Segment("  …", self.ink.dim)]
        key = (place, width, self._marks_of(paper.id), self.ink.match)
        if key not in self._lines:
            if len(self._lines) > MOST_REMEMBERED_ROWS:
                self._lines.clear()
            self._lines[key] = self._line(paper, key[2], width)
        return self._lines[key]

    def _line(self, paper: Paper, marks: Marks, width: int) -> Line:
        assert self.results is not None
        ink, text = self.ink, paper.headline[: width * 2]
        faded = marks.decision == "skip" or (marks.read and marks.decision is None)
        base = ink.dim if faded else ink.plain
        spans = []
        if paper.name and text.startswith(f"{paper.name}: "):
            spans = [] if faded else [(0, len(paper.name), ink.bold)]
            if not paper.title:
                text = text.replace(f"{paper.name}: ", f"{paper.name}  ", 1)
        spans += [
            (start, end, ink.match)
            for start, end in self.results.highlights.spans(text[: width + 12])
        ]
        sign = DECISION_SIGNS[marks.decision].strip() or ("✎" if marks.note else " ")
        edition = (
            f" {short_edition(paper)}" if self._with_editions and width >= ROOM_FOR_VENUES else ""
        )
        return [
            Segment(f"{sign} ", ink.accent if marks.decision == "keep" else base),
            *fitted(_marked(text, base, spans), width - 2 - cell_len(edition), base),
            Segment(edition, ink.dim),
        ]
