"""The one stage where ranking signals are weighed and added up."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from index.search.evaluate.evaluator import Evaluator
from index.search.evaluate.hits import Hits
from index.search.papers import Papers
from index.search.rank.tfidf import TfIdf
from index.store.arrayfile import Array

Asked = TypeVar("Asked")  # what one kind of search knows of its query


class Candidates(NamedTuple):
    """The documents being ranked, and what a signal may consult about them."""

    matches: Hits  # with the scores that matching gave, if any
    totals: Array  # (documents,): the weighted sum of the signals so far
    papers: Papers
    evaluator: Evaluator
    tfidf: TfIdf

    @property
    def docs(self) -> Array:
        return self.matches.docs

    def so_far(self) -> Hits:
        return Hits(self.docs, self.totals.take(self.docs))


class Signal(NamedTuple, Generic[Asked]):
    """`measure` yields scores, in as many parts as it likes. It cannot change what matches."""

    measure: Callable[[Asked, Candidates], Iterable[Hits]]
    weight: float


def matching_scores(_: object, candidates: Candidates) -> Iterator[Hits]:
    """The signal of the scores that the documents came with."""
    yield candidates.matches


class Ranker:
    def __init__(self, papers: Papers, evaluator: Evaluator, tfidf: TfIdf) -> None:
        self._papers = papers
        self._evaluator = evaluator
        self._tfidf = tfidf

    def rank(self, signals: Sequence[Signal[Asked]], asked: Asked, matches: Hits) -> Hits:
        """The same documents, each scored with the weighted sum of the signals."""
        totals = np.zeros(self._papers.snapshot.size)
        candidates = Candidates(matches, totals, self._papers, self._evaluator, self._tfidf)
        for signal in signals:
            for part in signal.measure(asked, candidates):
                if len(part.docs):
                    part.times(signal.weight).add_to(totals)
        return candidates.so_far()
