"""Joins segments into one without their deleted documents, and decides when that is worth it."""

from collections.abc import Sequence
from pathlib import Path

from whoosh.fields import Schema

from index.store.arrayfile import ArrayWriter
from index.store.codec import ArraySegment, indexed_fields, keeps_positions
from index.store.field import FieldReader, write_field
from index.store.merge_field import merge_field
from index.store.per_document import (
    copy_labels,
    copy_list,
    copy_stored,
    copy_vectors,
    lists_among,
    read_column,
    write_column,
)

LARGEST_SEGMENT = 130_000  # documents; a merge holds one field of its result in memory
WORTHWHILE_SHARE = 0.25  # of a segment must be added to it, or deleted, before it is rewritten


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


def merge_segments(folder: Path, schema: Schema, segments: Sequence[ArraySegment]) -> ArraySegment:
    sources = [(segment.open(folder), segment.live()) for segment in segments]
    merged = ArraySegment(sum(segment.doc_count() for segment in segments))
    merged.columns = segments[0].columns
    with ArrayWriter(merged.path(folder)) as out:
        for field in indexed_fields(schema):
            readers = [(FieldReader(file, field), live) for file, live in sources]
            with_positions = keeps_positions(schema, field)
            # Left unnamed, so that one field's arrays are freed before the next is merged.
            write_field(out, field, merge_field(readers, with_positions=with_positions))
        for column in merged.columns:
            pieces = (read_column(file, column)[live] for file, live in sources)
            write_column(out, column, pieces)
        for name in lists_among(merged.columns):
            copy_list(out, name, sources)
        copy_vectors(out, sources)
        copy_stored(out, sources)
        copy_labels(out, sources)
        merged.seal = out.finish()
    return merged
