"""Triage: one abstract at a time, one key to decide, and the rest ranked again after each decision."""

from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult

from index.model import Decision, Paper
from tui.screens.keyed import key_name
from tui.screens.paper_screen import PaperScreen
from tui.undo import Step
from tui.widgets.pane import Pane
from tui.widgets.paper_pane import Shown
from tui.widgets.status_line import Label

if TYPE_CHECKING:
    from index.search.results import Results

WINDOW = 10  # decisions in each figure of the hit rate
MOST_WINDOWS = 6
DRY_SPELL = 25  # this many skips in a row suggest stopping

_NAMES: tuple[tuple[Decision, str], ...] = (
    ("keep", "kept"),
    ("maybe", "maybe"),
    ("skip", "skipped"),
)


def hit_rate(decisions: list[Decision]) -> str:
    """How many were wanted in each of the latest runs of decisions, oldest first."""
    wanted = [decision != "skip" for decision in decisions]
    if len(wanted) < WINDOW:
        return (
            f"Hit rate: {sum(wanted)} of {len(wanted)} so far"
            if wanted
            else "Decide on a few, and it learns"
        )
    ends = range(len(wanted), WINDOW - 1, -WINDOW)[:MOST_WINDOWS]
    rates = " → ".join(str(sum(wanted[end - WINDOW : end])) for end in reversed(ends))
    dry = wanted[::-1].index(True) if any(wanted) else len(wanted)
    return f"Hits in each {WINDOW}: {rates}" + f" · none in {dry}: time to stop?" * (
        dry >= DRY_SPELL
    )


class TriageScreen(PaperScreen):
    def __init__(self, title: str, pool: "Results") -> None:
        super().__init__()
        self._title, self._pool = title, pool
        self._ranked: Results | None = None
        self._paper: Paper | None = None
        self._gauge = Label(id="gauge")
        self._gauge.text = f"Triage · {title}"
        self.abstract.active = True
        self.abstract.empty = "Ranking…"

    def compose(self) -> ComposeResult:
        yield from (self._gauge, self.abstract, self.status)

    def on_mount(self) -> None:
        self.abstract.add_class("page")
        self.status.hints = self.hints(
            ("keep", "keep"), ("skip", "skip"), ("maybe", "maybe"), ("undo", "undo"), ("note", "note"),
            ("tag", "tag"), ("read_on", "more"), ("help", "help"), ("back", "stop"),
        )  # fmt: skip
        self._rank()

    @property
    def pane(self) -> Pane:
        return self.abstract

    @property
    def paper(self) -> Paper | None:
        return self._paper

    async def press(self, event: events.Key) -> None:
        # Else the second of two quick keys would judge the same paper again. Leaving needs no ranking.
        if self.reader.keymap.actions.get(key_name(event)) not in ("back", "quit"):
            await self.reader.session.rankings.settled()
        if not self.reader.is_leaving:
            await super().press(event)

    def _rank(self, first: Paper | None = None) -> None:
        session = self.reader.session

        def rank() -> tuple["Results", Paper | None, list[Decision]]:
            everywhere = session.marks.decisions()
            ours = self._pool.holding(id for id, _ in everywhere)
            decisions = [decision for id, decision in everywhere if id in ours]
            # A search's words say more about what is wanted now than papers kept for some other topic.
            is_fresh_search = self._pool.sort == "match" and not decisions
            ranked = self._pool if is_fresh_search else session.library.suggest(self._pool)
            return ranked, first or next(ranked.top(1), None), decisions

        session.rankings.submit(rank, self._ranked_again)

    def _ranked_again(self, answer: tuple["Results", Paper | None, list[Decision]]) -> None:
        if not self.is_attached:
            return
        self._ranked, self._paper, decisions = answer
        counts = ", ".join(f"{decisions.count(d):,} {name}" for d, name in _NAMES)
        self._gauge.show(f"Triage · {self._title} · {counts}\n{hit_rate(decisions)}")
        self.abstract.empty = (
            "Every paper here has been judged.\n\nesc goes back; the kept ones are under ★ Kept."
        )
        self.show_paper()

    def show_paper(self) -> None:
        paper, ranked = self._paper, self._ranked
        if paper is None or ranked is None:
            self.abstract.show(None)
            return
        reasons = ", ".join(ranked.reasons(paper)) if ranked.reasons else ""
        marks = self.reader.marks.get(paper.id)
        shown = Shown(
            paper, marks, ranked.highlights, self.raw, reasons and f"Next because of: {reasons}"
        )
        self.abstract.show(shown, f"{len(ranked):,} left")

    def marks_changed(self) -> None:
        self.show_paper()

    def decide(self, decision: Decision | None) -> None:
        super().decide(decision)
        self._rank()

    def undone(self, step: Step) -> None:
        self._rank(step.paper if self._pool.holding([step.paper.id]) else self._paper)

    def do_read_on(self) -> None:
        self.abstract.scroll_lines(self.abstract.page - 1)

    def do_back(self) -> None:
        self.app.pop_screen()
        self.reader.session.poll()

    do_quit = do_triage = do_back
