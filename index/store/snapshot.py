"""One commit of the index, seen as whole arrays across its segments. It never changes, and threads may share it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from whoosh.fields import Schema

from index.errors import IndexDamaged
from index.store.arrayfile import Array, ArrayFile
from index.store.cache import ArrayCache
from index.store.commit import Commit, latest_generation, read_commit
from index.store.segment import FieldReader, read_stored, running_total

CACHE_BYTES = 32 << 20
CACHE_BYTES_A_DOCUMENT = 250
POSTINGS_A_READ = 1 << 18
SIEVE_SIZE = 1 << 18
MOST_REMEMBERED_TERMS = 50_000


def open_snapshot(folder: Path, schema: Schema) -> "Snapshot":
    while True:
        generation = latest_generation(folder)
        try:
            return Snapshot(folder, schema, read_commit(folder, schema, generation))
        except IndexDamaged:
            # A writer deletes the old files as soon as it has committed new ones.
            if latest_generation(folder) == generation:
                raise


def _joined(pieces: list[Array], dtype: type) -> Array:
    return pieces[0] if len(pieces) == 1 else np.concatenate(pieces or [np.empty(0, dtype)])


class Snapshot:
    """Documents are numbered through the segments in order, deleted ones included, as Whoosh numbers them."""

    def __init__(
        self, folder: Path, schema: Schema, commit: Commit, earlier: "Snapshot | None" = None
    ) -> None:
        """Files are taken over from an `earlier` snapshot, as a long import commits hundreds of times."""
        self.schema = schema
        self.commit = commit
        opened = (
            {s.segid: file for s, file in zip(earlier.commit.segments, earlier._files, strict=True)}
            if earlier
            else {}
        )
        try:
            self._files: list[ArrayFile] = [
                opened.get(s.segid) or s.open(folder) for s in commit.segments
            ]
        except OSError as error:
            raise IndexDamaged("one of its files cannot be opened") from error
        self._offsets: list[int] = running_total(
            np.array([segment.size for segment in commit.segments])
        ).tolist()
        self.size: int = self._offsets[-1]
        self.live: Array = _joined([segment.live() for segment in commit.segments], bool)
        self.cache = ArrayCache(max(CACHE_BYTES, CACHE_BYTES_A_DOCUMENT * self.size))
        self._readers: dict[str, list[tuple[FieldReader, int]]] = {}
        self._frequencies: dict[tuple[str, str], int] = {}

    def _field(self, field: str) -> list[tuple[FieldReader, int]]:
        if field not in self._readers:
            pairs = zip(self._files, self._offsets, strict=False)
            self._readers[field] = [(FieldReader(file, field), offset) for file, offset in pairs]
        return self._readers[field]

    def _holding(
        self, field: str, text: str, *, as_prefix: bool = False
    ) -> Iterator[tuple[FieldReader, range, int]]:
        key = text.encode(errors="replace")
        for reader, offset in self._field(field):
            if ranks := (reader.prefix_ranks if as_prefix else reader.term_ranks)(key):
                yield reader, ranks, offset

    def frequency(self, field: str, term: str) -> int:
        """How many documents hold the term. Like Whoosh's, the count includes deleted ones until a merge."""
        if (known := self._frequencies.get((field, term))) is None:
            if len(self._frequencies) > MOST_REMEMBERED_TERMS:
                self._frequencies.clear()
            bounds = [
                reader.starts(ranks).tolist() for reader, ranks, _ in self._holding(field, term)
            ]
            known = self._frequencies[field, term] = sum(
                last[0] - first[0] for first, last in bounds
            )
        return known

    def postings(self, field: str, term: str) -> tuple[Array, Array]:
        """The documents that hold the term, ascending, and how often each does."""

        def read() -> tuple[Array, Array]:
            found = list(self._holding(field, term))
            docs = [
                reader.read("docs", ranks) + np.int32(offset) for reader, ranks, offset in found
            ]
            return _joined(docs, np.int32), _joined(
                [r.read("counts", ranks) for r, ranks, _ in found], np.uint16
            )

        return self.cache.get(("postings", field, term), read)

    def positions(self, field: str, term: str) -> tuple[Array, Array]:
        """Every position of the term, and for each of its postings where that posting's positions start."""

        def read() -> tuple[Array, Array]:
            positions = [
                reader.read("positions", ranks) for reader, ranks, _ in self._holding(field, term)
            ]
            return _joined(positions, np.uint16), running_total(
                self.postings(field, term)[1]
            ).astype(np.int32)

        return self.cache.get(("positions", field, term), read)

    def with_prefix(self, field: str, prefix: str) -> Array:
        """(documents,): whether each holds a term that starts with the prefix."""

        def read() -> tuple[Array]:
            found = np.zeros(self.size, bool)
            for reader, ranks, offset in self._holding(field, prefix, as_prefix=True):
                for docs in reader.read_docs_in_steps(ranks, POSTINGS_A_READ):
                    found[offset:][docs.astype(np.intp)] = True
            return (found,)

        return self.cache.get(("prefix", field, prefix), read)[0]

    def terms(self, field: str, prefix: str = "", most: int | None = None) -> dict[str, int]:
        """The terms that start with the prefix, or the `most` commonest of them, with their frequencies."""
        found: Counter[str] = Counter()
        for reader, ranks, _ in self._holding(field, prefix, as_prefix=True):
            sizes = np.diff(reader.starts(ranks)[:, 0])
            chosen = np.arange(len(sizes))
            if most is not None and len(sizes) > most:
                chosen = np.sort(np.argpartition(sizes, -most)[-most:])
            for slot, size in zip(chosen.tolist(), sizes[chosen].tolist(), strict=True):
                found[reader.term(ranks[slot]).decode()] += size
        return dict(found.most_common(most))

    def term_of_each(
        self, field: str, prefix: str = ""
    ) -> Iterator[tuple[list[str], Array, Array]]:
        """For each segment: the terms with the prefix, their postings' documents, and each posting's term."""
        for reader, ranks, offset in self._holding(field, prefix, as_prefix=True):
            slots = np.repeat(np.arange(len(ranks)), np.diff(reader.starts(ranks)[:, 0]))
            yield (
                [term.decode() for term in reader.terms(ranks)],
                reader.read("docs", ranks) + offset,
                slots,
            )

    def lengths(self, field: str) -> Array:
        return _joined([reader.lengths() for reader, _ in self._field(field)], np.uint16)

    def column(self, name: str) -> Array:
        def read() -> tuple[Array]:
            return (_joined([file.read(f"column.{name}") for file in self._files], np.uint64),)

        return self.cache.get(("column", name), read)[0]

    def holding(self, column: str, hashes: Array) -> Array:
        """The live documents whose value in a column of hashes is one of those given."""
        if not len(hashes):
            return np.empty(0, np.intp)
        # Hashes are evenly spread, so their low bits rule out nearly every document in one pass, with no sorting.
        values = self.column(column)
        sieve = np.zeros(SIEVE_SIZE, bool)
        sieve[hashes.view(np.int64) & (SIEVE_SIZE - 1)] = True
        docs = np.flatnonzero(sieve.take(values.view(np.int64) & (SIEVE_SIZE - 1)) & self.live)
        known = np.sort(hashes)
        return docs.compress(
            known.take(known.searchsorted(values[docs]), mode="clip") == values[docs]
        )

    def locate(self, doc: int) -> tuple[int, int]:
        """A document's segment, and its number there."""
        segment = bisect_right(self._offsets, doc) - 1
        return segment, doc - self._offsets[segment]

    def stored(self, doc: int) -> Any:
        segment, number = self.locate(doc)
        return read_stored(self._files[segment], number)

    def verify(self) -> None:
        for file in self._files:
            file.verify_all()
