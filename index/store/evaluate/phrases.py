"""Finds where terms stand in a row.

Each occurrence of a term gives one key: its document, and where the phrase would end if that
occurrence were part of it. A key that all the terms give is an occurrence of the phrase.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from index.store.arrayfile import Array
from index.store.evaluate.hits import shared_slots
from index.store.runs import differs_from_previous, run_indices
from index.store.snapshot import Postings, Snapshot

_END_BITS = 17  # A position takes 16, and the phrase may end beyond the last position.
_NOWHERE = Postings(np.empty(0, np.int32), np.empty(0, np.intp))


class _PhraseTerm(NamedTuple):
    frequency: int  # First, so that the rarest sorts first.
    text: str
    distance_to_end: int


def phrase_postings(
    snapshot: Snapshot, field: str, terms: Sequence[str], within: Array | None = None
) -> Postings:
    """The documents that hold the terms in a row, and how many times each does."""
    rarest, *others = _rarest_first(snapshot, field, terms)
    docs = _holders(snapshot, field, rarest.text, within)
    for term in others:
        docs = _holders(snapshot, field, term.text, docs)
    if not len(docs):
        return _NOWHERE

    # The keys that all the terms so far gave, ascending.
    ends = _keys(snapshot, field, rarest, docs)
    for term in others:
        keys = _keys(snapshot, field, term, docs)
        ends = _common_keys(ends, keys)
        if not len(ends):
            return _NOWHERE
        docs = _docs_of(ends)
    first_ends = ends.searchsorted(_lowest_keys(docs))  # (docs,)
    return Postings(docs, np.diff(first_ends, append=len(ends)))


def _rarest_first(snapshot: Snapshot, field: str, terms: Sequence[str]) -> list[_PhraseTerm]:
    found = []
    for place, text in enumerate(terms):
        frequency = snapshot.frequency(field, text)
        found.append(_PhraseTerm(frequency, text, len(terms) - place))
    return sorted(found)


def _holders(snapshot: Snapshot, field: str, term: str, within: Array | None) -> Array:
    docs = snapshot.postings(field, term).docs
    if within is None:
        return docs
    return docs.take(shared_slots(docs, within, snapshot.size))


def _keys(snapshot: Snapshot, field: str, term: _PhraseTerm, docs: Array) -> Array:
    """(the term's occurrences in `docs`,), ascending. Every one of `docs` holds the term."""
    postings = snapshot.postings(field, term.text)
    positions, starts = snapshot.positions(field, term.text)
    slots = shared_slots(postings.docs, docs, snapshot.size)
    counts = postings.counts.take(slots)  # (docs,)
    occurrences = run_indices(starts.take(slots), counts)
    keys_at_start = _lowest_keys(docs) + term.distance_to_end  # (docs,): for position 0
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
    is_repeat = both[1:] == both[:-1]
    common: Array = both[1:][is_repeat]
    return common
