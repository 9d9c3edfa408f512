"""The signals of a search for a sentence or a paragraph."""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from index.search.evaluate.hits import Hits
from index.search.evaluate.phrases import phrase_postings
from index.search.query.prose import Prose
from index.search.rank.combine import Candidates
from index.search.rank.tfidf import Vector, dot
from index.search.schema import TEXT, TITLE
from index.store.arrayfile import Array

RERANKED = 40  # papers
EXEMPLARS = 5


def words_in_text(prose: Prose, candidates: Candidates) -> Iterator[Hits]:
    return _words_in(TEXT, prose, candidates)


def words_in_title(prose: Prose, candidates: Candidates) -> Iterator[Hits]:
    return _words_in(TITLE, prose, candidates)


def _words_in(field: str, prose: Prose, candidates: Candidates) -> Iterator[Hits]:
    for stem, repeats in prose.searched.items():
        hits = candidates.evaluator.term(field, stem)
        yield hits.times(sqrt(repeats))


def word_pairs(prose: Prose, candidates: Candidates) -> Iterator[Hits]:
    """BM25F of each pair of neighbours, taken as one term."""
    snapshot = candidates.papers.snapshot
    for pair in prose.pairs:
        docs, counts = phrase_postings(snapshot, TEXT, pair, candidates.docs)
        yield candidates.evaluator.bm25.hits(TEXT, docs, counts, frequency=len(docs))


def feedback(_: Prose, candidates: Candidates) -> Iterator[Hits]:
    """Relevant papers resemble one another, so those of the best that are like the very best gain.

    The gain is a mean cosine with the very best, the exemplars, times the highest score so far.
    """
    hits = candidates.so_far()
    if len(hits.docs) <= EXEMPLARS:
        return
    best = hits.best_slots(RERANKED)
    docs = hits.docs[best]  # (best,): the exemplars come first
    scores = hits.scores[best]
    highest = scores[0]
    trust = (scores[:EXEMPLARS] / highest) ** 2  # (exemplars,)

    vectors = [candidates.tfidf.of_document(doc) for doc in docs.tolist()]
    cosines = _cosines_with_exemplars(vectors)
    gains = highest * np.average(cosines, axis=1, weights=trust)  # (best,)
    ascending = docs.argsort()
    yield Hits(docs[ascending], gains[ascending])


def _cosines_with_exemplars(vectors: list[Vector]) -> Array:
    """(vectors, exemplars)"""
    exemplars = vectors[:EXEMPLARS]
    cosines = np.zeros((len(vectors), EXEMPLARS))
    for row, vector in enumerate(vectors):
        cosines[row] = [dot(vector, exemplar) for exemplar in exemplars]
    # An exemplar is trivially like itself, so it counts only as much as its closest neighbour.
    np.fill_diagonal(cosines, 0)
    np.fill_diagonal(cosines, cosines.max(axis=0))
    return cosines
