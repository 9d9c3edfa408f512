"""The shipped ranker, a sum of small decision trees. `tests/training/ranker.py` trains it.

All the trees are evaluated at once. Leaves are numbered from the left, and a split that goes right
rules out those on its left. The first leaf that no split rules out is where a row ends.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from index.store.arrayfile import Array

MODEL_FILE = Path(__file__).with_name("model.npz")
LEAVES = 16  # a bit each


class Trees(NamedTuple):
    features: Array  # (splits, trees): the row that each split looks at
    thresholds: Array  # (splits, trees): it goes right above this
    left_leaves: Array  # (splits, trees): as bits
    values: Array  # (trees, LEAVES)
    slopes: Array  # (features,): a sentence adds up many small signs, which trees do badly

    def scores(self, measured: Array, *, is_sentence: bool) -> Array:
        """(candidates,), from (features, candidates) of float32."""
        trees = len(self.values)
        ruled_out = np.zeros((trees, measured.shape[1]), np.uint16)
        for features, thresholds, left_leaves in zip(
            self.features, self.thresholds, self.left_leaves, strict=True
        ):
            goes_right = measured.take(features, axis=0) > thresholds[:, None]
            ruled_out |= goes_right * left_leaves[:, None]
        leaves = np.bitwise_count(ruled_out ^ (ruled_out + 1)) - 1  # the lowest bit that is not set
        slots = leaves + np.arange(0, trees * LEAVES, LEAVES)[:, None]
        scores: Array = self.values.take(slots).sum(axis=0)
        return scores + self.slopes @ measured if is_sentence else scores


@cache
def shipped_trees() -> Trees:
    with np.load(MODEL_FILE) as file:
        return Trees(*(file[name] for name in Trees._fields))
