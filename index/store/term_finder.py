"""Finds a term, or all the terms with a prefix, in each segment of a commit."""

from typing import NamedTuple

from index.store.arrayfile import ArrayFile
from index.store.field import FieldReader


class SegmentTerms(NamedTuple):
    """Consecutive terms of one segment."""

    reader: FieldReader
    ranks: range
    first_doc: int  # what to add to the segment's own document numbers


class TermFinder:
    def __init__(self, files: list[ArrayFile], first_docs: list[int]) -> None:
        self._files = files
        self._first_docs = first_docs
        self._readers: dict[str, list[FieldReader]] = {}

    def readers(self, field: str) -> list[FieldReader]:
        """One for each segment."""
        if field not in self._readers:
            self._readers[field] = [FieldReader(file, field) for file in self._files]
        return self._readers[field]

    def term(self, field: str, term: str) -> list[SegmentTerms]:
        encoded = term.encode(errors="replace")
        found = []
        for segment, reader in enumerate(self.readers(field)):
            if ranks := reader.term_ranks(encoded):
                found.append(SegmentTerms(reader, ranks, self._first_docs[segment]))
        return found

    def prefix(self, field: str, prefix: str) -> list[SegmentTerms]:
        encoded = prefix.encode(errors="replace")
        found = []
        for segment, reader in enumerate(self.readers(field)):
            if ranks := reader.prefix_ranks(encoded):
                found.append(SegmentTerms(reader, ranks, self._first_docs[segment]))
        return found

    def frequency(self, field: str, term: str) -> int:
        """How many documents hold the term. As in Whoosh, deleted ones count until a merge."""
        total = 0
        for reader, ranks, _ in self.term(field, term):
            total += len(reader.postings(ranks))
        return total
