"""Triage: one abstract at a time, one key to decide, and the rest ranked again after each."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from index.errors import Problem
from index.model import Decision, Paper
from tui.actions import Handlers, offered
from tui.context import Context
from tui.dialogs.help import show_help
from tui.dialogs.palette import show_commands, show_themes
from tui.keys import movement_handlers
from tui.labels import decision_counts, hit_rate
from tui.paper_actions.handlers import paper_handlers
from tui.paper_actions.marking import edit_note, edit_tags, undone_message
from tui.triage.side_list import SideList
from tui.widgets.canvas import clipped
from tui.widgets.label import Label
from tui.widgets.paper_pane import PaperPane
from tui.widgets.paper_text import as_shown
from tui.widgets.status_line import StatusLine, hints_for

if TYPE_CHECKING:
    from index.library import TriageSession, Turn

WIDE = 120  # columns from which the kept and the coming papers show
MOST_COMING = 30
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
MOST_TO_FINISH = 500  # papers; of more, nobody means to judge all that are left


class TriageScreen(Screen[None]):
    AUTO_FOCUS = ""

    def __init__(
        self, context: Context, name: str, session: "TriageSession", on_stop: Callable[[], None]
    ) -> None:
        super().__init__()
        self.context = context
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
        self._status = StatusLine()
        self.abstract = PaperPane(classes="page")
        self.abstract.active = True
        self.abstract.empty = "Ranking…"
        self.handlers = self._handlers()

    def _handlers(self) -> Handlers:
        context = self.context
        abstract = self.abstract
        return {
            **movement_handlers(abstract.move, lambda: abstract.page),
            **paper_handlers(context, self._paper, abstract, self._show_paper),
            "keep": lambda: self._decide("keep"),
            "maybe": lambda: self._decide("maybe"),
            "skip": lambda: self._decide("skip"),
            "undo": self._undo,
            "note_last": lambda: edit_note(context, self._last_decided(), self._show_paper),
            "tag_last": lambda: edit_tags(context, [self._last_decided()], self._show_paper),
            "read_on": lambda: abstract.move(abstract.page - 1),
            "read_back": lambda: abstract.move(1 - abstract.page),
            "theme": lambda: show_themes(context),
            "help": lambda: show_help(context, offered(self.handlers, _OWN_HELP), list(_HINTS)),
            "palette": lambda: show_commands(
                context, offered(self.handlers, _OWN_HELP), self._perform
            ),
            "suspend": context.window.suspend_to_shell,
            "back": self._stop,
            "quit": self._stop,
            "triage": self._stop,
        }

    def compose(self) -> ComposeResult:
        self.on_resize()
        yield from (self._gauge, Horizontal(self.abstract, self._side, id="desk"), self._status)

    def on_resize(self) -> None:
        self._side.display = self.app.size.width >= WIDE

    def on_mount(self) -> None:
        self._gauge.show(self._heading)
        self._status.show(hints_for(self.context.keymap, _HINTS))
        self._ask_for_turn()

    async def press(self, event: events.Key) -> None:
        self._status.say("")
        action = self.context.keymap.action(event)
        if action and action in self.handlers:
            await self._perform(action)

    def paste(self, text: str) -> None:
        """There is nowhere to put it."""

    async def _perform(self, action: str) -> None:
        # Or the second of two quick keys would judge the same paper again.
        if action not in ("back", "quit"):
            await self.context.background.rankings.settled()
        if not self.context.window.is_leaving:
            self.handlers[action]()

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
        self._status.say(undone_message(step, self.size.width))

    def _stop(self) -> None:
        self.context.window.close(self)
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
            self.abstract.show(None)
            return
        paper = self._turn.paper
        unjudged = self._turn.unjudged
        reasons = ""
        if words := unjudged.reasons(paper):
            lead = "Beyond your search," if self._turn.is_beyond_search else "Next"
            reasons = f"{lead} because of: {', '.join(words)}"
        shown = as_shown(self.context.library, paper, unjudged, reasons)
        count = len(unjudged)
        is_best_of_many = words and count > MOST_TO_FINISH
        self.abstract.show(shown, f"best of {count:,}" if is_best_of_many else f"{count:,} left")
