"""One run through a list of papers. The triage screen, `suggest` and the benchmark drive it.

It goes on beyond a search's hits, since the words of a search miss a quarter of its topic.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from index.browse.listing import Listing
from index.model import Decision, Paper, Tally
from index.search.results import Results
from index.state.editor import MarkEditor, UndoStep
from index.store.arrayfile import Array
from index.store.hits import Hits
from index.store.runs import mask_of
from index.triage.interest import NOTHING_KEPT, Interest
from index.triage.judged import Judged, tally

QUERY_WEIGHT = 0.1  # what the search's best hit gains; the model's scores run from 0 to 1
MOST_KEPT_SHOWN = 40


class Turn(NamedTuple):
    paper: Paper | None  # None once every paper has been judged
    unjudged: Listing  # the likeliest first, with the reasons for each
    tally: Tally
    kept: list[Paper]  # in this triage, the latest first
    is_beyond_search: bool  # whether the search itself did not find the paper

    @property
    def is_exhausted(self) -> bool:
        return self.tally.is_time_to_stop or (not self.paper and self.tally.counts.total() > 0)


class TriageSession:
    """Its state is the marks, so a new session on the same list resumes. One call at a time.

    Once one of a search's hits is wanted, it goes on among the `surroundings`: a mask of all that
    the search would find without its words.
    """

    def __init__(
        self,
        pool: Listing,
        surroundings: Array | None,
        marks: MarkEditor,
        latest_interest: Callable[[], Interest],
    ) -> None:
        self._pool = pool
        self._marks = marks
        self._latest_interest = latest_interest
        self._papers = pool.results.papers
        self._current: Paper | None = None
        self._to_show_again: Paper | None = None
        hits = pool.results.hits
        self._is_hit = mask_of(hits.docs, self._papers.snapshot.size)
        self._surroundings = None if surroundings is None else surroundings | self._is_hit
        self._prior = np.zeros(len(self._is_hit))
        self._prior[hits.docs] = QUERY_WEIGHT * _shares_of_best(hits.scores)

    def suggestions(self) -> Turn:
        """Unlike `next`, it orders even a new search by what was kept before."""
        turn = self._turn(starts_with_search=False)
        if len(turn.unjudged) and not turn.unjudged.has_reasons:
            turn.unjudged.notes.append(NOTHING_KEPT)
        return turn

    def next(self) -> Turn:
        """Ranks the rest again, which can take half a second."""
        turn = self._turn(starts_with_search=self._pool.sort == "match")
        self._current = self._to_show_again or turn.paper
        self._to_show_again = None
        if self._current == turn.paper:
            return turn
        return turn._replace(paper=self._current, is_beyond_search=False)

    def decide(self, paper: Paper, decision: Decision) -> None:
        self._marks.decide([paper], decision)

    def undo(self) -> UndoStep:
        """The next turn goes back to an unjudged paper, unless it belongs to another list."""
        step = self._marks.undo()
        self._to_show_again = self._current
        for paper in step.papers[:1]:
            with self._pool.reading():
                is_here = self._reach[self._papers.mask_of([paper.id])].any()
            if is_here and not self._marks.of(paper).decision:
                self._to_show_again = paper
        return step

    @property
    def _reach(self) -> Array:
        return self._is_hit if self._surroundings is None else self._surroundings

    def _turn(self, *, starts_with_search: bool) -> Turn:
        interest = self._latest_interest()
        with self._pool.reading():
            own = self._own_decisions(interest.judged)
            ranked = self._ranked(interest, own, starts_with_search)
            first = ranked.ordered(1)
            kept = own.docs[own.is_wanted][::-1][:MOST_KEPT_SHOWN]
            return Turn(
                paper=next(ranked.top(1), None),
                unjudged=self._pool.with_results(ranked),
                tally=tally(own.kinds),
                kept=list(map(self._papers.at, kept.tolist())),
                is_beyond_search=not self._is_hit[first].all(),
            )

    def _own_decisions(self, judged: Judged) -> Judged:
        """Those on the hits, and those around them since a hit was first wanted."""
        on_hits = judged.is_in(self._is_hit)
        has_begun = np.logical_or.accumulate(on_hits & judged.is_wanted)
        return judged.where(on_hits | (has_begun & judged.is_in(self._reach)))

    def _ranked(self, interest: Interest, own: Judged, starts_with_search: bool) -> Results:
        pool = self._pool.results
        unknown = ~interest.known()
        if self._surroundings is not None and own.is_wanted.any():
            around = Hits.unscored(self._surroundings & unknown)
            wider = Results(pool.papers, around, notes=pool.notes)
            return interest.rank(wider, by=own, prior=self._prior)
        # A search's words say more about what is wanted now than papers kept for another topic.
        if starts_with_search and not own.is_wanted.any():
            return pool.narrowed(unknown)
        return interest.rank(pool.narrowed(unknown))


def _shares_of_best(scores: Array) -> Array:
    best = scores.max(initial=0)
    return scores / best if best > 0 else np.ones(len(scores))
