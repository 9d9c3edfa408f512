"""Finds a phrase in the index, for the papers beyond a sample."""

from collections.abc import Iterator

from index.search.analysis import stem_each, words
from index.search.evaluate.phrases import phrase_postings
from index.store.snapshot import Postings, Snapshot


def postings_of(snapshot: Snapshot, field: str, spellings: list[str]) -> Iterator[Postings]:
    """For each spelling that the index tells from the others."""
    for stems in {stem_each(words(text)) for text in spellings}:
        if len(stems) == 1:
            yield snapshot.postings(field, stems[0])
        elif stems:
            yield phrase_postings(snapshot, field, stems)
