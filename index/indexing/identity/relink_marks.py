"""Keeps marks with their paper when its abstract is edited or its source goes. In doubt they stay where they are."""

import re

import numpy as np

from index.errors import Problem
from index.indexing.documents import Part, document
from index.indexing.identity.same_abstract import keep_marks_with_titles
from index.indexing.identity.versions import LONG_ENOUGH, closest, overlap, title_key, wording
from index.indexing.survey import orphans
from index.marks.store import MarkStore
from index.model import Paper, Record
from index.model.ids import essence
from index.search.analysis import title_term, words
from index.search.papers import GONE, Papers
from index.search.rank.likeness import any_of, strongest
from index.search.schema import NAME
from index.search.searcher import Searcher
from index.store.arrayfile import Array
from index.store.bulk import write_segment
from index.store.writer import Writer

SMALL_EDIT = 0.7  # share of words in common
MOST_CANDIDATES = 5
SEARCH_TERMS = 15
NO_KEY = "0"  # A paper that is gone takes no part in merging.

_NUMERAL = re.compile(r".*[0-9].*|[ivx]+")


def follow_marks(writer: Writer, marks: MarkStore, before: Papers | None) -> None:
    """Link each orphan's marks to its edited version, or else index the copy of it that the marks keep.

    `before` is the library as it stood before this update, where that is known.
    """
    searcher = Searcher(writer.snapshot)
    papers = searcher.papers
    try:
        if before:
            keep_marks_with_titles(papers, marks, before)
        _link_successors(searcher, marks, before)
    except (
        Problem
    ) as problem:  # Marks that cannot be written must not keep the papers from being read.
        marks.warnings.append(f"Marks could not follow the papers that changed: {problem}")
    gone = marks.snapshots(sorted(orphans(papers, marks, papers.present)))
    indexed = np.flatnonzero(writer.snapshot.live & ~papers.present)
    if sorted(papers.ids(indexed)) != [paper.id for paper in gone]:
        documents = [
            document(p, NO_KEY, [Part(GONE, place, p.id, Record(p.raw))])
            for place, p in enumerate(gone)
        ]
        writer.commit(
            [write_segment(writer.folder, writer.schema, documents)] if gone else [],
            indexed.tolist(),
        )


def _link_successors(searcher: Searcher, marks: MarkStore, before: Papers | None) -> None:
    papers = searcher.papers
    if not (lost := orphans(papers, marks, papers.present)):
        return
    arrived = papers.present
    if before:
        arrived = arrived & ~np.isin(
            papers.snapshot.column("id"), before.snapshot.column("id")[before.present]
        )
    marked, aliases = marks.marked_ids(), marks.aliases()
    for copy in marks.snapshots(sorted(lost)):
        lately = _held(before, [copy.id, *(new for new, old in aliases.items() if old == copy.id)])
        paper = lately or copy
        # A paper that was gone already has been compared with all but the newcomers.
        among = papers.present if lately else arrived
        if (doc := _filled_in(paper, papers, among)) is None and (
            doc := _most_like(paper, searcher, among)
        ) is None:
            continue
        other = papers.at(doc)
        if paper.raw and essence(other.raw) == essence(paper.raw):
            continue  # Namesakes trade ids, so a lasting link between two of them would come to name the wrong one.
        if (
            lately
            and arrived[doc]
            and (other.source == paper.source or other.edition == paper.edition)
        ):
            follows = _is_correction(paper, other)
        else:
            # Two papers that one file held side by side are not versions of each other.
            siblings = (
                lately
                and (neighbour := _held(before, [other.id]))
                and neighbour.source == paper.source
            )
            follows = not siblings and other.id not in marked and _is_same_work(paper, other)
        if follows:
            marks.link(other.id, copy.id)


def _held(papers: Papers | None, ids: list[str]) -> Paper | None:
    if papers is None:
        return None
    return next(map(papers.at, np.flatnonzero(papers.mask_of(ids) & papers.present).tolist()), None)


def _filled_in(paper: Paper, papers: Papers, among: Array) -> int | None:
    """For a paper that had only its title: the one paper of that title and edition that has an abstract."""
    if paper.raw or not paper.title:
        return None
    docs = papers.snapshot.postings(NAME, title_term(paper.title))[0]
    found = [
        doc
        for doc in docs[among[docs]].tolist()
        if papers.at(doc).raw and papers.at(doc).edition == paper.edition
    ]
    return found[0] if len(found) == 1 else None


def _most_like(paper: Paper, searcher: Searcher, among: Array) -> int | None:
    if not among.any():
        return None
    vector = searcher.weigher.vector(paper.text or paper.headline)
    hits = searcher.evaluator.search(
        any_of({term: vector[term] for term in strongest(vector, SEARCH_TERMS)})
    )
    hits = hits.where(among[hits.docs])
    docs = hits.docs[np.argsort(-hits.scores)[:MOST_CANDIDATES]].tolist()
    return closest(paper, {doc: searcher.papers.at(doc) for doc in docs}, SMALL_EDIT)


def _is_correction(paper: Paper, other: Paper) -> bool:
    """For a paper that took the other's place: its title may be touched up, but "Part II" is not "Part I"."""
    ours, theirs = set(words(paper.title or "")), set(words(other.title or ""))
    return not (ours and theirs) or (
        overlap(ours, theirs) >= SMALL_EDIT and not any(map(_NUMERAL.fullmatch, ours ^ theirs))
    )


def _is_same_work(paper: Paper, other: Paper) -> bool:
    """With nothing but the texts to go by."""
    if paper.title and other.title:
        return title_key(paper) == title_key(other)
    return len(wording(paper)) >= LONG_ENOUGH
