"""The shipped table of stem vectors. `tests/training/meaning_table.py` trains it."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from index.store.arrayfile import Array

TABLE_FILE = Path(__file__).with_name("table.npz")
DIMENSIONS = 128
COMMON_STEMS = 3000  # The table's first rows: the everyday vocabulary of machine learning.
NEIGHBOUR_STEMS = 6000
TOPICALITY_OF_NEW_STEM = 1.5
UNKNOWN = -1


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


def save_table(path: Path, stems: Sequence[str], vectors: Array) -> None:
    """`vectors` is (stems, DIMENSIONS). Each is rounded to a byte a value."""
    scales = np.abs(vectors).max(axis=1) / np.iinfo(np.int8).max
    np.savez(
        path,
        stems=np.frombuffer("\n".join(stems).encode(), np.uint8),
        directions=np.round(vectors / scales[:, None]).astype(np.int8),
        scales=scales.astype(np.float32),
    )
