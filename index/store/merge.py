"""Joins segments into one without their deleted documents, and decides when that is worth it."""

from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from index.store.arrayfile import Array, ArrayWriter
from index.store.codec import ArraySegment
from index.store.field import FieldReader, InvertedField, fields_in, write_field
from index.store.per_document import Sources, copy_documents
from index.store.runs import in_steps, run_indices, run_starts, run_sums

LARGEST_SEGMENT = 130_000  # documents; a merge holds one field of its result in memory
WORTHWHILE_SHARE = 0.25  # of a segment must be added to it, or deleted, before it is rewritten
TERMS_A_STEP = 4096


class _SegmentField(NamedTuple):
    reader: FieldReader
    live: Array  # (the segment's documents,): those to keep
    new_ranks: Array  # (the segment's terms,): each one's rank among the terms of all segments
    postings: Array  # (the segment's terms,): how many each keeps
    positions: Array  # likewise


def plan_merges(segments: Sequence[ArraySegment]) -> list[list[ArraySegment]]:
    """Groups worth joining. A small addition never pays for rewriting a large library."""
    return [
        sorted(group, key=segments.index)
        for group in _grouped_by_size(segments)
        if len(group) > 1 or _has_many_deletions(group[0])
    ]


def _grouped_by_size(segments: Sequence[ArraySegment]) -> list[list[ArraySegment]]:
    groups: list[list[ArraySegment]] = []
    group_size = 0
    for segment in sorted(segments, key=ArraySegment.doc_count):
        size = segment.doc_count()
        is_worthwhile = group_size >= WORTHWHILE_SHARE * size
        fits = group_size + size <= LARGEST_SEGMENT
        if groups and is_worthwhile and fits:
            groups[-1].append(segment)
            group_size += size
        else:
            groups.append([segment])
            group_size = size
    return groups


def _has_many_deletions(segment: ArraySegment) -> bool:
    return segment.deleted_count() > WORTHWHILE_SHARE * segment.size


def merge_segments(folder: Path, segments: Sequence[ArraySegment]) -> ArraySegment:
    sources = [(segment.open(folder), segment.live()) for segment in segments]
    merged = ArraySegment(sum(segment.doc_count() for segment in segments))
    merged.columns = segments[0].columns
    first_file, _ = sources[0]
    with ArrayWriter(merged.path(folder)) as out:
        for field in fields_in(first_file):
            # Left unnamed, so that one field's arrays are freed before the next is merged.
            write_field(out, field, _merged_field(field, sources))
        copy_documents(out, merged.columns, sources)
        merged.seal = out.finish()
    return merged


def _merged_field(field: str, sources: Sources) -> InvertedField:
    """Counts the room that each term needs, so that postings can go straight to their places."""
    terms, segments = _lined_up(field, sources)
    postings = np.zeros(len(terms), np.int64)  # (terms,): how many each has
    positions = np.zeros(len(terms), np.int64)
    for segment in segments:
        postings[segment.new_ranks] += segment.postings
        positions[segment.new_ranks] += segment.positions

    is_used = postings > 0  # Only deleted documents held the others.
    merged = InvertedField(
        terms=list(compress(terms, is_used)),
        posting_starts=run_starts(postings[is_used]),
        position_starts=run_starts(positions[is_used]),
        docs=np.empty(postings.sum(), np.int32),
        counts=np.empty(postings.sum(), np.uint16),
        positions=np.empty(positions.sum(), np.uint16),
        lengths=np.concatenate([segment.reader.lengths()[segment.live] for segment in segments]),
    )
    _fill(merged, segments, run_starts(postings), run_starts(positions))
    return merged


def _lined_up(field: str, sources: Sources) -> tuple[list[bytes], list[_SegmentField]]:
    """The terms of all the segments in order, and where each segment's stand among them."""
    readers = [FieldReader(file, field) for file, _ in sources]
    terms = sorted({term for reader in readers for term in reader.terms(reader.ranks())})
    rank_of = {term: rank for rank, term in enumerate(terms)}
    segments = []
    for reader, (_, live) in zip(readers, sources, strict=True):
        new_ranks = np.fromiter(map(rank_of.__getitem__, reader.terms(reader.ranks())), np.int64)
        segments.append(_SegmentField(reader, live, new_ranks, *_room_needed(reader, live)))
    return terms, segments


def _room_needed(reader: FieldReader, live: Array) -> tuple[Array, Array]:
    """(the segment's terms,) twice: how many postings each keeps, and how many positions."""
    postings = reader.frequencies(reader.ranks()).astype(np.int64)
    positions = reader.position_counts(reader.ranks()).astype(np.int64)
    if live.all():
        return postings, positions
    for ranks in in_steps(reader.ranks(), TERMS_A_STEP):
        step = slice(ranks.start, ranks.stop)
        starts = run_starts(reader.frequencies(ranks))  # (ranks + 1,)
        is_kept = live[reader.docs(ranks)]  # (their postings,)
        postings[step] = run_sums(is_kept, starts)
        if reader.has_positions:
            positions[step] = run_sums(np.where(is_kept, reader.counts(ranks), 0), starts)
    return postings, positions


def _fill(
    merged: InvertedField, segments: list[_SegmentField], free_posting: Array, free_position: Array
) -> None:
    """Each segment in turn appends to every term's run, so documents stay in ascending order.

    The last two arrays say for each term where its next posting and its next position go.
    """
    first_doc = 0
    for reader, live, new_ranks, postings, positions in segments:
        new_docs = first_doc + run_starts(live)  # by old number: the new one
        for ranks in in_steps(reader.ranks(), TERMS_A_STEP):
            step = slice(ranks.start, ranks.stop)
            terms = new_ranks[step]
            docs = reader.docs(ranks)
            counts = reader.counts(ranks)
            is_kept = live[docs]

            slots = run_indices(free_posting[terms], postings[step])
            merged.docs[slots] = new_docs[docs[is_kept]]
            merged.counts[slots] = counts[is_kept]
            if reader.has_positions:
                slots = run_indices(free_position[terms], positions[step])
                merged.positions[slots] = reader.positions(ranks)[np.repeat(is_kept, counts)]
        free_posting[new_ranks] += postings
        free_position[new_ranks] += positions
        first_doc += int(np.count_nonzero(live))
