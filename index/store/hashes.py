"""Finds values in an array of evenly spread unsigned 64-bit numbers."""

import numpy as np

from index.store.arrayfile import Array

SIEVE_SIZE = 1 << 18


def slots_among(hashes: Array, wanted: Array) -> Array:
    """The places in `hashes` that hold one of those wanted, ascending."""
    if not len(wanted):
        return np.empty(0, np.intp)
    # The low bits rule out nearly every place in one pass. `np.isin` would sort them all.
    sieve = np.zeros(SIEVE_SIZE, bool)
    sieve[_low_bits(wanted)] = True
    candidates = np.flatnonzero(sieve.take(_low_bits(hashes)))

    wanted = np.sort(wanted)
    held = hashes[candidates]
    nearest = wanted.take(wanted.searchsorted(held), mode="clip")
    return candidates.compress(nearest == held)


def repeated(hashes: Array) -> Array:
    """Those that occur more than once."""
    in_order = np.sort(hashes)
    found: Array = in_order[1:][in_order[1:] == in_order[:-1]]
    return found


def _low_bits(hashes: Array) -> Array:
    return hashes.view(np.int64) & (SIEVE_SIZE - 1)
