"""Lends an untitled abstract the title and authors of a titled revision of it."""

from collections.abc import Iterator

import numpy as np

from index.indexing.documents import LENT, Part, record_values, stored_parts
from index.indexing.identity.versions import LONG_ENOUGH, closest, wording
from index.model import Record
from index.model.ids import short_hash
from index.search.papers import Papers
from index.store.arrayfile import Array

REVISION = 0.5  # share of words in common, for two abstracts that also open alike
MOST_LENDERS = 50  # An opening that more papers share is boilerplate, and no evidence.


def lent_titles(papers: Papers, borrowers: Array) -> Iterator[tuple[str, Part]]:
    """Each loan that should stand, as the borrower's id and the part it gets. `borrowers` have a loan already."""
    snapshot = papers.snapshot
    openings, titled = snapshot.column("opening"), snapshot.column("titled").astype(bool)
    for doc in snapshot.holding("key", borrowers).tolist():
        titled[doc] = _titling_part(papers, doc) is not None
    untitled = np.flatnonzero(papers.present & ~titled)
    lenders: dict[int, list[int]] = {}
    for doc in snapshot.holding("opening", openings[untitled]).tolist():
        if titled[doc] and papers.present[doc]:
            lenders.setdefault(int(openings[doc]), []).append(doc)
    for doc in untitled.tolist() if lenders else ():
        candidates = lenders.get(int(openings[doc]), [])
        if (
            not 0 < len(candidates) <= MOST_LENDERS
            or len(wording(paper := papers.at(doc))) < LONG_ENOUGH
        ):
            continue
        lender = closest(
            paper, {candidate: papers.at(candidate) for candidate in candidates}, REVISION
        )
        if lender is not None and (part := _titling_part(papers, lender)):
            record = Record("", part.record.title, authors=part.record.authors, url=part.record.url)
            yield (
                paper.id,
                Part(
                    part.source, 0, LENT + short_hash(f"{paper.id}{record_values(record)}"), record
                ),
            )


def _titling_part(papers: Papers, doc: int) -> Part | None:
    parts = stored_parts(papers.snapshot.stored(doc))
    return next((part for part in parts if part.record.title and not part.is_lent), None)
