"""What a text is about, whatever its words: a vector for each stem, and their sum for a text.

`tests/training/meaning_table.py` trains the shipped table of stem vectors.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from index.store.arrayfile import Array
from index.store.field import InvertedField
from index.store.runs import run_starts
from index.store.snapshot import Snapshot

TABLE_FILE = Path(__file__).with_name("table.npz")
DIMENSIONS = 128
COMMON_STEMS = 3000  # The table's first rows: the everyday vocabulary of machine learning.
NEIGHBOUR_STEMS = 6000
TOPICALITY_OF_NEW_STEM = 1.5
UNKNOWN = -1

# A vector of length one is stored times this, as bytes. Hardly any value is beyond a half.
STORED_SCALE = 255
LARGEST_BYTE = 127
VECTORS_A_STEP = 1024  # so that they stay in the processor's cache


class Table:
    def __init__(self, stems: Sequence[str], directions: Array, scales: Array) -> None:
        """A stem's vector is its direction times its scale. The commonest stem comes first."""
        self._stems = stems
        self._row_of = dict(zip(stems, range(len(stems)), strict=True))
        self._directions = directions  # (stems, DIMENSIONS) of int8
        self._scales = scales  # (stems,)

    def __contains__(self, stem: str) -> bool:
        return stem in self._row_of

    def rows(self, stems: Collection[str]) -> Array:
        """(stems,): each one's row, or UNKNOWN."""
        return np.array([self._row_of.get(stem, UNKNOWN) for stem in stems], np.int32)

    def weights(self, rows: Array, counts: Array) -> Array:
        """(rows,): what to multiply each direction by, in a text that has its stem so often."""
        damped = 1 + np.log(counts, dtype=np.float32)
        weights: Array = damped * self._scales.take(rows)
        return weights

    def sum(self, rows: Array, weights: Array) -> Array:
        """(DIMENSIONS,)"""
        total: Array = weights @ self._directions.take(rows, axis=0).astype(np.float32)
        return total

    def vector(self, counts: Mapping[str, int]) -> Array:
        """(DIMENSIONS,): of length one, or zero for a text with no stem of the table."""
        known = {stem: count for stem, count in counts.items() if stem in self}
        rows = self.rows(known)
        weights = self.weights(rows, np.array(list(known.values())))
        return unit_length(self.sum(rows, weights))

    def neighbours(self, stem: str, most: int) -> dict[str, float]:
        """The commoner stems that mean most nearly the same, with their cosines."""
        if stem not in self:
            return {}
        cosines = self._commoner_units @ self.vector({stem: 1})
        nearest = np.argpartition(cosines, -most)[-most:].tolist()
        return {self._stems[row]: float(cosines[row]) for row in nearest}

    @cached_property
    def _commoner_units(self) -> Array:
        return unit_length(self._directions[:NEIGHBOUR_STEMS].astype(np.float32))

    def topicality(self, stem: str) -> float:
        """The length of its vector: `protein` has a long one, and `number` not."""
        if stem not in self:
            return TOPICALITY_OF_NEW_STEM
        row = self._row_of[stem]
        return float(self._scales[row] * np.linalg.norm(self._directions[row]))

    def common_share(self, stems: Collection[str]) -> float:
        """How many of a text's stems are common in machine learning, from 0 to 1."""
        rows = self.rows(stems)
        common = np.count_nonzero((rows != UNKNOWN) & (rows < COMMON_STEMS))
        return common / max(len(stems), 1)


def unit_length(vectors: Array) -> Array:
    """One vector, or one a row. A zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Array = vectors / np.maximum(lengths, 1e-6)
    return scaled


@cache
def shipped_table() -> Table:
    with np.load(TABLE_FILE) as file:
        stems = file["stems"].tobytes().decode().split("\n")
        return Table(stems, file["directions"], file["scales"])


def paper_vectors(text: InvertedField) -> Array:
    """(documents, DIMENSIONS) of int8, from the stems that the segment has counted already."""
    table = shipped_table()
    term_rows = table.rows([term.decode() for term in text.terms])
    rows = np.repeat(term_rows, np.diff(text.posting_starts))  # (postings,)
    known = np.flatnonzero(rows != UNKNOWN)
    by_document = known[text.docs[known].argsort(kind="stable")]
    rows = rows[by_document]
    weights = table.weights(rows, text.counts[by_document])

    documents = len(text.lengths)
    starts = run_starts(np.bincount(text.docs[known], minlength=documents)).tolist()
    sums = np.empty((documents, DIMENSIONS), np.float32)
    for doc in range(documents):
        own = slice(starts[doc], starts[doc + 1])
        sums[doc] = table.sum(rows[own], weights[own])
    scaled = np.round(unit_length(sums) * STORED_SCALE)
    return scaled.clip(-LARGEST_BYTE, LARGEST_BYTE).astype(np.int8)


class Vectors:
    """Of one snapshot."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._stored = np.empty((snapshot.size, DIMENSIONS), np.int8)
        done = 0
        for block in snapshot.vectors():
            self._stored[done : done + len(block)] = block
            done += len(block)

    def of(self, docs: Array) -> Array:
        """(docs, DIMENSIONS): about of length one, or zero."""
        vectors: Array = self._stored.take(docs, axis=0) * np.float32(1 / STORED_SCALE)
        return vectors

    def centre(self, docs: Array) -> Array:
        """(DIMENSIONS,): of length one."""
        return unit_length(self.of(docs).sum(axis=0))

    def cosines(self, vector: Array) -> Array:
        """(documents,): each paper's with a vector of length one."""
        scaled = (vector / STORED_SCALE).astype(np.float32)
        found = np.empty(len(self._stored), np.float32)
        for first in range(0, len(found), VECTORS_A_STEP):
            step = slice(first, first + VECTORS_A_STEP)
            found[step] = self._stored[step].astype(np.float32) @ scaled
        return found
