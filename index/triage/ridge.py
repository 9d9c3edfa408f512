"""Ridge regression, solved in the dual by conjugate gradients: a few passes over the examples."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from index.store.arrayfile import Array
from index.triage.features import Features, Source

PENALTY = 3.0
TOLERANCE = 1e-3  # of the targets' length
MOST_STEPS = 30


class Example(NamedTuple):
    source: Source
    target: float
    trust: float = 1.0  # how much it counts


def fit(examples: Sequence[Example], features: Features) -> Array:
    """(features,): the model's weights."""
    matrix = features.matrix([example.source for example in examples])
    width = len(features.names)
    targets = np.array([example.target for example in examples])
    penalties = PENALTY / np.array([example.trust for example in examples])

    def kernel_times(by_example: Array) -> Array:
        intercept = by_example.sum()
        likeness = matrix.times(matrix.weighted_sum(by_example, width))
        product: Array = likeness + intercept + penalties * by_example
        return product

    return matrix.weighted_sum(_solve(kernel_times, targets, penalties + 1), width)


def _solve(times: Callable[[Array], Array], wanted: Array, diagonal: Array) -> Array:
    """The vector that `times` takes to `wanted`."""
    solution = np.zeros(len(wanted))
    residual = wanted.copy()
    direction = residual / diagonal
    size = residual @ direction
    for _ in range(MOST_STEPS):
        image = times(direction)
        step = size / (direction @ image)
        solution += step * direction
        residual -= step * image
        if np.linalg.norm(residual) <= TOLERANCE * np.linalg.norm(wanted):
            break
        size, last_size = residual @ (residual / diagonal), size
        direction = residual / diagonal + size / last_size * direction
    return solution
