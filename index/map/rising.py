"""The phrases that a larger share of the papers use than the year before."""

import numpy as np

from index.map.holders import postings_of
from index.map.page import NO_DOCS, Peers, Region, Rise
from index.map.reading import Reading
from index.map.year_before import Comparison
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot
from index.text.headline.word_kinds import capitalised

MOST_RISING = 8
LOOKED_UP = 130  # phrases
LEAST_MERIT = 0.55
LEAST_GROWTH = 1.6  # times
SIGNIFICANCE = 2.6  # standard errors
AS_SPELLED = 0.75  # of the sampled papers that the index finds
LEAST_AGREEMENT = 0.8  # of its papers must be where the rule for earlier papers would put them.
SAME_PAPERS = 0.6  # Two phrases that share so many of the rarer one's papers are one rise.


class RiseFinder:
    def __init__(self, snapshot: Snapshot, comparison: Comparison, field: str) -> None:
        """Phrases are counted in the `field`."""
        self._snapshot = snapshot
        self._comparison = comparison
        self._field = field

    def among(self, now: Array, peers: Peers, reading: Reading) -> list[Rise]:
        """The steepest first. The reading is mostly of the papers `now`."""
        mentions = reading.mentions
        weights = mentions.shares * (reading.merits >= LEAST_MERIT)
        rows = [row for row in np.argsort(-weights, kind="stable")[:LOOKED_UP] if weights[row]]
        is_now = self._mask(now)
        is_before = self._mask(peers.before)
        is_peer = self._mask(peers.now)
        holders = [self._holders(mentions.spellings[row]) for row in rows]
        holders_now = [docs[is_now[docs]] for docs in holders]
        counts_now = np.array([len(docs) for docs in holders_now])
        counts_before = np.array([is_before[docs].sum() for docs in holders])

        growth = self._comparison.growth(counts_now, counts_before)
        surprise = self._comparison.surprise(counts_now, counts_before)
        scores = surprise * np.log(growth) * reading.merits[rows]
        is_open = (growth >= LEAST_GROWTH) & (surprise >= SIGNIFICANCE)
        is_open &= counts_now > counts_before
        rises: list[Rise] = []
        for place in sorted(np.flatnonzero(is_open).tolist(), key=lambda place: -scores[place]):
            docs = holders_now[place]
            is_new = not any(_overlap(docs, rise.region.docs) for rise in rises)
            is_comparable = is_peer[docs].mean() >= LEAST_AGREEMENT
            if is_new and is_comparable and _are_as_spelled(docs, reading, rows[place]):
                name = capitalised(mentions.phrases[rows[place]])
                rises.append(Rise(Region(name, docs), int(counts_before[place])))
        return rises[:MOST_RISING]

    def _mask(self, docs: Array) -> Array:
        mask = np.zeros(self._snapshot.size, bool)
        mask[docs] = True
        return mask

    def _holders(self, spellings: list[str]) -> Array:
        found = [postings.docs for postings in postings_of(self._snapshot, self._field, spellings)]
        return found[0] if len(found) == 1 else np.unique(np.concatenate([NO_DOCS, *found]))


def _are_as_spelled(docs: Array, reading: Reading, row: int) -> bool:
    """The index finds stems, and `exploring` has that of `exploration`."""
    is_found = np.isin(reading.docs[reading.sample.rows], docs)
    as_spelled = np.count_nonzero(reading.mentions.strengths[row, is_found])
    return bool(as_spelled >= AS_SPELLED * is_found.sum())


def _overlap(docs: Array, others: Array) -> bool:
    shared = len(np.intersect1d(docs, others, assume_unique=True))
    return shared >= SAME_PAPERS * min(len(docs), len(others))
