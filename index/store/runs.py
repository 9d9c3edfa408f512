"""Runs of different sizes, laid end to end in one flat array: how NumPy holds a list of lists."""

import numpy as np

from index.store.arrayfile import Array


def run_starts(sizes: Array) -> Array:
    """(runs + 1,): where each run starts, and last where they all end. [2, 3] gives [0, 2, 5]."""
    starts = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=starts[1:], dtype=np.int64)
    return starts


def run_indices(starts: Array, sizes: Array) -> Array:
    """Every index of some runs. Starts [10, 40] and sizes [2, 3] give [10, 11, 40, 41, 42]."""
    packed_starts = run_starts(sizes)
    shifts = starts - packed_starts[:-1]
    indices: Array = np.repeat(shifts, sizes)
    indices += np.arange(packed_starts[-1])
    return indices


def run_sums(values: Array, starts: Array) -> Array:
    """(runs,): the sum of each run's values, for `starts` as `run_starts` gives them."""
    sums_so_far = run_starts(values)
    return np.diff(sums_so_far[starts])


def differs_from_previous(values: Array) -> Array:
    """(values,): in a sorted array, whether each is the first of a run of equal values."""
    differs = np.ones(len(values), bool)
    differs[1:] = values[1:] != values[:-1]
    return differs
