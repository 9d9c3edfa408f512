"""Finds the paper that has taken the place of a marked one. In doubt there is none."""

from collections.abc import Mapping

import numpy as np
from whoosh.query import Or, Term

from index.identity.evidence import evidence_of
from index.identity.likeness import (
    LONG_ENOUGH,
    closest,
    differ_in_a_numeral,
    distinct_words,
    overlap,
    title_key,
)
from index.identity.matcher import have_same_authors
from index.indexing.identity.corrections import Corrections
from index.indexing.identity.traded_ids import may_trade_ids
from index.model import Paper
from index.search.analysis import title_term, words
from index.search.papers import Papers
from index.search.rank.tfidf import strongest
from index.search.schema import NAME, TEXT
from index.search.searcher import Searcher
from index.store.arrayfile import Array

SMALL_EDIT_OVERLAP = 0.7  # share of words in common
MOST_CANDIDATES = 5
SEARCH_TERMS = 15


class Successors:
    def __init__(
        self,
        searcher: Searcher,
        before: Papers | None,
        marked: set[str],
        aliases: Mapping[str, str],
    ) -> None:
        """`before` is the library as it stood before this update, where that is known."""
        self._searcher = searcher
        self._papers = searcher.papers
        self._before = before
        self._marked = marked
        self._aliases = aliases
        self._corrections = Corrections(searcher.papers)
        self._arrived = _arrivals(searcher.papers, before)

    def of(self, copy: Paper) -> Paper | None:
        """`copy` is the paper as it was when it was marked."""
        if twin := next(filter(None, map(self._papers.with_id, copy.other_ids)), None):
            return None if may_trade_ids(copy, twin) else twin
        if self._before is None and (paper := self._corrections.of(copy)):
            return None if may_trade_ids(copy, paper) else paper
        later_ids = [alias for alias, id in self._aliases.items() if id == copy.id]
        just_left = self._held_before([copy.id, *later_ids])
        paper = just_left or copy
        # A paper that was gone already has been compared with all but the newcomers.
        among = self._papers.present if just_left else self._arrived

        doc = self._with_its_abstract(paper, among)
        if doc is None:
            doc = self._most_like(paper, among)
        if doc is None:
            return None
        other = self._papers.at(doc)

        if may_trade_ids(paper, other):
            return None
        if have_same_authors(evidence_of(paper), evidence_of(other)) is False:
            return None
        is_nearby = other.source == paper.source or other.edition == paper.edition
        if just_left and self._arrived[doc] and is_nearby:
            return other if _title_is_only_touched_up(paper, other) else None
        if just_left and self._stood_side_by_side(paper, other):
            return None
        if other.id in self._marked or not _is_same_work(paper, other):
            return None
        return other

    def _held_before(self, ids: list[str]) -> Paper | None:
        if self._before is None:
            return None
        docs = np.flatnonzero(self._before.mask_of(ids) & self._before.present)
        return self._before.at(int(docs[0])) if len(docs) else None

    def _stood_side_by_side(self, paper: Paper, other: Paper) -> bool:
        """Two papers that one file held together are not versions of each other."""
        earlier = self._held_before([other.id])
        return earlier is not None and earlier.source == paper.source

    def _with_its_abstract(self, paper: Paper, among: Array) -> int | None:
        """For a bare title: the one paper of that title and edition that has an abstract."""
        if paper.raw or not paper.title:
            return None
        docs, _ = self._papers.snapshot.postings(NAME, title_term(paper.title))
        found: list[int] = []
        for doc in docs[among[docs]].tolist():
            other = self._papers.at(doc)
            if other.raw and other.edition == paper.edition:
                found.append(doc)
        return found[0] if len(found) == 1 else None

    def _most_like(self, paper: Paper, among: Array) -> int | None:
        if not among.any():
            return None
        vector = self._searcher.tfidf.vector(paper.text or paper.headline)
        terms = [Term(TEXT, stem, vector[stem]) for stem in strongest(vector, SEARCH_TERMS)]
        hits = self._searcher.evaluator.search(Or(terms))
        hits = hits.in_mask(among)
        best = np.argsort(-hits.scores)[:MOST_CANDIDATES]
        candidates = {doc: self._papers.at(doc) for doc in hits.docs[best].tolist()}
        return closest(paper, candidates, SMALL_EDIT_OVERLAP)


def _arrivals(papers: Papers, before: Papers | None) -> Array:
    """(documents,): whether each came with this update. With no earlier library, all did."""
    if before is None:
        return papers.present
    earlier_ids = before.snapshot.column("id")[before.present]
    arrived: Array = papers.present & ~np.isin(papers.snapshot.column("id"), earlier_ids)
    return arrived


def _title_is_only_touched_up(paper: Paper, other: Paper) -> bool:
    ours = set(words(paper.title or ""))
    theirs = set(words(other.title or ""))
    if not ours or not theirs:
        return True
    if differ_in_a_numeral(ours, theirs):
        return False
    return overlap(ours, theirs) >= SMALL_EDIT_OVERLAP


def _is_same_work(paper: Paper, other: Paper) -> bool:
    """With nothing but the texts to go by."""
    if paper.title and other.title:
        return title_key(paper) == title_key(other)
    return len(distinct_words(paper)) >= LONG_ENOUGH
