"""One commit, seen as whole arrays across its segments. It never changes; threads may share it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from whoosh.fields import Schema

from index.errors import IndexDamaged
from index.store.arrayfile import Array, ArrayFile
from index.store.cache import ArrayCache
from index.store.commit import Commit, latest_generation, read_commit
from index.store.hashes import slots_among
from index.store.per_document import (
    lengths_column,
    read_column,
    read_labels,
    read_list,
    read_stored,
    read_vectors,
)
from index.store.runs import differs_from_previous, run_starts
from index.store.term_finder import TermFinder

LEAST_CACHE_BYTES = 32 * 1024 * 1024
CACHE_BYTES_A_DOCUMENT = 250
CACHED_FREQUENCIES = 50_000
TERMS_A_READ = 128


class Postings(NamedTuple):
    docs: Array  # ascending
    counts: Array  # (docs,): how many times each holds the term or the phrase


class TermPositions(NamedTuple):
    positions: Array  # of one term, document after document
    starts: Array  # (postings + 1,): where each document's positions start


class PostingsByTerm(NamedTuple):
    terms: list[str]
    docs: Array  # (postings,)
    term_numbers: Array  # (postings,): each one's term, as an index into `terms`


class Occurrences(NamedTuple):
    """Every place where some terms stand, term after term."""

    terms: list[str]
    totals: Array  # (terms,): how many places each has
    docs: Array  # (places,)
    positions: Array  # (places,)


class ListedNumbers(NamedTuple):
    """Every document's list of numbers, one after the other."""

    numbers: Array
    docs: Array  # (numbers,): whose each is


def open_snapshot(folder: Path, schema: Schema) -> "Snapshot":
    while True:
        generation = latest_generation(folder)
        try:
            commit = read_commit(folder, schema, generation)
            return Snapshot(folder, schema, commit)
        except IndexDamaged:
            # A writer deletes the old files as soon as it has committed new ones.
            if latest_generation(folder) == generation:
                raise


class Snapshot:
    """As in Whoosh, documents are numbered through the segments in order, deleted ones included."""

    def __init__(
        self, folder: Path, schema: Schema, commit: Commit, earlier: "Snapshot | None" = None
    ) -> None:
        """An `earlier` snapshot lends its open files, as an import commits hundreds of times."""
        self.schema = schema
        self.commit = commit
        already_open = earlier._files_by_id if earlier else {}
        self._files_by_id: dict[str, ArrayFile] = _open_files(folder, commit, already_open)
        self._files = list(self._files_by_id.values())
        self.attachment = _open_attachment(folder, commit)

        sizes = [segment.size for segment in commit.segments]
        self._first_docs = list(accumulate(sizes, initial=0))
        self.size = sum(sizes)
        # (documents,): true for those that are not deleted
        self.live = _joined([segment.live() for segment in commit.segments], bool)

        self.cache = ArrayCache(max(LEAST_CACHE_BYTES, CACHE_BYTES_A_DOCUMENT * self.size))
        self._finder = TermFinder(self._files, self._first_docs)
        self.frequency = lru_cache(CACHED_FREQUENCIES)(self._finder.frequency)

    def postings(self, field: str, term: str) -> Postings:
        def read() -> Postings:
            docs = []
            counts = []
            for reader, ranks, first_doc in self._finder.term(field, term):
                docs.append(reader.docs(ranks) + first_doc)
                counts.append(reader.counts(ranks))
            return Postings(_joined(docs, np.int32), _joined(counts, np.uint16))

        return self.cache.get(("postings", field, term), read)

    def positions(self, field: str, term: str) -> TermPositions:
        def read() -> TermPositions:
            positions = []
            for reader, ranks, _ in self._finder.term(field, term):
                positions.append(reader.positions(ranks))
            starts = run_starts(self.postings(field, term).counts)
            return TermPositions(_joined(positions, np.uint16), starts.astype(np.int32))

        return self.cache.get(("positions", field, term), read)

    def with_prefix(self, field: str, prefix: str) -> Array:
        """(documents,): whether each holds a term that starts with the prefix."""

        def read() -> Array:
            mask = np.zeros(self.size, bool)
            for reader, ranks, first_doc in self._finder.prefix(field, prefix):
                segment_mask = mask[first_doc:]
                for docs in reader.docs_in_steps(ranks):
                    segment_mask[docs.astype(np.intp)] = True
            return mask

        return self.cache.get(("prefix", field, prefix), read)

    def with_any(self, field: str, terms: Iterable[str]) -> Array:
        """(documents,): whether each holds one of the terms."""
        mask = np.zeros(self.size, bool)
        for term in terms:
            docs = self.postings(field, term).docs
            mask[docs.astype(np.intp)] = True
        return mask

    def terms(self, field: str, prefix: str = "", most: int | None = None) -> dict[str, int]:
        """The terms that start with the prefix, commonest first, with their frequencies."""
        found: Counter[str] = Counter()
        for reader, ranks, _ in self._finder.prefix(field, prefix):
            frequencies = reader.frequencies(ranks)
            for slot in _slots_of_largest(frequencies, most):
                term = reader.term(ranks[slot]).decode()
                found[term] += frequencies.item(slot)
        return dict(found.most_common(most))

    def postings_by_term(self, field: str, prefix: str = "") -> Iterator[PostingsByTerm]:
        """For each segment, the postings of all its terms that start with the prefix."""
        for reader, ranks, first_doc in self._finder.prefix(field, prefix):
            term_numbers = np.arange(len(ranks))
            yield PostingsByTerm(
                terms=[term.decode() for term in reader.terms(ranks)],
                docs=reader.docs(ranks) + first_doc,
                term_numbers=np.repeat(term_numbers, reader.frequencies(ranks)),
            )

    def occurrences(self, field: str) -> Iterator[Occurrences]:
        """The whole field, a few terms at a time."""
        for reader, all_ranks, first_doc in self._finder.prefix(field, ""):
            for start in range(0, len(all_ranks), TERMS_A_READ):
                ranks = all_ranks[start : start + TERMS_A_READ]
                yield Occurrences(
                    terms=[term.decode() for term in reader.terms(ranks)],
                    totals=np.diff(reader.position_starts(ranks)),
                    docs=np.repeat(reader.docs(ranks) + first_doc, reader.counts(ranks)),
                    positions=reader.positions(ranks),
                )

    def lengths(self, field: str) -> Array:
        """(documents,): how many terms each has in the field."""

        def read() -> Array:
            return _joined([reader.lengths() for reader in self._finder.readers(field)], np.uint16)

        return self.cache.get(("lengths", field), read)

    def column(self, name: str) -> Array:
        """(documents,): unsigned 64-bit numbers."""

        def read() -> Array:
            pieces = [read_column(file, name) for file in self._files]
            return _joined(pieces, np.uint64)

        return self.cache.get(("column", name), read)

    def listed(self, name: str) -> ListedNumbers:
        """Unsigned 64-bit numbers, those of deleted documents included."""

        def read() -> ListedNumbers:
            numbers = _joined([read_list(file, name) for file in self._files], np.uint64)
            lengths = [read_column(file, lengths_column(name)) for file in self._files]
            docs = np.arange(self.size, dtype=np.int32)
            return ListedNumbers(numbers, docs.repeat(_joined(lengths, np.uint64).view(np.int64)))

        return self.cache.get(("list", name), read)

    def vectors(self) -> Iterator[Array]:
        """Every document's, in order and in blocks. They are read anew, and so take no memory."""
        for file, segment in zip(self._files, self.commit.segments, strict=True):
            yield from read_vectors(file, segment.size)

    def docs_with_hashes(self, column: str, hashes: Array) -> Array:
        """The live documents whose value in a column of hashes is one of those given."""
        docs = slots_among(self.column(column), hashes)
        return docs.compress(self.live[docs])

    def docs_listing(self, name: str, hashes: Array) -> Array:
        """The live documents whose list of hashes holds one of those given, each once."""
        listed = self.listed(name)
        docs = np.sort(listed.docs[slots_among(listed.numbers, hashes)])
        docs = docs[differs_from_previous(docs)]  # `np.unique` takes 10 ms to import `np.ma`.
        return docs.compress(self.live[docs])

    def locate(self, doc: int) -> tuple[int, int]:
        """A document's segment, and its number there."""
        segment = bisect_right(self._first_docs, doc) - 1
        return segment, doc - self._first_docs[segment]

    def stored(self, doc: int) -> dict[str, Any]:
        segment, number = self.locate(doc)
        return read_stored(self._files[segment], number)

    def labels(self, docs: Array) -> list[str]:
        labels = np.empty(len(docs), object)
        segments = np.searchsorted(self._first_docs, docs, side="right") - 1
        for segment, file in enumerate(self._files):
            if (is_in := segments == segment).any():
                labels[is_in] = read_labels(file, docs[is_in] - self._first_docs[segment])
        return list(labels)

    def verify(self) -> None:
        for file in filter(None, [*self._files, self.attachment]):
            file.verify_all()


def _open_files(
    folder: Path, commit: Commit, already_open: dict[str, ArrayFile]
) -> dict[str, ArrayFile]:
    """By segment id, in the commit's order."""
    files = {}
    for segment in commit.segments:
        id = segment.segid
        try:
            files[id] = already_open.get(id) or segment.open(folder)
        except OSError as error:
            raise IndexDamaged("one of its files cannot be opened") from error
    return files


def _open_attachment(folder: Path, commit: Commit) -> ArrayFile | None:
    if commit.attachment is None:
        return None
    try:
        return ArrayFile(folder / commit.attachment.name, commit.attachment.seal)
    except OSError as error:
        raise IndexDamaged("one of its files cannot be opened") from error


def _joined(pieces: list[Array], dtype: type) -> Array:
    if not pieces:
        return np.empty(0, dtype)
    if len(pieces) == 1:
        return pieces[0]  # The usual case, and it needs no copy.
    return np.concatenate(pieces)


def _slots_of_largest(values: Array, most: int | None) -> Iterable[int]:
    """Ascending."""
    if most is None or len(values) <= most:
        return range(len(values))
    largest = np.argpartition(values, -most)[-most:]
    return sorted(largest.tolist())
