"""The phrases that a larger share of the papers use than the year before."""

import numpy as np

from index.search.analysis import stem_each, words
from index.search.evaluate.phrases import phrase_postings
from index.search.overview.mentions import Mentions
from index.search.overview.page import Region, Rise, capitalised
from index.search.overview.year_before import Comparison
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot

MOST_RISING = 8
LOOKED_UP = 150  # phrases
LEAST_MERIT = 0.7
LEAST_GROWTH = 1.6  # times
SIGNIFICANCE = 2.6  # standard errors
SAME_PAPERS = 0.6  # Two phrases that share so many of the rarer one's papers are one rise.


class RiseFinder:
    def __init__(self, snapshot: Snapshot, comparison: Comparison, field: str) -> None:
        """Phrases are counted in the `field`."""
        self._snapshot = snapshot
        self._comparison = comparison
        self._field = field

    def among(self, now: Array, before: Array, mentions: Mentions) -> list[Rise]:
        """The steepest first. The `mentions` are those of the papers `now`."""
        weights = mentions.strengths.sum(axis=1) * (mentions.merits >= LEAST_MERIT)
        rows = [row for row in np.argsort(-weights, kind="stable")[:LOOKED_UP] if weights[row]]
        is_now = self._mask(now)
        is_before = self._mask(before)
        holders = [self._holders(mentions, row) for row in rows]
        holders_now = [docs[is_now[docs]] for docs in holders]
        counts_now = np.array([len(docs) for docs in holders_now])
        counts_before = np.array([is_before[docs].sum() for docs in holders])

        growth = self._comparison.growth(counts_now, counts_before)
        surprise = self._comparison.surprise(counts_now, counts_before)
        scores = surprise * np.log(growth) * mentions.merits[rows]
        is_open = (growth >= LEAST_GROWTH) & (surprise >= SIGNIFICANCE)
        is_open &= counts_now > counts_before
        rises: list[Rise] = []
        for place in np.argsort(-scores, kind="stable").tolist():
            docs = holders_now[place]
            if is_open[place] and not any(_overlap(docs, rise.region.docs) for rise in rises):
                name = capitalised(mentions.phrases[rows[place]])
                rises.append(Rise(Region(name, docs), int(counts_before[place])))
        return rises[:MOST_RISING]

    def _mask(self, docs: Array) -> Array:
        mask = np.zeros(self._snapshot.size, bool)
        mask[docs] = True
        return mask

    def _holders(self, mentions: Mentions, row: int) -> Array:
        docs = self._with_phrase(mentions.phrases[row])
        if synonym := mentions.synonyms.get(row):
            docs = np.union1d(docs, self._with_phrase(synonym))
        return docs

    def _with_phrase(self, text: str) -> Array:
        stems = stem_each(words(text))
        if len(stems) == 1:
            return self._snapshot.postings(self._field, stems[0]).docs
        return phrase_postings(self._snapshot, self._field, stems, None).docs


def _overlap(docs: Array, others: Array) -> bool:
    shared = len(np.intersect1d(docs, others, assume_unique=True))
    return shared >= SAME_PAPERS * min(len(docs), len(others))
