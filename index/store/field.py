"""The layout of one field in a segment's file: its terms in order, and their postings end to end.

Postings follow the order of the terms, so one term or a whole prefix is one slice of each array.
Terms are kept in pages, and only the first term of each page, its head, is held in memory.
Numbers are packed into fewer bytes than their type has, in ways that keep any slice cheap to read.
"""

import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Literal, NamedTuple

import numpy as np

from index.store.arrayfile import Array, ArrayFile, ArrayWriter
from index.store.per_document import read_blob, write_blobs
from index.store.runs import in_steps, run_starts

TERMS_A_PAGE = 64
CACHED_PAGES = 256
_AFTER_ALL_TEXT = b"\xff"  # No UTF-8 text holds this byte.

LARGE = 255  # In an array of bytes, this stands for any number from here on.
NUMBERS_A_BLOCK = 4096
NUMBERS_A_WRITE = 1 << 20  # so that no copy of a whole array is made
LOW_BITS = 16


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
    pages = [b"\n".join(terms) for terms in in_steps(inverted.terms, TERMS_A_PAGE)]
    out.add(f"{field}.heads", "u1", [b"\n".join(inverted.terms[::TERMS_A_PAGE])])
    write_blobs(out, f"{field}.pages", [zlib.compress(page, zlib.Z_BEST_SPEED) for page in pages])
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


class FieldReader:
    """One field of one segment, on disk. A term's rank is its place in sorted order."""

    def __init__(self, file: ArrayFile, field: str, first_doc: int = 0) -> None:
        """The segment's documents are numbered from `first_doc`."""
        self.has_positions = f"{field}.positions" in file
        self._file = file
        self._field = field
        self._first_doc = first_doc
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

    def term_ranks(self, term: bytes) -> range:
        """Empty where the term is absent."""
        rank, is_there = self._seek(term)
        return range(rank, rank + 1) if is_there else range(0)

    def ranks(self, prefix: bytes = b"") -> range:
        start, _ = self._seek(prefix)
        stop, _ = self._seek(prefix + _AFTER_ALL_TEXT)
        return range(start, stop)

    def term(self, rank: int) -> bytes:
        page = self._page(rank // TERMS_A_PAGE)
        return page[rank % TERMS_A_PAGE]

    def terms(self, ranks: range) -> Iterator[bytes]:
        return map(self.term, ranks)

    def frequencies(self, ranks: range) -> Array:
        """(ranks,): how many documents hold each term."""
        return np.diff(self._starts("posting", ranks))

    def position_counts(self, ranks: range) -> Array:
        """(ranks,): how many positions each term has."""
        if not self.has_positions:
            return np.zeros(len(ranks), np.uint32)
        return np.diff(self._starts("position", ranks))

    def postings(self, ranks: range) -> range:
        """The numbers of the terms' postings."""
        starts = self._starts("posting", ranks)
        return range(starts[0], starts[-1])

    def docs(self, ranks: range) -> Array:
        return self.docs_of(self.postings(ranks))

    def docs_of(self, postings: range) -> Array:
        docs = read_docs(self._file, f"{self._field}.docs", postings.start, postings.stop)
        docs += self._first_doc
        return docs

    def counts(self, ranks: range) -> Array:
        postings = self.postings(ranks)
        return read_mostly_small(self._file, f"{self._field}.counts", postings.start, postings.stop)

    def positions(self, ranks: range) -> Array:
        start, stop = self._starts("position", ranks)[[0, -1]].tolist()
        return read_mostly_small(self._file, f"{self._field}.positions", start, stop)

    def lengths(self) -> Array:
        return self._file.read(f"{self._field}.lengths")

    def _starts(self, kind: Literal["posting", "position"], ranks: range) -> Array:
        """(ranks + 1,): where each term's run starts, and where the last one's ends."""
        return self._file.read(f"{self._field}.{kind}_starts", ranks.start, ranks.stop + 1)


def write_mostly_small(out: ArrayWriter, name: str, numbers: Array) -> None:
    """A byte each. The few that need two are kept apart, with how many each block has before it."""
    large = [block[block >= LARGE] for block in in_steps(numbers, NUMBERS_A_BLOCK)]
    out.add(name, "u1", (np.minimum(step, LARGE) for step in in_steps(numbers, NUMBERS_A_WRITE)))
    out.add(f"{name}.large", "<u2", large)
    out.add(f"{name}.before", "<u4", [run_starts(np.array([len(each) for each in large]))])


def read_mostly_small(file: ArrayFile, name: str, start: int, stop: int) -> Array:
    """16-bit numbers."""
    block, lead = divmod(start, NUMBERS_A_BLOCK)
    from_block = file.read(name, start - lead, stop)
    numbers = from_block[lead:].astype(np.uint16)
    slots = np.flatnonzero(from_block[lead:] == LARGE)
    if len(slots):
        before_block = file.read(f"{name}.before", block, block + 1).item()
        first = before_block + int(np.count_nonzero(from_block[:lead] == LARGE))
        numbers[slots] = file.read(f"{name}.large", first, first + len(slots))
    return numbers


def write_docs(out: ArrayWriter, name: str, docs: Array) -> None:
    """Two bytes each, and an array of bits for each higher bit that any of them has."""
    out.add(name, "<u2", in_steps(docs, NUMBERS_A_WRITE))  # The cast keeps the low bits.
    for bit in range(LOW_BITS, int(docs.max(initial=0)).bit_length()):
        has_bit = (step & (1 << bit) != 0 for step in in_steps(docs, NUMBERS_A_WRITE))
        out.add(f"{name}.bit{bit}", "u1", map(np.packbits, has_bit))


def read_docs(file: ArrayFile, name: str, start: int, stop: int) -> Array:
    """32-bit numbers."""
    docs = file.read(name, start, stop).astype(np.int32)
    first_byte, lead = divmod(start, 8)
    bit = LOW_BITS
    while f"{name}.bit{bit}" in file:
        packed = file.read(f"{name}.bit{bit}", first_byte, stop // 8 + 1)
        has_bit = np.unpackbits(packed)[lead : lead + len(docs)]
        docs |= np.left_shift(has_bit, bit, dtype=np.int32)
        bit += 1
    return docs
