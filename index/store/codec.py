"""The Whoosh codec for array segments. It is what lets `whoosh.index.open_dir` and the stock `Searcher` read them.

Whoosh pickles each segment, with this module's import path, into its table of contents. Segments are written by
`bulk` and `merge`, so the codec has no writing half.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from whoosh.codec import base
from whoosh.fields import Schema
from whoosh.matching import ListMatcher
from whoosh.query.spans import Span
from whoosh.reading import TermInfo, TermNotFound

from index.store.arrayfile import Array, ArrayFile, Seal
from index.store.segment import FieldReader, read_stored, running_total

INDEX_NAME = "MAIN"


def indexed_fields(schema: Schema) -> list[str]:
    return [name for name, field in schema.items() if field.format is not None]


class ArraySegment(base.Segment):
    def __init__(self, size: int) -> None:
        super().__init__(INDEX_NAME)
        self.size = size
        self.deleted: set[int] = set()
        self.columns: tuple[str, ...] = ()
        self.seal = Seal(0, 0, 0)

    def path(self, folder: Path) -> Path:
        return folder / str(self.make_filename(".arr"))

    def open(self, folder: Path) -> ArrayFile:
        return ArrayFile(self.path(folder), self.seal)

    def live(self) -> Array:
        live = np.ones(self.size, bool)
        live[list(self.deleted)] = False
        return live

    def codec(self) -> "ArrayCodec":
        return ArrayCodec()

    def doc_count_all(self) -> int:
        return self.size

    def doc_count(self) -> int:
        return self.size - len(self.deleted)

    def deleted_count(self) -> int:
        return len(self.deleted)

    def deleted_docs(self) -> Iterator[int]:
        return iter(self.deleted)

    def is_deleted(self, docnum: int) -> bool:
        return docnum in self.deleted


class ArrayCodec(base.Codec):
    def terms_reader(self, storage: Any, segment: ArraySegment) -> "ArrayTermsReader":
        return ArrayTermsReader(segment.open(Path(storage.folder)))

    def per_document_reader(self, storage: Any, segment: ArraySegment) -> "ArrayDocumentReader":
        return ArrayDocumentReader(segment.open(Path(storage.folder)), segment)


class ArrayTermsReader(base.TermsReader):
    def __init__(self, file: ArrayFile) -> None:
        self._file = file
        self._field = cache(lambda name: FieldReader(file, name))

    def __contains__(self, term: tuple[str, bytes]) -> bool:
        return f"{term[0]}.heads" in self._file and bool(self._field(term[0]).term_ranks(term[1]))

    def indexed_field_names(self) -> list[str]:
        return sorted(name.removesuffix(".heads") for name in self._file if name.endswith(".heads"))

    def terms(self) -> Iterator[tuple[str, bytes]]:
        return self.terms_from("", b"")

    def terms_from(self, fieldname: str, prefix: bytes) -> Iterator[tuple[str, bytes]]:
        for name in self.indexed_field_names():
            if name >= fieldname:
                field = self._field(name)
                yield from (
                    (name, term)
                    for term in field.terms(field.ranks_from(prefix * (name == fieldname)))
                )

    def items(self) -> Iterator[tuple[tuple[str, bytes], TermInfo]]:
        return self.items_from("", b"")

    def items_from(
        self, fieldname: str, prefix: bytes
    ) -> Iterator[tuple[tuple[str, bytes], TermInfo]]:
        return ((term, self.term_info(*term)) for term in self.terms_from(fieldname, prefix))

    def _read(self, fieldname: str, text: bytes, *arrays: str) -> list[Array]:
        field = self._field(fieldname)
        if not (ranks := field.term_ranks(text)):
            raise KeyError(text)
        return [field.read(array, ranks) for array in arrays]

    def term_info(self, fieldname: str, text: bytes) -> TermInfo:
        docs, counts = self._read(fieldname, text, "docs", "counts")
        return TermInfo(
            int(counts.sum()), len(docs), 1, 0xFFFF, int(counts.max()), int(docs[0]), int(docs[-1])
        )

    def matcher(
        self, fieldname: str, text: bytes, format_: Any, scorer: Any = None
    ) -> "ArrayMatcher":
        if (fieldname, text) not in self:
            raise TermNotFound(f"{fieldname}:{text!r}")
        docs, counts, positions = self._read(fieldname, text, "docs", "counts", "positions")
        info = self.term_info(fieldname, text)
        matcher = ArrayMatcher(
            docs.tolist(), counts.tolist(), None, format_, scorer, 0, None, (fieldname, text), info
        )
        matcher.positions, matcher.starts = positions, running_total(counts)
        return matcher


class ArrayMatcher(ListMatcher):
    """Claims no quality bounds: Whoosh's skipping on them loses hits once a query has boosts."""

    positions: Array
    starts: Array
    _i: int

    def supports_block_quality(self) -> bool:
        return False

    def max_quality(self) -> float:
        return float("inf")

    def skip_to(self, id: int) -> None:
        self._i = bisect_left(self._ids, id, self._i)

    def _positions(self) -> list[int]:
        return list(self.positions[self.starts[self._i] : self.starts[self._i + 1]].tolist())

    def value(self) -> Any:
        return self._format.encode(self._positions()) if self._format.supports("positions") else b""

    def spans(self) -> list[Span]:
        return [Span(position) for position in self._positions()]


class ArrayDocumentReader(base.PerDocumentReader):
    def __init__(self, file: ArrayFile, segment: ArraySegment) -> None:
        self._file = file
        self._lengths = cache(lambda name: file.read(f"{name}.lengths"))
        self.doc_count, self.doc_count_all = segment.doc_count, segment.doc_count_all
        self.has_deletions, self.is_deleted = segment.has_deletions, segment.is_deleted
        self.deleted_docs = segment.deleted_docs

    def doc_field_length(self, docnum: int, fieldname: str, default: int = 0) -> int:
        return int(self._lengths(fieldname)[docnum]) or default

    def field_length(self, fieldname: str) -> int:
        return int(self._lengths(fieldname).sum())

    def min_field_length(self, fieldname: str) -> int:
        return int(self._lengths(fieldname).min())

    def max_field_length(self, fieldname: str) -> int:
        return int(self._lengths(fieldname).max())

    def stored_fields(self, docnum: int) -> Any:
        return read_stored(self._file, docnum)
