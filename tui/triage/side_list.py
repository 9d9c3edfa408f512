"""A few headlines beside the paper that is being judged."""

from collections.abc import Sequence

from rich.segment import Segment

from index.model import DECISION_SIGNS, Decision, Paper
from tui.widgets.canvas import Line, fitted
from tui.widgets.pane import Captions, Pane


class SideList(Pane):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._captions = Captions(title)
        self._papers: Sequence[tuple[Paper, Decision | None]] = ()

    @property
    def length(self) -> int:
        return min(len(self._papers), self.page)

    def show(self, papers: Sequence[tuple[Paper, Decision | None]]) -> None:
        self._papers = papers
        self.repaint()

    def captions(self) -> Captions:
        return self._captions

    def rows(self, span: range, width: int) -> list[Line]:
        return [self._line(*self._papers[row], width) for row in span]

    def _line(self, paper: Paper, decision: Decision | None, width: int) -> Line:
        ink = self.ink
        sign = Segment(f" {DECISION_SIGNS[decision]} " if decision else " ", ink.accent)
        headline = Segment(paper.headline, ink.plain if decision else ink.dim)
        return fitted([sign, headline], width - 1, ink.plain)
