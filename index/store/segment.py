"""The layout of one segment: for each field, its terms in order and their postings end to end.

Because postings follow the order of the terms, one term or a whole prefix is a single slice of each array.
"""

import json
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from index.store.arrayfile import Array, ArrayFile, ArrayWriter

TERMS_A_PAGE = 64
_AFTER_ALL_TEXT = b"\xff"  # No UTF-8 text holds this byte.


class Inverted(NamedTuple):
    """One field of one segment, in memory."""

    terms: list[bytes]  # sorted; none holds a newline
    starts: Array  # (terms + 1, 2): each term's first posting and first position
    docs: Array  # (postings,): ascending within a term
    counts: Array  # (postings,): how often the term occurs in that document
    positions: Array  # (sum of counts,), or empty where the field keeps none
    lengths: Array  # (documents,): how many terms each document has


def write_field(out: ArrayWriter, field: str, inverted: Inverted) -> None:
    terms = inverted.terms
    pages = [
        b"\n".join(terms[first : first + TERMS_A_PAGE])
        for first in range(0, len(terms), TERMS_A_PAGE)
    ]
    out.add(f"{field}.heads", "u1", [b"\n".join(terms[::TERMS_A_PAGE])])
    write_blobs(out, f"{field}.pages", pages, [len(page) for page in pages])
    out.add(f"{field}.starts", "<u4", [inverted.starts.ravel()])
    out.add(f"{field}.docs", "<i4", [inverted.docs])
    out.add(f"{field}.counts", "<u2", [inverted.counts])
    out.add(f"{field}.positions", "<u2", [inverted.positions])
    out.add(f"{field}.lengths", "<u2", [inverted.lengths])


def write_blobs(
    out: ArrayWriter, name: str, blobs: Iterable[bytes], sizes: Array | list[int]
) -> None:
    out.add(name, "u1", blobs)
    out.add(f"{name}.offsets", "<i8", [running_total(np.asarray(sizes))])


def read_blob(file: ArrayFile, name: str, number: int) -> bytes:
    return file.read_bytes(name, *file.read(f"{name}.offsets", number, number + 2).tolist())


def pack_stored(values: Mapping[str, Any]) -> bytes:
    return zlib.compress(json.dumps(values, separators=(",", ":")).encode(), 1)


def read_stored(file: ArrayFile, doc: int) -> Any:
    return json.loads(zlib.decompress(read_blob(file, "stored", doc)))


def running_total(sizes: Array) -> Array:
    """Where each of several runs starts when they are laid end to end, and last where they all end."""
    totals = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=totals[1:], dtype=np.int64)
    return totals


def runs(starts: Array, sizes: Array) -> Array:
    """The indices of the runs `start, start + 1, ...` of the given sizes, end to end."""
    totals = running_total(sizes)
    indices: Array = np.repeat(starts - totals[:-1], sizes)
    indices += np.arange(totals[-1])
    return indices


class FieldReader:
    """One field of one segment, on disk. Terms are addressed by their rank in sorted order."""

    def __init__(self, file: ArrayFile, field: str) -> None:
        self._file = file
        self._field = field
        heads = file.read_bytes(f"{field}.heads")
        self._heads = heads.split(b"\n") if heads else []
        self._page = lru_cache(256)(
            lambda number: read_blob(file, f"{field}.pages", number).split(b"\n")
        )

    def _seek(self, term: bytes) -> tuple[int, bool]:
        number = bisect_right(self._heads, term) - 1
        if number < 0:
            return 0, False
        page = self._page(number)
        slot = bisect_left(page, term)
        return number * TERMS_A_PAGE + slot, slot < len(page) and page[slot] == term

    def term_ranks(self, term: bytes) -> range:
        rank, found = self._seek(term)
        return range(rank, rank + found)

    def prefix_ranks(self, prefix: bytes) -> range:
        return range(self._seek(prefix)[0], self._seek(prefix + _AFTER_ALL_TEXT)[0])

    def ranks_from(self, term: bytes) -> range:
        return range(self._seek(term)[0], self._seek(_AFTER_ALL_TEXT)[0])

    def term(self, rank: int) -> bytes:
        return self._page(rank // TERMS_A_PAGE)[rank % TERMS_A_PAGE]

    def terms(self, ranks: range) -> Iterator[bytes]:
        return map(self.term, ranks)

    def starts(self, ranks: range) -> Array:
        return self._file.read(
            f"{self._field}.starts", 2 * ranks.start, 2 * ranks.stop + 2
        ).reshape(-1, 2)

    def read(self, array: str, ranks: range) -> Array:
        """The `docs`, `counts` or `positions` of some consecutive terms."""
        bounds = self.starts(ranks)[:, int(array == "positions")]
        return self._file.read(f"{self._field}.{array}", int(bounds[0]), int(bounds[-1]))

    def read_docs_in_steps(self, ranks: range, step: int) -> Iterator[Array]:
        first, last = self.starts(ranks)[[0, -1], 0].tolist()
        for start in range(first, last, step):
            yield self._file.read(f"{self._field}.docs", start, min(start + step, last))

    def lengths(self) -> Array:
        return self._file.read(f"{self._field}.lengths")
