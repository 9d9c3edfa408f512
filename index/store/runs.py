"""Flat arrays: runs laid end to end, which is how NumPy holds a list of lists, and look-ups."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeVar

import numpy as np

from index.store.arrayfile import Array

Items = TypeVar("Items", Array, range, list[Any])
SIEVE_SIZE = 1 << 18


class Numbered(NamedTuple):
    """The words of some texts, end to end."""

    distinct: list[str]
    numbers: Array  # (words,): each word of each text, as its index in `distinct`
    lengths: Array  # (texts,): how many words each has


def number_words(texts: Iterable[str | Sequence[str]]) -> Numbered:
    """A text is split at its spaces, unless it is given as words."""
    # Looking a new word up gives it the next number, so no Python code runs for each word.
    number_of: dict[str, int] = defaultdict(count().__next__)
    numbers: list[int] = []
    lengths = []
    for text in texts:
        words = text.split() if isinstance(text, str) else text
        numbers += map(number_of.__getitem__, words)
        lengths.append(len(words))
    return Numbered(list(number_of), np.array(numbers, np.int32), np.array(lengths))


def in_steps(items: Items, size: int) -> Iterator[Items]:
    """Runs of one size, but for the last."""
    for first in range(0, len(items), size):
        yield items[first : first + size]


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


def mask_of(slots: Array | list[int], size: int) -> Array:
    """(size,): true in those places."""
    mask = np.zeros(size, bool)
    mask[np.asarray(slots, np.intp)] = True
    return mask


def is_among(values: Array, ascending: Array) -> Array:
    """(values,): by binary search."""
    if not len(ascending):
        return np.zeros(len(values), bool)
    is_found: Array = ascending.take(ascending.searchsorted(values), mode="clip") == values
    return is_found


def slots_among(hashes: Array, wanted: Array) -> Array:
    """The places that hold one of those wanted, ascending. Hashes have 64 evenly spread bits."""
    if not len(wanted):
        return np.empty(0, np.intp)
    # The low bits rule out nearly every place in one pass. `np.isin` would sort them all.
    sieve = mask_of(_low_bits(wanted), SIEVE_SIZE)
    candidates = np.flatnonzero(sieve.take(_low_bits(hashes)))
    return candidates.compress(is_among(hashes[candidates], np.sort(wanted)))


def _low_bits(hashes: Array) -> Array:
    return hashes.view(np.int64) & (SIEVE_SIZE - 1)
