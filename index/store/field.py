"""The layout of one field in a segment's file: its terms in order, and their postings end to end.

Postings follow the order of the terms, so one term or a whole prefix is one slice of each array.
Terms are kept in pages, and only the first term of each page, its head, is held in memory.
"""

import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from index.store.arrayfile import Array, ArrayFile, ArrayWriter
from index.store.packing import read_docs, read_mostly_small, write_docs, write_mostly_small
from index.store.per_document import read_blob, write_blobs

TERMS_A_PAGE = 64
CACHED_PAGES = 256
POSTINGS_A_READ = 1 << 18
_AFTER_ALL_TEXT = b"\xff"  # No UTF-8 text holds this byte.


class InvertedField(NamedTuple):
    """One field of one segment, in memory."""

    terms: list[bytes]  # sorted; none holds a newline
    posting_starts: Array  # (terms + 1,): where each term's `docs` and `counts` start
    position_starts: Array  # (terms + 1,): where each term's `positions` start
    docs: Array  # (postings,): ascending within a term
    counts: Array  # (postings,): how often the term occurs in that document
    positions: Array  # (sum of counts,), or empty where the field keeps none
    lengths: Array  # (documents,): how many terms each document has


def write_field(out: ArrayWriter, field: str, inverted: InvertedField) -> None:
    terms = inverted.terms
    heads = b"\n".join(terms[::TERMS_A_PAGE])
    pages = []
    for first in range(0, len(terms), TERMS_A_PAGE):
        page = b"\n".join(terms[first : first + TERMS_A_PAGE])
        pages.append(zlib.compress(page, zlib.Z_BEST_SPEED))

    out.add(f"{field}.heads", "u1", [heads])
    write_blobs(out, f"{field}.pages", pages)
    out.add(f"{field}.posting_starts", "<u4", [inverted.posting_starts])
    write_docs(out, f"{field}.docs", inverted.docs)
    write_mostly_small(out, f"{field}.counts", inverted.counts)
    if len(inverted.positions):
        out.add(f"{field}.position_starts", "<u4", [inverted.position_starts])
        write_mostly_small(out, f"{field}.positions", inverted.positions)
    out.add(f"{field}.lengths", "<u2", [inverted.lengths])


def fields_in(file: ArrayFile) -> list[str]:
    heads = [name for name in file if name.endswith(".heads")]
    return sorted(name.removesuffix(".heads") for name in heads)


def _read_page(file: ArrayFile, field: str, number: int) -> list[bytes]:
    return zlib.decompress(read_blob(file, f"{field}.pages", number)).split(b"\n")


def _extent_of(starts: Array) -> range:
    return range(starts[0], starts[-1])


class FieldReader:
    """One field of one segment, on disk. A term's rank is its place in sorted order."""

    def __init__(self, file: ArrayFile, field: str) -> None:
        self._file = file
        self._field = field
        self._has_positions = f"{field}.positions" in file
        heads = file.read_bytes(f"{field}.heads")
        self._heads = heads.split(b"\n") if heads else []
        self._page = lru_cache(CACHED_PAGES)(partial(_read_page, file, field))

    def _seek(self, term: bytes) -> tuple[int, bool]:
        """The rank that the term has or would have, and whether it is there."""
        page_number = bisect_right(self._heads, term) - 1
        if page_number < 0:
            return 0, False
        page = self._page(page_number)
        slot = bisect_left(page, term)
        is_there = slot < len(page) and page[slot] == term
        return page_number * TERMS_A_PAGE + slot, is_there

    def _ranks_between(self, lowest: bytes, beyond: bytes) -> range:
        start, _ = self._seek(lowest)
        stop, _ = self._seek(beyond)
        return range(start, stop)

    def term_ranks(self, term: bytes) -> range:
        """Empty where the term is absent."""
        rank, is_there = self._seek(term)
        return range(rank, rank + 1) if is_there else range(0)

    def prefix_ranks(self, prefix: bytes) -> range:
        return self._ranks_between(prefix, prefix + _AFTER_ALL_TEXT)

    def ranks_from(self, term: bytes) -> range:
        return self._ranks_between(term, _AFTER_ALL_TEXT)

    def all_ranks(self) -> range:
        return self.ranks_from(b"")

    def term(self, rank: int) -> bytes:
        page = self._page(rank // TERMS_A_PAGE)
        return page[rank % TERMS_A_PAGE]

    def terms(self, ranks: range) -> Iterator[bytes]:
        return map(self.term, ranks)

    def posting_starts(self, ranks: range) -> Array:
        """(ranks + 1,): where each term's postings start, and where the last one's end."""
        return self._read("posting_starts", ranks.start, ranks.stop + 1)

    def position_starts(self, ranks: range) -> Array:
        """(ranks + 1,): where each term's positions start, and where the last one's end."""
        if not self._has_positions:
            return np.zeros(len(ranks) + 1, np.uint32)
        return self._read("position_starts", ranks.start, ranks.stop + 1)

    def frequencies(self, ranks: range) -> Array:
        """(ranks,): how many documents hold each term."""
        return np.diff(self.posting_starts(ranks))

    def postings(self, ranks: range) -> range:
        """The numbers of the terms' postings."""
        return _extent_of(self.posting_starts(ranks))

    def docs(self, ranks: range) -> Array:
        postings = self.postings(ranks)
        return read_docs(self._file, f"{self._field}.docs", postings.start, postings.stop)

    def docs_in_steps(self, ranks: range) -> Iterator[Array]:
        """A short prefix has millions of postings, which need not be in memory at once."""
        postings = self.postings(ranks)
        for start in postings[::POSTINGS_A_READ]:
            stop = min(start + POSTINGS_A_READ, postings.stop)
            yield read_docs(self._file, f"{self._field}.docs", start, stop)

    def counts(self, ranks: range) -> Array:
        postings = self.postings(ranks)
        return self._read_small("counts", postings)

    def positions(self, ranks: range) -> Array:
        return self._read_small("positions", _extent_of(self.position_starts(ranks)))

    def lengths(self) -> Array:
        return self._read("lengths")

    def _read(self, array: str, start: int = 0, stop: int | None = None) -> Array:
        return self._file.read(f"{self._field}.{array}", start, stop)

    def _read_small(self, array: str, slots: range) -> Array:
        if not slots:
            return np.empty(0, np.uint16)
        return read_mostly_small(self._file, f"{self._field}.{array}", slots.start, slots.stop)
