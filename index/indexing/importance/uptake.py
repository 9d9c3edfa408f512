"""How far later papers took up each paper's phrases. That is what a paper that mattered leaves."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from index.indexing.importance.phrases import MOST_PAPERS, STEM_BITS, Phrases, Uses
from index.store.arrayfile import Array
from index.store.runs import differs_from_previous
from index.store.snapshot import Snapshot

EMPHASIS = 3  # A paper's phrases add up as powers, so that its best few decide.


class _Tallied(NamedTuple):
    """A batch's uses of the phrases that the tally has."""

    rows: Array  # in the tally
    slots: Array
    kinds: dict[str, Array]  # whether each use is of the kind


class _Tally:
    """How many papers use each phrase. It leaves out those that no two of one batch share."""

    def __init__(self) -> None:
        self._phrases = np.array([np.iinfo(np.int64).max])  # ascending; the last is none
        self.totals = np.zeros(1, np.int64)

    def add(self, uses: Uses) -> None:
        phrases, counts = _counted(uses)
        rows = self._phrases.searchsorted(phrases)
        is_known = self._phrases[rows] == phrases
        self.totals[rows[is_known]] += counts[is_known]
        is_new = ~is_known & (counts > 1)
        self._phrases = np.insert(self._phrases, rows[is_new], phrases[is_new])
        self.totals = np.insert(self.totals, rows[is_new], counts[is_new])

    def find(self, uses: Uses) -> _Tallied:
        phrases, counts = _counted(uses)
        rows = np.repeat(self._phrases.searchsorted(phrases).astype(np.int32), counts)
        is_known = self._phrases[rows] == uses.phrases
        is_one_word = (uses.phrases < 1 << STEM_BITS)[is_known]
        kinds = {"words": is_one_word, "phrases": ~is_one_word, "title": uses.is_in_title[is_known]}
        return _Tallied(rows[is_known], uses.slots[is_known], kinds)


def uptake(snapshot: Snapshot, periods: list[Array]) -> dict[str, Array]:
    """(documents,) for each kind of phrase. The earliest period comes first.

    A phrase earns credit by how many later papers use it for each that has used it so far.
    """
    if len(periods) < 2:
        return {}
    phrases = Phrases(snapshot)
    tally = _Tally()
    for period in reversed(periods):
        for docs in _batches(period):
            tally.add(phrases.uses(docs))

    found: dict[str, Array] = {}
    so_far = np.zeros(len(tally.totals), np.int64)
    for period in periods[:-1]:
        batches = [tally.find(phrases.uses(docs)) for docs in _batches(period)]
        for batch in batches:
            so_far += np.bincount(batch.rows, minlength=len(so_far))
        later = np.maximum(tally.totals - so_far, 0)
        credits = np.log1p(later / np.maximum(so_far, 1)) ** EMPHASIS
        for docs, (rows, slots, kinds) in zip(_batches(period), batches, strict=True):
            own = credits[rows]
            for kind, is_of_kind in kinds.items():
                sums = found.setdefault(f"uptake of its {kind}", np.zeros(snapshot.size))
                sums[docs] = np.bincount(slots, own * is_of_kind, len(docs)) ** (1 / EMPHASIS)
    return found


def _counted(uses: Uses) -> tuple[Array, Array]:
    """Each phrase once, and how many of the papers use it."""
    starts = np.flatnonzero(differs_from_previous(uses.phrases))
    return uses.phrases[starts], np.diff(starts, append=len(uses.phrases))


def _batches(docs: Array) -> Iterator[Array]:
    for first in range(0, len(docs), MOST_PAPERS):
        yield docs[first : first + MOST_PAPERS]
