"""Recognises a lightly edited abstract: so that marks follow it, and an untitled one can borrow its title."""

from collections.abc import Iterator

import numpy as np

from index.indexing.documents import LENT, Part, document, stored_parts
from index.indexing.survey import orphans
from index.marks.store import MarkStore
from index.paper import Paper, Record
from index.search.analysis import words
from index.search.likeness import any_of, strongest
from index.search.papers import GONE, Papers
from index.search.searcher import Searcher
from index.store.arrayfile import Array
from index.store.bulk import write_segment
from index.store.writer import Writer

SMALL_EDIT = 0.7  # share of words in common
REVISION = 0.5  # the same, for two abstracts that also open alike
CLEAR_LEAD = 0.05  # over the next best candidate
LONG_ENOUGH = 40  # distinct words, for a likeness to prove anything without other evidence
MOST_CANDIDATES = 5
SEARCH_TERMS = 15
NO_KEY = "0"  # A paper that is gone takes no part in merging.


def _overlap(one: str, other: str) -> float:
    ours, theirs = set(words(one)), set(words(other))
    return len(ours & theirs) / (len(ours | theirs) or 1)


def _closest(paper: Paper, candidates: list[int], papers: Papers, enough: float) -> int | None:
    text = paper.text or paper.headline
    ranked = sorted(((_overlap(text, papers.at(d).text or papers.at(d).headline), d) for d in candidates), reverse=True)
    if not ranked or ranked[0][0] < enough or (ranked[1:] and ranked[0][0] - ranked[1][0] < CLEAR_LEAD):
        return None
    return ranked[0][1]


def lent_titles(papers: Papers) -> Iterator[tuple[str, Part]]:
    """For each untitled paper that is a revision of a titled one: its id, and a part with the title and authors."""
    snapshot = papers.snapshot
    openings, titled = snapshot.column("opening"), snapshot.column("titled").astype(bool)
    untitled = np.flatnonzero(papers.present & ~titled)
    lenders: dict[int, list[int]] = {}
    for doc in snapshot.holding("opening", openings[untitled]).tolist():
        if titled[doc] and papers.present[doc]:
            lenders.setdefault(int(openings[doc]), []).append(doc)
    for doc in untitled.tolist() if lenders else ():
        if not (candidates := lenders.get(int(openings[doc]))):
            continue
        paper = papers.at(doc)
        long_enough = len(set(words(paper.text))) >= LONG_ENOUGH
        if (
            long_enough
            and (lender := _closest(paper, candidates[: MOST_CANDIDATES * 10], papers, REVISION)) is not None
        ):
            for part in [part for part in stored_parts(snapshot.stored(lender)) if part.record.title][:1]:
                record = Record("", part.record.title, part.record.authors, url=part.record.url)
                yield paper.id, Part(part.source, 0, LENT + paper.id, record)


def follow_marks(writer: Writer, marks: MarkStore, earlier_ids: Array) -> None:
    """Link each orphan's marks to its edited version, or else index the copy of it that the marks keep."""
    searcher = Searcher(writer.snapshot)
    papers = searcher.papers
    gone = []
    for paper in marks.snapshots(sorted(orphans(papers, marks, papers.present))):
        if successor := _successor(paper, searcher, marks, earlier_ids):
            marks.link(successor, paper.id)
        else:
            gone.append(paper)
    indexed = np.flatnonzero(writer.snapshot.live & ~papers.present)
    if sorted(papers.ids(indexed)) != sorted(paper.id for paper in gone):
        documents = [document(p, NO_KEY, [Part(GONE, place, p.id, Record(p.raw))]) for place, p in enumerate(gone)]
        writer.commit([write_segment(writer.folder, writer.schema, documents)] if gone else [], indexed.tolist())


def _successor(paper: Paper, searcher: Searcher, marks: MarkStore, earlier_ids: Array) -> str | None:
    papers, text = searcher.papers, paper.text or paper.headline
    vector = searcher.weigher.vector(text)
    hits = searcher.evaluator.search(any_of({term: vector[term] for term in strongest(vector, SEARCH_TERMS)}))
    hits = hits.where(papers.present[hits.docs])
    doc = _closest(paper, hits.docs[np.argsort(-hits.scores)[:MOST_CANDIDATES]].tolist(), papers, SMALL_EDIT)
    if doc is None:
        return None
    other = papers.at(doc)
    if paper.title and other.title and _overlap(paper.title, other.title) < SMALL_EDIT:
        return None
    # A paper that stood beside the old one all along is more likely its sibling than its next version.
    if int(other.id, 16) in earlier_ids and (len(set(words(text))) < LONG_ENOUGH or other.id in marks.marked_ids()):
        return None
    return other.id
