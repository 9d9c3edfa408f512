"""One run through a list of papers. The triage screen, `suggest` and the benchmark drive it."""

from typing import NamedTuple

from index.browse.listing import Listing
from index.marks.editor import MarkEditor, UndoStep
from index.model import Decision, Paper, Tally
from index.triage.learner import Learner
from index.triage.tally import tally


class Turn(NamedTuple):
    paper: Paper | None  # None once every paper has been judged
    unjudged: Listing  # the likeliest first, with the reasons for each
    tally: Tally


class TriageSession:
    """Its state is the marks, so a new session on the same list resumes. One call at a time."""

    def __init__(self, pool: Listing, marks: MarkEditor, learner: Learner) -> None:
        self._pool = pool
        self._marks = marks
        self._learner = learner
        self._current: Paper | None = None
        self._to_show_again: Paper | None = None

    def suggestions(self) -> Listing:
        """The unjudged papers, those most like the kept ones first."""
        with self._pool.reading():
            ranked = self._learner.rank(self._pool.results, self._marks.decisions())
        return self._pool.with_results(ranked)

    def next(self) -> Turn:
        """Ranks the rest again, which can take half a second."""
        decisions = self._decisions_in_pool()
        # A search's words say more about what is wanted now than papers kept for another topic.
        is_fresh_search = self._pool.sort == "match" and not decisions
        unjudged = self._pool if is_fresh_search else self.suggestions()
        self._current = self._to_show_again or next(unjudged.top(1), None)
        self._to_show_again = None
        return Turn(self._current, unjudged, tally(decisions))

    def decide(self, paper: Paper, decision: Decision) -> None:
        self._marks.decide([paper], decision)

    def undo(self) -> UndoStep:
        """The next turn goes back to that paper, unless it belongs to another list."""
        step = self._marks.undo()
        is_in_pool = self._pool.ids_among([step.paper.id])
        self._to_show_again = step.paper if is_in_pool else self._current
        return step

    def _decisions_in_pool(self) -> list[Decision]:
        everywhere = self._marks.decisions()
        in_pool = self._pool.ids_among(id for id, _ in everywhere)
        return [decision for id, decision in everywhere if id in in_pool]
