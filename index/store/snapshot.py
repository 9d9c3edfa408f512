"""One commit, seen as whole arrays across its segments. It never changes; threads may share it."""

import threading
from bisect import bisect_right
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

import numpy as np
from whoosh.fields import Schema

from index.errors import IndexDamaged
from index.store.arrayfile import Array, ArrayFile
from index.store.commit import Commit, latest_generation, read_commit
from index.store.field import FieldReader
from index.store.hits import Hits
from index.store.per_document import (
    read_column,
    read_labels,
    read_list,
    read_list_lengths,
    read_stored,
    read_vectors,
)
from index.store.runs import in_steps, run_starts, slots_among

LEAST_CACHE_BYTES = 32 * 1024 * 1024
CACHE_BYTES_A_DOCUMENT = 250
ENTRY_OVERHEAD = 600  # bytes, in the cache
CACHED_FREQUENCIES = 50_000
POSTINGS_A_READ = 1 << 18  # A short prefix has millions, which need not be in memory at once.

Cached = Array | tuple[Array, ...]
Value = TypeVar("Value", bound=Cached)
Arguments = TypeVarTuple("Arguments")
_Readers = Callable[[str], list[FieldReader]]  # of a field, one for each segment


class TermPositions(NamedTuple):
    positions: Array  # of one term, document after document
    starts: Array  # (postings + 1,): where each document's positions start


class PostingsByTerm(NamedTuple):
    terms: list[str]
    docs: Array  # (postings,)
    term_numbers: Array  # (postings,): each one's term, as an index into `terms`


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


class ArrayCache:
    """Drops what was used longest ago, so that memory does not grow in a long session."""

    def __init__(self, most_bytes: int) -> None:
        self._free_bytes = most_bytes
        self._entries: OrderedDict[Hashable, Cached] = OrderedDict()
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
                return cast(Value, self._entries[key])
        value = make()  # Outside the lock: it is slow, and may use the cache itself.
        with self._lock:
            if key not in self._entries:  # Another thread may have been quicker.
                self._entries[key] = value
                self._free_bytes -= _size(value)
            while self._free_bytes < 0:
                _, oldest = self._entries.popitem(last=False)
                self._free_bytes += _size(oldest)
        return value


def _size(value: Cached) -> int:
    arrays = value if isinstance(value, tuple) else (value,)
    return ENTRY_OVERHEAD + sum(array.nbytes for array in arrays)


def cached(
    read: Callable[["Snapshot", *Arguments], Value],
) -> Callable[["Snapshot", *Arguments], Value]:
    """Keeps what a function gives in its snapshot's cache."""

    def get(snapshot: "Snapshot", /, *arguments: *Arguments) -> Value:
        return snapshot.cache.get((read, arguments), lambda: read(snapshot, *arguments))

    return get


class Snapshot:
    """As in Whoosh, documents are numbered through the segments in order, deleted ones included."""

    def __init__(
        self, folder: Path, schema: Schema, commit: Commit, earlier: "Snapshot | None" = None
    ) -> None:
        """An `earlier` snapshot lends its open files, as an import commits hundreds of times."""
        self.schema = schema
        self.commit = commit
        already_open = earlier._files_by_id if earlier else {}
        attached = commit.attachment
        try:
            self._files_by_id: dict[str, ArrayFile] = {
                segment.segid: already_open.get(segment.segid) or segment.open(folder)
                for segment in commit.segments
            }
            self.attachment = ArrayFile(folder / attached.name, attached.seal) if attached else None
        except OSError as error:
            raise IndexDamaged("one of its files cannot be opened") from error
        self._files = list(self._files_by_id.values())

        sizes = [segment.size for segment in commit.segments]
        self._first_docs = list(accumulate(sizes, initial=0))
        self.size = sum(sizes)
        # (documents,): true for those that are not deleted
        self.live = _joined([segment.live() for segment in commit.segments], bool)

        self.cache = ArrayCache(max(LEAST_CACHE_BYTES, CACHE_BYTES_A_DOCUMENT * self.size))
        # Neither refers to the snapshot, so that its memory is freed as soon as it is dropped.
        self.readers = cache(partial(_field_readers, self._files, self._first_docs))
        self.frequency = lru_cache(CACHED_FREQUENCIES)(partial(_frequency, self.readers))

    @cached
    def postings(self, field: str, term: str) -> Hits:
        found = _term_in(self.readers(field), term)
        return Hits(
            docs=_joined([reader.docs(ranks) for reader, ranks in found], np.int32),
            scores=_joined([reader.counts(ranks) for reader, ranks in found], np.uint16),
        )

    @cached
    def positions(self, field: str, term: str) -> TermPositions:
        found = _term_in(self.readers(field), term)
        positions = _joined([reader.positions(ranks) for reader, ranks in found], np.uint16)
        _, counts = self.postings(field, term)
        return TermPositions(positions, run_starts(counts).astype(np.int32))

    @cached
    def with_prefix(self, field: str, prefix: str) -> Array:
        """(documents,): whether each holds a term that starts with the prefix."""
        mask = np.zeros(self.size, bool)
        for reader, ranks in self._starting_with(field, prefix):
            for postings in in_steps(reader.postings(ranks), POSTINGS_A_READ):
                mask[reader.docs_of(postings).astype(np.intp)] = True
        return mask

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
        for reader, ranks in self._starting_with(field, prefix):
            frequencies = reader.frequencies(ranks)
            for slot in _slots_of_largest(frequencies, most):
                term = reader.term(ranks[slot]).decode()
                found[term] += frequencies.item(slot)
        return dict(found.most_common(most))

    def postings_by_term(self, field: str, prefix: str = "") -> Iterator[PostingsByTerm]:
        """For each segment, the postings of all its terms that start with the prefix."""
        for reader, ranks in self._starting_with(field, prefix):
            yield PostingsByTerm(
                terms=[term.decode() for term in reader.terms(ranks)],
                docs=reader.docs(ranks),
                term_numbers=np.repeat(np.arange(len(ranks)), reader.frequencies(ranks)),
            )

    def numbered_postings(self, field: str, number_of: Callable[[str], int]) -> tuple[Array, Array]:
        """(the field's postings,) twice: each one's document, and the number of its term."""
        docs, numbers = [], []
        for segment in self.postings_by_term(field):
            docs.append(segment.docs)
            numbers.append(np.take(list(map(number_of, segment.terms)), segment.term_numbers))
        return _joined(docs, np.int32), _joined(numbers, np.intp)

    @cached
    def lengths(self, field: str) -> Array:
        """(documents,): how many terms each has in the field."""
        return _joined([reader.lengths() for reader in self.readers(field)], np.uint16)

    @cached
    def column(self, name: str) -> Array:
        """(documents,): unsigned 64-bit numbers."""
        return _joined([read_column(file, name) for file in self._files], np.uint64)

    @cached
    def listed(self, name: str) -> ListedNumbers:
        """Unsigned 64-bit numbers, those of deleted documents included."""
        numbers = _joined([read_list(file, name) for file in self._files], np.uint64)
        lengths = _joined([read_list_lengths(file, name) for file in self._files], np.int64)
        docs = np.arange(self.size, dtype=np.int32)
        return ListedNumbers(numbers, docs.repeat(lengths))

    def vectors(self) -> Iterator[Array]:
        """Every document's, in order and in blocks. They are read anew, and so take no memory."""
        for file, segment in zip(self._files, self.commit.segments, strict=True):
            yield from read_vectors(file, segment.size)

    def docs_with_hashes(self, column: str, hashes: Array) -> Array:
        """The live documents whose value in a column of hashes is one of those given."""
        docs = slots_among(self.column(column), hashes)
        return docs.compress(self.live[docs])

    def docs_listing(self, name: str, hashes: Array) -> Array:
        """The live documents whose list of hashes holds one of those given, once for each."""
        listed = self.listed(name)
        docs: Array = listed.docs[slots_among(listed.numbers, hashes)]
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

    def _starting_with(self, field: str, prefix: str) -> Iterator[tuple[FieldReader, range]]:
        """Each segment that has such terms, and their ranks."""
        for reader in self.readers(field):
            if ranks := reader.ranks(prefix.encode(errors="replace")):
                yield reader, ranks


def _field_readers(files: list[ArrayFile], first_docs: list[int], field: str) -> list[FieldReader]:
    return [FieldReader(file, field, first_docs[segment]) for segment, file in enumerate(files)]


def _term_in(readers: list[FieldReader], term: str) -> list[tuple[FieldReader, range]]:
    """Each segment that has the term, and its rank."""
    encoded = term.encode(errors="replace")
    return [(reader, ranks) for reader in readers if (ranks := reader.term_ranks(encoded))]


def _frequency(readers: _Readers, field: str, term: str) -> int:
    """How many documents hold the term. As in Whoosh, deleted ones count until a merge."""
    return sum(len(reader.postings(ranks)) for reader, ranks in _term_in(readers(field), term))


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
