"""Puts a region's papers in order: those that the venue or other papers singled out come first."""

import numpy as np

from index.search.numbers import numbers
from index.search.overview.space import Space
from index.search.papers import Papers
from index.search.schema import TRACK
from index.store.arrayfile import Array

# A paper also gains up to 1 by its citations, and up to 1 by its review score.
TRACK_GAINS = {"Oral": 1.0, "Spotlight": 0.5, "Highlight": 0.5}
TYPICAL_GAIN = 0.7  # for the paper that is most like the region's others


class Leading:
    def __init__(self, papers: Papers, docs: Array, space: Space) -> None:
        snapshot = papers.snapshot
        self._space = space
        self._years = papers.facets.years
        self._mean = space.vectors(docs).mean(axis=0)
        self._standing = np.zeros(snapshot.size)  # (documents,)
        for track, gain in TRACK_GAINS.items():
            self._standing[snapshot.postings(TRACK, track).docs] = gain
        self._add_ranks(docs, numbers(snapshot, "citations"))
        scores = numbers(snapshot, "score")
        for edition in papers.facets.count(docs[~np.isnan(scores[docs])]):  # Their scales differ.
            self._add_ranks(docs[papers.facets.shown_under(edition).take(docs)], scores)

    def in_order(self, docs: Array) -> Array:
        vectors = self._space.vectors(docs)
        typical = _ranks(vectors @ (vectors.mean(axis=0) - self._mean))
        merits = self._standing[docs] + TYPICAL_GAIN * typical
        ordered: Array = docs[np.argsort(-merits, kind="stable")]
        return ordered

    def start_here(self, docs: Array) -> Array:
        """Up to ten papers to read first, in order of time. They need not be among `docs`."""
        best = self.in_order(docs)[:10]
        return best.take(self._years(best).argsort(kind="stable"))

    def key_papers(self, docs: Array) -> dict[int, Array]:
        """Up to three a year, the best first. They need not be among `docs`."""
        ordered = self.in_order(docs)
        years = self._years(ordered)
        return {year: ordered[years == year][:3] for year in set(years.tolist()) - {0}}

    def _add_ranks(self, docs: Array, values: Array) -> None:
        """To the fourth power, as only the very top is a distinction."""
        known = docs[~np.isnan(values[docs])]
        self._standing[known] += _ranks(values[known]) ** 4


def _ranks(values: Array) -> Array:
    """(values,): the share of them that are lower."""
    lower: Array = np.sort(values).searchsorted(values)
    return lower / max(len(values), 1)
