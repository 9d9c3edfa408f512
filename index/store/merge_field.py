"""Joins one field of several segments.

A first pass counts the room that each term needs, so that the second can copy each segment's
postings straight to their places, a few thousand terms at a time.
"""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from index.store.arrayfile import Array
from index.store.field import FieldReader, InvertedField
from index.store.runs import run_indices, run_starts, run_sums

TERMS_A_STEP = 4096

# For each segment: its reader, and the mask of its documents that are not deleted.
LiveReaders = Sequence[tuple[FieldReader, Array]]


class _Room(NamedTuple):
    """What each term of one segment takes in the merged one."""

    postings: Array  # (the segment's terms,)
    positions: Array  # (the segment's terms,)


class _SegmentField(NamedTuple):
    reader: FieldReader
    live: Array  # (the segment's documents,): those to keep
    new_ranks: Array  # (the segment's terms,): each one's rank among the terms of all segments
    room: _Room


def merge_field(readers: LiveReaders, *, with_positions: bool) -> InvertedField:
    terms = _all_terms(readers)
    segments = _lined_up(readers, terms, with_positions)
    merged = _allocated(segments, terms)
    _fill(merged, segments, with_positions)
    return _without_unused_terms(merged)


def _all_terms(readers: LiveReaders) -> list[bytes]:
    terms: set[bytes] = set()
    for reader, _ in readers:
        terms.update(reader.terms(reader.all_ranks()))
    return sorted(terms)


def _lined_up(
    readers: LiveReaders, terms: list[bytes], with_positions: bool
) -> list[_SegmentField]:
    rank_of = {term: rank for rank, term in enumerate(terms)}
    segments = []
    for reader, live in readers:
        own_terms = reader.terms(reader.all_ranks())
        new_ranks = np.fromiter(map(rank_of.__getitem__, own_terms), np.int64)
        room = _room_needed(reader, live, with_positions)
        segments.append(_SegmentField(reader, live, new_ranks, room))
    return segments


def _steps(reader: FieldReader) -> Iterator[tuple[range, slice]]:
    """Some ranks at a time, as the reader takes them and as an array does."""
    ranks = reader.all_ranks()
    for start in ranks[::TERMS_A_STEP]:
        step = slice(start, start + TERMS_A_STEP)
        yield ranks[step], step


def _room_needed(reader: FieldReader, live: Array, with_positions: bool) -> _Room:
    all_ranks = reader.all_ranks()
    room = _Room(
        postings=reader.frequencies(all_ranks).astype(np.int64),
        positions=np.diff(reader.position_starts(all_ranks)).astype(np.int64),
    )
    if live.all():
        return room
    for ranks, step in _steps(reader):
        starts = run_starts(reader.frequencies(ranks))  # (ranks + 1,)
        is_kept = live[reader.docs(ranks)]  # (their postings,)
        room.postings[step] = run_sums(is_kept, starts)
        if with_positions:
            kept_counts = np.where(is_kept, reader.counts(ranks), 0)
            room.positions[step] = run_sums(kept_counts, starts)
    return room


def _allocated(segments: list[_SegmentField], terms: list[bytes]) -> InvertedField:
    """The merged field, with its `docs`, `counts` and `positions` still to be filled."""
    postings = np.zeros(len(terms), np.int64)  # (terms,): how many each has
    positions = np.zeros(len(terms), np.int64)
    lengths = []
    for segment in segments:
        postings[segment.new_ranks] += segment.room.postings
        positions[segment.new_ranks] += segment.room.positions
        lengths.append(segment.reader.lengths()[segment.live])
    return InvertedField(
        terms=terms,
        posting_starts=run_starts(postings),
        position_starts=run_starts(positions),
        docs=np.empty(postings.sum(), np.int32),
        counts=np.empty(postings.sum(), np.uint16),
        positions=np.empty(positions.sum(), np.uint16),
        lengths=np.concatenate(lengths),
    )


def _fill(merged: InvertedField, segments: list[_SegmentField], with_positions: bool) -> None:
    """Each segment in turn appends to every term's run, so documents stay in ascending order."""
    free_posting = merged.posting_starts.copy()  # by term: where its next posting goes
    free_position = merged.position_starts.copy()
    first_doc = 0
    for reader, live, new_ranks, room in segments:
        new_docs = first_doc + run_starts(live)  # by old number: the new one
        for ranks, step in _steps(reader):
            terms = new_ranks[step]
            docs = reader.docs(ranks)
            counts = reader.counts(ranks)
            is_kept = live[docs]

            slots = run_indices(free_posting[terms], room.postings[step])
            merged.docs[slots] = new_docs[docs[is_kept]]
            merged.counts[slots] = counts[is_kept]
            if with_positions:
                slots = run_indices(free_position[terms], room.positions[step])
                is_position_kept = np.repeat(is_kept, counts)
                merged.positions[slots] = reader.positions(ranks)[is_position_kept]
        free_posting[new_ranks] += room.postings
        free_position[new_ranks] += room.positions
        first_doc += int(np.count_nonzero(live))


def _without_unused_terms(merged: InvertedField) -> InvertedField:
    """Drops the terms that only deleted documents held."""
    is_used = np.diff(merged.posting_starts) > 0  # (terms,)
    is_start_kept = np.append(is_used, True)  # The last start is the end of them all.
    return merged._replace(
        terms=list(compress(merged.terms, is_used)),
        posting_starts=merged.posting_starts[is_start_kept],
        position_starts=merged.position_starts[is_start_kept],
    )
