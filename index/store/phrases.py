"""Finds where terms stand in a row.

Each occurrence of a term gives one key: its document, and where the phrase would end if that
occurrence were part of it. A key that all the terms give is an occurrence of the phrase.
"""

from collections.abc import Sequence

import numpy as np

from index.store.arrayfile import Array
from index.store.hits import NO_HITS, Hits, shared_slots
from index.store.runs import differs_from_previous, run_indices
from index.store.snapshot import Snapshot

_END_BITS = 17  # A position takes 16, and the phrase may end beyond the last position.


def phrase_postings(
    snapshot: Snapshot, field: str, terms: Sequence[str], within: Array | None = None
) -> Hits:
    """The documents that hold the terms in a row, and how many times each does."""
    places = sorted(range(len(terms)), key=lambda place: snapshot.frequency(field, terms[place]))
    rarest, *others = places
    found = snapshot.postings(field, terms[rarest]).within(within)
    for place in others:
        found = snapshot.postings(field, terms[place]).within(found.docs)
    docs = found.docs
    if not (others and len(docs)):
        return found

    # The keys that all the terms so far gave, ascending.
    ends = _keys(snapshot, field, terms[rarest:], docs)
    for place in others:
        ends = _common_keys(ends, _keys(snapshot, field, terms[place:], docs))
        if not len(ends):
            return NO_HITS
        docs = _docs_of(ends)
    first_ends = ends.searchsorted(_lowest_keys(docs))  # (docs,)
    return Hits(docs, np.diff(first_ends, append=len(ends)))


def _keys(snapshot: Snapshot, field: str, rest: Sequence[str], docs: Array) -> Array:
    """(the occurrences of the first term of a phrase's `rest`,), ascending. All `docs` hold it."""
    holders, all_counts = snapshot.postings(field, rest[0])
    positions, starts = snapshot.positions(field, rest[0])
    slots = shared_slots(holders, docs)
    counts = all_counts.take(slots)  # (docs,)
    occurrences = run_indices(starts.take(slots), counts)
    keys_at_start = _lowest_keys(docs) + len(rest)  # (docs,): for position 0
    keys: Array = np.repeat(keys_at_start, counts)
    keys += positions.take(occurrences)
    return keys


def _lowest_keys(docs: Array) -> Array:
    return docs.astype(np.int64) << _END_BITS


def _docs_of(keys: Array) -> Array:
    docs = (keys >> _END_BITS).astype(np.int32)
    return docs[differs_from_previous(docs)]


def _common_keys(keys: Array, others: Array) -> Array:
    """Both are ascending, so a stable sort is one merge, several times faster than intersect1d."""
    both = np.concatenate([keys, others])
    both.sort(kind="stable")
    return both.compress(~differs_from_previous(both))
