"""Triage: one abstract at a time, one key to decide, and the rest ranked again after each."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rich.segment import Segment
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from index.errors import Problem
from index.model import DECISION_SIGNS, Decision, Paper
from tui.actions import movement_handlers
from tui.context import Context
from tui.labels import decision_counts, hit_rate
from tui.main_screen import MainScreen
from tui.paper_actions import edit_note, edit_tags, paper_handlers, undone_message
from tui.widgets.cells import Line, clipped, fitted
from tui.widgets.pane import Captions, Pane
from tui.widgets.paper_pane import PaperPane
from tui.widgets.status_line import Label

if TYPE_CHECKING:
    from index.library import TriageSession, Turn

WIDE = 120  # columns from which the kept and the coming papers show
MOST_COMING = 30
MOST_TO_FINISH = 500  # papers; of more, nobody means to judge all that are left
LEAST_HEADING = 16  # cells

ALL_JUDGED = "Every paper here has been judged.\n\nesc goes back; the kept ones are under ★ Kept."

_HINTS = {
    "keep": "keep",
    "skip": "skip",
    "maybe": "maybe",
    "undo": "undo",
    "note": "note",
    "tag": "tag",
    "note_last": "note on last",
    "read_on": "more",
    "help": "help",
    "back": "stop",
}
_OWN_HELP = {
    "read_on": "Page on",
    "read_back": "Page back",
    "triage": "Stop; the same key resumes",
    "quit": "Stop; ctrl+c quits",
    "back": "Stop",
}


class SideList(Pane):
    """A few headlines beside the paper that is being judged."""

    _papers: Sequence[tuple[Paper, Decision | None]] = ()

    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = Captions(title)

    def show(self, papers: Sequence[tuple[Paper, Decision | None]]) -> None:
        self._papers = papers
        self.repaint()

    def lines(self) -> list[Line]:
        ink = self.ink
        lines = []
        for paper, decision in self._papers[: self.page]:
            sign = Segment(f" {DECISION_SIGNS[decision]} " if decision else " ", ink.accent)
            headline = Segment(paper.headline, ink.plain if decision else ink.dim)
            lines.append(fitted([sign, headline], self.size.width - 3, ink.plain))
        return lines


class TriageScreen(MainScreen):
    first_in_help = tuple(_HINTS)
    own_help = _OWN_HELP

    def __init__(
        self, context: Context, name: str, session: "TriageSession", on_stop: Callable[[], None]
    ) -> None:
        super().__init__(context)
        project = context.library.projects.current
        self._heading = " · ".join(["Triage", *[project.name] * (not project.is_default), name])
        self._decided: list[Paper] = []
        self._kept = SideList("Kept")
        self._coming = SideList("Next")
        self._side = Vertical(self._coming, self._kept, id="side")
        self._session = session
        self._on_stop = on_stop
        self._turn: Turn | None = None
        self._awaits_turn = True
        self._gauge = Label(id="gauge")
        self.abstract = abstract = PaperPane(context.library)
        abstract.active = True
        abstract.empty = "Ranking…"
        self.handlers = {
            **self.app_handlers(),
            **movement_handlers(abstract.move, lambda: abstract.page),
            **paper_handlers(context, self._paper, abstract, self._show_paper),
            "keep": lambda: self._decide("keep"),
            "maybe": lambda: self._decide("maybe"),
            "skip": lambda: self._decide("skip"),
            "undo": self._undo,
            "note_last": lambda: edit_note(context, self._last_decided(), self._show_paper),
            "tag_last": lambda: edit_tags(context, [self._last_decided()], self._show_paper),
            "read_on": abstract.page_on,
            "read_back": lambda: abstract.page_on(-1),
            "back": self._stop,
            "quit": self._stop,
            "triage": self._stop,
        }

    def compose(self) -> ComposeResult:
        self.on_resize()
        yield from (self._gauge, Horizontal(self.abstract, self._side, id="desk"), self.status)

    def on_resize(self) -> None:
        self._side.display = self.app.size.width >= WIDE

    def on_mount(self) -> None:
        self._gauge.show(self._heading)
        self.show_hints(_HINTS)
        self._ask_for_turn()

    async def perform(self, action: str) -> None:
        # Or the second of two quick keys would judge the same paper again.
        if action not in ("back", "quit"):
            await self.context.background.rankings.settled()
        await super().perform(action)

    def _paper(self) -> Paper:
        if self._turn is None or self._turn.paper is None:
            raise Problem("No paper is selected")
        return self._turn.paper

    def _last_decided(self) -> Paper:
        for paper in reversed(self._decided):
            if self.context.library.marks.of(paper).decision:  # It may have been undone.
                return paper
        raise Problem("No paper has been decided on yet")

    def _decide(self, decision: Decision) -> None:
        if self._awaits_turn:  # The ranking has failed, and the paper shown was judged already.
            self._ask_for_turn()
            raise Problem("The next paper is not ready; try again in a moment")
        self._session.decide(self._paper(), decision)
        self._decided.append(self._paper())
        self._show_paper()
        self._ask_for_turn()

    def _undo(self) -> None:
        step = self._session.undo()
        self._ask_for_turn()
        self.status.say(undone_message(step, self.size.width))

    def _stop(self) -> None:
        self.close()
        self._on_stop()

    def _ask_for_turn(self) -> None:
        self._awaits_turn = True
        self.context.background.rankings.submit(self._session.next, self._show_turn)

    def _show_turn(self, turn: "Turn") -> None:
        if not self.is_attached:
            return
        self._turn = turn
        self._awaits_turn = False
        counts = decision_counts(turn.tally.counts)
        heading = clipped(self._heading, max(self.size.width - len(counts) - 4, LEAST_HEADING))
        self._gauge.show(f"{heading} · {counts}\n{hit_rate(turn.tally)}")
        self.abstract.empty = ALL_JUDGED
        marks_of = self.context.library.marks.of
        self._kept.show([(paper, marks_of(paper).decision) for paper in turn.kept])
        coming = turn.unjudged.top(MOST_COMING)
        self._coming.show([(paper, None) for paper in coming if paper != turn.paper])
        self._show_paper()

    def _show_paper(self) -> None:
        if self._turn is None or self._turn.paper is None:
            self.abstract.clear()
            return
        paper = self._turn.paper
        unjudged = self._turn.unjudged
        reasons = ""
        if words := unjudged.reasons(paper):
            lead = "Beyond your search," if self._turn.is_beyond_search else "Next"
            reasons = f"{lead} because of: {', '.join(words)}"
        count = len(unjudged)
        is_best_of_many = words and count > MOST_TO_FINISH
        position = f"best of {count:,}" if is_best_of_many else f"{count:,} left"
        self.abstract.show(paper, unjudged, reasons, position)
