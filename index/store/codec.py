"""The Whoosh codec for array segments, through which `open_dir` and the stock `Searcher` read them.

Segments are written by `bulk` and `merge`, so the codec has no writing half.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise
from math import inf
from pathlib import Path

import numpy as np
from whoosh.codec import base
from whoosh.filedb.filestore import FileStorage
from whoosh.formats import Format
from whoosh.matching import ListMatcher
from whoosh.reading import TermInfo, TermNotFound

from index.store.arrayfile import Array, ArrayFile, Seal
from index.store.field import FieldReader, fields_in
from index.store.per_document import read_stored
from index.store.runs import run_starts

INDEX_NAME = "MAIN"

FieldTerm = tuple[str, bytes]


class ArraySegment(base.Segment):
    """Indexes hold this pickled, so its module, its name and its attributes cannot change."""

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
        """(documents,): true for those that are not deleted."""
        live = np.ones(self.size, bool)
        live[list(self.deleted)] = False
        return live

    def codec(self) -> "ArrayCodec":
        return ArrayCodec()

    def doc_count_all(self) -> int:
        return self.size

    def deleted_count(self) -> int:
        return len(self.deleted)

    def deleted_docs(self) -> Iterator[int]:
        return iter(self.deleted)

    def is_deleted(self, docnum: int) -> bool:
        return docnum in self.deleted


class ArrayCodec(base.Codec):
    def terms_reader(self, storage: FileStorage, segment: ArraySegment) -> "ArrayTermsReader":
        return ArrayTermsReader(segment.open(Path(storage.folder)))

    def per_document_reader(
        self, storage: FileStorage, segment: ArraySegment
    ) -> "ArrayDocumentReader":
        return ArrayDocumentReader(segment.open(Path(storage.folder)), segment)


class ArrayTermsReader(base.TermsReader):
    def __init__(self, file: ArrayFile) -> None:
        self._fields = fields_in(file)
        self._reader = cache(partial(FieldReader, file))

    def __contains__(self, term: FieldTerm) -> bool:
        field, text = term
        return field in self._fields and bool(self._reader(field).term_ranks(text))

    def indexed_field_names(self) -> list[str]:
        return self._fields

    def terms(self) -> Iterator[FieldTerm]:
        return self.terms_from("", b"")

    def terms_from(self, fieldname: str, prefix: bytes) -> Iterator[FieldTerm]:
        """From that term on, through all the later fields too."""
        for field in self._fields:
            if field < fieldname:
                continue
            reader = self._reader(field)
            first = reader.ranks(prefix).start if field == fieldname else 0
            for text in reader.terms(reader.ranks()[first:]):
                yield field, text

    def term_info(self, fieldname: str, text: bytes) -> TermInfo:
        reader = self._reader(fieldname)
        ranks = reader.term_ranks(text)
        if not ranks:
            raise KeyError(text)
        docs = reader.docs(ranks).tolist()
        counts = reader.counts(ranks).tolist()
        return TermInfo(
            weight=sum(counts),
            df=len(docs),
            minlength=1,
            maxlength=np.iinfo(np.uint16).max,
            maxweight=max(counts),
            minid=docs[0],
            maxid=docs[-1],
        )

    def matcher(
        self, fieldname: str, text: bytes, format_: Format, scorer: object = None
    ) -> "ArrayMatcher":
        if (fieldname, text) not in self:
            raise TermNotFound(f"{fieldname}:{text!r}")
        reader = self._reader(fieldname)
        ranks = reader.term_ranks(text)
        counts = reader.counts(ranks)
        values = []
        if reader.has_positions:
            positions = reader.positions(ranks).tolist()
            bounds = pairwise(run_starts(counts).tolist())
            values = [format_.encode(positions[start:stop]) for start, stop in bounds]
        return ArrayMatcher(
            ids=reader.docs(ranks).tolist(),
            weights=counts.tolist(),
            values=values,
            format=format_,
            scorer=scorer,
            term=(fieldname, text),
            terminfo=self.term_info(fieldname, text),
        )


class ArrayMatcher(ListMatcher):
    """Claims no quality bounds: Whoosh's skipping on them loses hits once a query has boosts."""

    def supports_block_quality(self) -> bool:
        return False

    def max_quality(self) -> float:
        return inf


class ArrayDocumentReader(base.PerDocumentReader):
    def __init__(self, file: ArrayFile, segment: ArraySegment) -> None:
        self._file = file
        self._lengths = cache(lambda field: FieldReader(file, field).lengths())
        self.doc_count = segment.doc_count
        self.doc_count_all = segment.doc_count_all
        self.has_deletions = segment.has_deletions
        self.is_deleted = segment.is_deleted
        self.deleted_docs = segment.deleted_docs

    def doc_field_length(self, docnum: int, fieldname: str, default: int = 0) -> int:
        return int(self._lengths(fieldname)[docnum]) or default

    def field_length(self, fieldname: str) -> int:
        return int(self._lengths(fieldname).sum())

    def stored_fields(self, docnum: int) -> dict[str, object]:
        return read_stored(self._file, docnum)
