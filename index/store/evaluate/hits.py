"""Lists of documents with scores, and the set operations on them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from index.store.arrayfile import Array
from index.store.runs import differs_from_previous

# Binary search and sorting beat a mask of the whole library for a list this many times shorter.
SPARSE = 24


class Hits(NamedTuple):
    docs: Array  # ascending
    scores: Array  # (docs,)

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
        if not len(self.docs):
            return np.zeros(len(docs), bool)
        is_held: Array = self.docs.take(self.docs.searchsorted(docs), mode="clip") == docs
        return is_held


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


def shared_slots(docs: Array, others: Array, library_size: int) -> Array:
    """The slots in `docs` of the documents that are also in `others`."""
    if not len(docs) or not len(others):
        return np.empty(0, np.intp)
    # Clearing a mask costs about as much as looking up a quarter of its documents in it.
    mask_cost = max(len(docs), library_size // 4)
    if is_sparse(others, mask_cost):
        slots = docs.searchsorted(others)
        nearest = docs.take(slots, mode="clip")
        return slots.compress(nearest == others)
    if is_sparse(docs, len(others)):
        nearest = others.take(others.searchsorted(docs), mode="clip")
        return np.flatnonzero(nearest == docs)
    mask = np.zeros(library_size, bool)
    mask[others.astype(np.intp)] = True
    return np.flatnonzero(mask.take(docs))


def union(parts: Iterable[Hits], library_size: int) -> Hits:
    """A document's scores add up."""
    parts = [part for part in parts if len(part.docs)]
    if not parts:
        return NO_HITS
    if len(parts) == 1:
        return parts[0]
    docs = np.concatenate([part.docs for part in parts], dtype=np.intp)
    scores = np.concatenate([part.scores for part in parts])
    if is_sparse(docs, library_size):
        return _summed_by_sorting(docs, scores)
    return _summed_by_mask(docs, scores, library_size)


def _summed_by_sorting(docs: Array, scores: Array) -> Hits:
    order = docs.argsort(kind="stable")
    docs = docs[order]
    firsts = np.flatnonzero(differs_from_previous(docs))
    sums = np.add.reduceat(scores[order], firsts)
    return Hits(docs[firsts].astype(np.int32), sums)


def _summed_by_mask(docs: Array, scores: Array, library_size: int) -> Hits:
    mask = np.zeros(library_size, bool)
    mask[docs] = True
    distinct = np.flatnonzero(mask)
    sums = np.bincount(docs, scores)  # by document number
    return Hits(distinct.astype(np.int32), sums.take(distinct))
