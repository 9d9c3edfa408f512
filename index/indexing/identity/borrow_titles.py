"""Gives an untitled abstract the title and authors of a titled revision of it."""

from collections.abc import Iterable

import numpy as np

from index.indexing.identity.versions import LONG_ENOUGH, closest, distinct_words
from index.indexing.parts import Part, fingerprint, stored_parts
from index.model import Paper, Record
from index.model.ids import id_as_number
from index.search.papers import Papers
from index.store.arrayfile import Array

REVISION_OVERLAP = 0.5  # share of words in common, for two abstracts that also open alike
MOST_CANDIDATES = 50  # An opening that more papers share is boilerplate, and no evidence.


def borrowed_titles(papers: Papers, earlier_borrowers: Iterable[str]) -> dict[str, Part]:
    """By paper id, the part that each untitled abstract should borrow."""
    titled = _has_own_title(papers, earlier_borrowers)
    untitled = np.flatnonzero(papers.present & ~titled)
    openings = papers.snapshot.column("opening")

    titled_by_opening: dict[int, list[int]] = {}
    for doc in papers.snapshot.docs_with_hashes("opening", openings[untitled]).tolist():
        if titled[doc] and papers.present[doc]:
            titled_by_opening.setdefault(int(openings[doc]), []).append(doc)

    borrowed = {}
    for doc, opening in zip(untitled.tolist(), openings[untitled].tolist(), strict=True):
        candidates = titled_by_opening.get(opening)
        if candidates and len(candidates) <= MOST_CANDIDATES:
            paper = papers.at(doc)
            if part := _part_to_borrow(paper, candidates, papers):
                borrowed[paper.id] = part
    return borrowed


def _has_own_title(papers: Papers, borrowers: Iterable[str]) -> Array:
    """(documents,): whether each has a title that is not borrowed."""
    titled = papers.snapshot.column("titled").astype(bool)
    keys = np.array([id_as_number(key) for key in borrowers], np.uint64)
    for doc in papers.snapshot.docs_with_hashes("key", keys).tolist():
        titled[doc] = _part_with_own_title(papers, doc) is not None
    return titled


def _part_to_borrow(paper: Paper, candidates: list[int], papers: Papers) -> Part | None:
    if len(distinct_words(paper)) < LONG_ENOUGH:
        return None
    revision = closest(paper, {doc: papers.at(doc) for doc in candidates}, REVISION_OVERLAP)
    if revision is None:
        return None
    part = _part_with_own_title(papers, revision)
    if part is None:
        return None
    record = Record(title=part.record.title, authors=part.record.authors, url=part.record.url)
    return Part(part.source, 0, fingerprint(record, paper.id), record, is_borrowed=True)


def _part_with_own_title(papers: Papers, doc: int) -> Part | None:
    for part in stored_parts(papers.snapshot.stored(doc)):
        if part.record.title and not part.is_borrowed:
            return part
    return None
