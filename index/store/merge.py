"""Joins segments into one, a field at a time, dropping deleted documents; and decides when that is worth it."""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from pathlib import Path

import numpy as np
from whoosh.fields import Schema

from index.store.arrayfile import Array, ArrayFile, ArrayWriter
from index.store.codec import ArraySegment, indexed_fields
from index.store.segment import FieldReader, Inverted, running_total, runs, write_blobs, write_field

LARGEST_SEGMENT = 130_000  # documents; a merge holds one field of its result in memory
SIZE_STEP = 4  # A segment is left alone until the smaller ones together reach 1/SIZE_STEP of it.
TERMS_A_STEP = 1 << 12
STORED_A_STEP = 1 << 10


def plan_merges(segments: Sequence[ArraySegment]) -> list[list[ArraySegment]]:
    """Groups worth joining. A small addition never pays for rewriting a large library."""
    groups: list[list[ArraySegment]] = []
    total = 0
    for segment in sorted(segments, key=ArraySegment.doc_count):
        size = segment.doc_count()
        if not groups or size > SIZE_STEP * total or size + total > LARGEST_SEGMENT:
            groups.append([])
            total = 0
        groups[-1].append(segment)
        total += size
    return [
        sorted(group, key=segments.index)
        for group in groups
        if len(group) > 1 or group[0].deleted_count() * SIZE_STEP > group[0].doc_count_all()
    ]


def merge_segments(folder: Path, schema: Schema, segments: Sequence[ArraySegment]) -> ArraySegment:
    files = [segment.open(folder) for segment in segments]
    lives = [segment.live() for segment in segments]
    merged = ArraySegment(sum(segment.doc_count() for segment in segments))
    merged.columns = segments[0].columns
    pairs = list(zip(files, lives, strict=True))
    with ArrayWriter(merged.path(folder)) as out:
        for name in indexed_fields(schema):
            readers = [FieldReader(file, name) for file in files]
            write_field(
                out, name, _merge_field(readers, lives, schema[name].format.supports("positions"))
            )
        for name in merged.columns:
            out.add(
                f"column.{name}", "<u8", (file.read(f"column.{name}")[live] for file, live in pairs)
            )
        sizes = np.concatenate([np.diff(file.read("stored.offsets"))[live] for file, live in pairs])
        write_blobs(
            out,
            "stored",
            (blob for file, live in pairs for blob in _live_stored(file, live)),
            sizes,
        )
        merged.seal = out.finish()
    return merged


def _live_stored(file: ArrayFile, live: Array) -> Iterator[bytes]:
    offsets = file.read("stored.offsets").tolist()
    for first, last in (
        np.flatnonzero(np.diff(live, prepend=False, append=False)).reshape(-1, 2).tolist()
    ):
        for start in range(first, last, STORED_A_STEP):
            yield file.read_bytes(
                "stored", offsets[start], offsets[min(start + STORED_A_STEP, last)]
            )


def _steps(reader: FieldReader) -> Iterator[range]:
    ranks = reader.ranks_from(b"")
    return (ranks[start : start + TERMS_A_STEP] for start in ranks[::TERMS_A_STEP])


def _live_sizes(reader: FieldReader, live: Array, with_positions: bool) -> Array:
    """(terms, 2): how many postings and positions each term has in documents that are not deleted."""
    if live.all():
        return np.diff(reader.starts(reader.ranks_from(b"")).astype(np.int64), axis=0)
    sizes = [np.zeros((0, 2), np.int64)]
    for ranks in _steps(reader):
        bounds = reader.starts(ranks)[:, 0]
        kept = live[reader.read("docs", ranks)]
        weights = (kept, reader.read("counts", ranks) * kept * with_positions)
        sizes.append(
            np.column_stack(
                [np.diff(running_total(weight)[bounds - bounds[0]]) for weight in weights]
            )
        )
    return np.concatenate(sizes)


def _merge_field(readers: list[FieldReader], lives: list[Array], with_positions: bool) -> Inverted:
    # Line the segments' terms up: `places[i][rank]` is where segment i's term stands among them all.
    terms = sorted({term for reader in readers for term in reader.terms(reader.ranks_from(b""))})
    place_of = dict(zip(terms, count(), strict=False))
    places = [
        np.fromiter(map(place_of.__getitem__, r.terms(r.ranks_from(b""))), np.int64)
        for r in readers
    ]
    del place_of

    sizes = [
        _live_sizes(reader, live, with_positions)
        for reader, live in zip(readers, lives, strict=True)
    ]
    totals = np.zeros((len(terms), 2), np.int64)
    for place, size in zip(places, sizes, strict=True):
        totals[place] += size
    starts = np.column_stack([running_total(totals[:, 0]), running_total(totals[:, 1])])

    # Each segment in turn appends to every term's run, so documents stay in ascending order.
    docs, counts = np.empty(starts[-1, 0], np.int32), np.empty(starts[-1, 0], np.uint16)
    positions = np.empty(starts[-1, 1], np.uint16)
    next_free, first_doc = starts[:-1].copy(), 0
    for reader, live, place, size in zip(readers, lives, places, sizes, strict=True):
        renumbered = running_total(live) + first_doc
        for ranks in _steps(reader):
            at, room = next_free[place[ranks.start : ranks.stop]], size[ranks.start : ranks.stop]
            old_docs, old_counts = reader.read("docs", ranks), reader.read("counts", ranks)
            kept = live[old_docs]
            slots = runs(at[:, 0], room[:, 0])
            docs[slots], counts[slots] = renumbered[old_docs[kept]], old_counts[kept]
            if with_positions:
                positions[runs(at[:, 1], room[:, 1])] = reader.read("positions", ranks)[
                    np.repeat(kept, old_counts)
                ]
        next_free[place] += size
        first_doc = renumbered[-1]

    used = totals[:, 0] > 0
    lengths = np.concatenate(
        [reader.lengths()[live] for reader, live in zip(readers, lives, strict=True)]
    )
    return Inverted(
        list(compress(terms, used)), starts[np.append(used, True)], docs, counts, positions, lengths
    )
