"""Lists of documents with scores, and the set operations on them.

A list of documents is an ascending array of their numbers, and a slot is an index into one.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from index.store.arrayfile import Array
from index.store.runs import is_among, mask_of

# Binary search beats a mask of the whole library for a list this many times shorter.
SPARSE = 24


class Hits(NamedTuple):
    docs: Array  # ascending
    scores: Array  # (docs,): in postings, how many times each holds the term or the phrase

    @classmethod
    def unscored(cls, mask: Array) -> "Hits":
        docs = docs_in(mask)
        return cls(docs, np.zeros(len(docs)))

    def where(self, keep: Array) -> "Hits":
        """`keep` is a boolean for each hit, or ascending slots."""
        return Hits(self.docs[keep], self.scores[keep])

    def in_mask(self, mask: Array) -> "Hits":
        """`mask` is a boolean for each document of the snapshot."""
        keep = mask.take(self.docs)
        return self if keep.all() else self.where(keep)

    def within(self, docs: Array | None) -> "Hits":
        """Those that are in another list too. None stands for all documents."""
        if docs is None:
            return self
        slots = shared_slots(self.docs, docs)
        return Hits(self.docs.take(slots), self.scores.take(slots))

    def times(self, factor: float) -> "Hits":
        if factor == 1:
            return self
        return Hits(self.docs, self.scores * factor)

    def add_to(self, totals: Array) -> None:
        """`totals` has a score for each document of the snapshot."""
        np.add.at(totals, self.docs, self.scores)

    def best_slots(self, most: int | None) -> Array:
        return best_slots(self.scores, most)

    def holds(self, docs: Array) -> Array:
        """(docs,)"""
        return is_among(docs, self.docs)

    def scores_of(self, docs: Array) -> Array:
        """(docs,): 0 for those that are no hits."""
        if not len(self.docs):
            return np.zeros(len(docs), self.scores.dtype)
        slots = self.docs.searchsorted(docs).clip(max=len(self.docs) - 1)
        return np.where(self.docs[slots] == docs, self.scores[slots], 0)


NO_HITS = Hits(np.empty(0, np.int32), np.empty(0))


def best_slots(scores: Array, most: int | None) -> Array:
    """Those of the highest scores, the highest first."""
    if not most or most >= len(scores):
        return np.argsort(-scores, kind="stable")
    lowest = np.partition(scores, -most)[-most]  # Spares sorting a whole library.
    contenders = np.flatnonzero(scores >= lowest)
    return contenders[np.argsort(-scores[contenders], kind="stable")[:most]]


def docs_in(mask: Array) -> Array:
    return np.flatnonzero(mask).astype(np.int32)


def is_sparse(docs: Array, among: int) -> bool:
    return len(docs) * SPARSE < among


def shared_slots(docs: Array, others: Array) -> Array:
    """The slots in `docs` of the documents that are also in `others`."""
    if not len(docs) or not len(others):
        return np.empty(0, np.intp)
    size = max(docs[-1], others[-1]) + 1
    # Clearing a mask costs about as much as looking up a quarter of its documents in it.
    if is_sparse(others, max(len(docs), size // 4)):
        slots = docs.searchsorted(others)
        return slots.compress(docs.take(slots, mode="clip") == others)
    if is_sparse(docs, len(others)):
        return np.flatnonzero(is_among(docs, others))
    return np.flatnonzero(mask_of(others, size).take(docs))


def union(parts: Iterable[Hits]) -> Hits:
    """A document's scores add up."""
    parts = [part for part in parts if len(part.docs)]
    if not parts:
        return NO_HITS
    if len(parts) == 1:
        return parts[0]
    docs = np.concatenate([part.docs for part in parts], dtype=np.intp)
    scores = np.concatenate([part.scores for part in parts])
    sums = np.bincount(docs, scores)  # by document number
    distinct = docs_in(mask_of(docs, len(sums)))
    return Hits(distinct, sums.take(distinct))
