"""Sorts vectors into groups that point the same way: spherical k-means."""

import numpy as np

from index.indexing.contents.meaning import unit_length
from index.store.arrayfile import Array

LEARNED_FROM = 12_000  # vectors
ROUNDS = 8
FINE_GROUPS = 96
FINE_ROUNDS = 4
SAME_SUBJECT = 0.6  # the cosine from which two groups are one


def spread_rows(length: int, most: int) -> Array:
    return np.linspace(0, length, min(length, most), endpoint=False).astype(np.intp)


def centred(vectors: Array, around: Array | None = None) -> Array:
    """Without what they have in common, or what those `around` have. A zero vector stays zero."""
    mean = (vectors if around is None else around).mean(axis=0)
    return unit_length(vectors - mean * vectors.any(axis=1, keepdims=True))


def closeness(vectors: Array, memberships: Array) -> Array:
    """(groups, vectors): each one's cosine with the other members of each group.

    `memberships` has the same shape, and goes from 0 to 1.
    """
    sums = memberships @ vectors
    products = sums @ vectors.T
    squares = (sums * sums).sum(axis=1, keepdims=True)
    squares_without = squares - memberships * (2 * products - memberships)
    cosines: Array = (products - memberships) / np.sqrt(np.maximum(squares_without, 1e-3))
    return cosines


def memberships_of(groups: Array, count: int) -> Array:
    """(count, vectors), from each vector's group."""
    is_member: Array = groups == np.arange(count)[:, None]
    return is_member.astype(np.float32)


def clusters(vectors: Array, most: int) -> Array:
    """(vectors,): each one's group. Many small groups are joined, so that chance has little say."""
    some = vectors[spread_rows(len(vectors), LEARNED_FROM)]
    fine = _settled(some, some[spread_rows(len(some), FINE_GROUPS)], FINE_ROUNDS)
    centres = _settled(some, unit_length(_joined(_sums(some, fine), most)), ROUNDS)
    groups: Array = (vectors @ centres.T).argmax(axis=1)
    return groups


def _sums(vectors: Array, centres: Array) -> Array:
    """(centres, dimensions): of the vectors that are nearest to each."""
    return memberships_of((vectors @ centres.T).argmax(axis=1), len(centres)) @ vectors


def _settled(vectors: Array, centres: Array, rounds: int) -> Array:
    for _ in range(rounds):
        centres = unit_length(_sums(vectors, centres))
    return centres


def _joined(sums: Array, most: int) -> Array:
    """Again and again, joins the two groups whose members lose the least closeness by it."""
    while len(sums) > 1:
        products = sums @ sums.T
        squares = products.diagonal()
        lengths = np.sqrt(squares)
        together = np.sqrt(np.maximum(squares[:, None] + squares + 2 * products, 0))
        losses = lengths[:, None] + lengths - together
        np.fill_diagonal(losses, np.inf)
        if len(sums) <= most:
            losses[products < SAME_SUBJECT * np.outer(lengths, lengths)] = np.inf
        one, other = np.unravel_index(losses.argmin(), losses.shape)
        if losses[one, other] == np.inf:
            break
        sums[one] += sums[other]
        sums = np.delete(sums, other, axis=0)
    return sums
