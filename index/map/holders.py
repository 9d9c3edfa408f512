"""Finds a phrase in the index, for the papers beyond a sample."""

from collections.abc import Iterator

from index.store.evaluate.phrases import phrase_postings
from index.store.snapshot import Postings, Snapshot
from index.text.terms.analysis import stem_each, words


def postings_of(snapshot: Snapshot, field: str, spellings: list[str]) -> Iterator[Postings]:
    """For each spelling that the index tells from the others."""
    for stems in {stem_each(words(text)) for text in spellings}:
        if len(stems) == 1:
            yield snapshot.postings(field, stems[0])
        elif stems:
            yield phrase_postings(snapshot, field, stems)
