"""The signals of a search for a sentence or a paragraph."""

import re
from collections.abc import Iterator

import numpy as np

from index.search.analysis import STOP_STEMS, STOP_WORDS, forms, stems_of, title_term, words
from index.search.evaluate.hits import Hits
from index.search.evaluate.phrases import phrase_postings
from index.search.query.prose import MOST_STEMS, Prose
from index.search.rank.combine import Candidates
from index.search.rank.tfidf import Vector, dot
from index.search.rank.titles import quoted_titles
from index.search.schema import AUTHOR, NAME, TEXT, TITLE, WORD
from index.store.arrayfile import Array

RERANKED = 40  # papers
EXEMPLARS = 5
MOST_NAMES = 20
MOST_PIECES = 60
PIECES_A_TITLE = 3

_AROUND_A_TITLE = re.compile(r'[.?!]\s|["“”]|(?<=\b\d{4})\s')  # a stop, a quote or a year


def words_in_text(prose: Prose, candidates: Candidates) -> Iterator[Hits]:
    return _words_in(TEXT, prose, candidates)


def words_in_title(prose: Prose, candidates: Candidates) -> Iterator[Hits]:
    return _words_in(TITLE, prose, candidates)


def _words_in(field: str, prose: Prose, candidates: Candidates) -> Iterator[Hits]:
    for stem, repeats in prose.searched.items():
        hits = candidates.evaluator.term(field, stem)
        yield hits.times(repeats)


def exact_spelling(prose: Prose, candidates: Candidates) -> Iterator[Hits]:
    """Each word in the form that it was typed in, and each compound with its hyphens."""
    spelled = dict.fromkeys(form for chunk in prose.text.split() for form in forms(chunk))
    for form in [form for form in spelled if form not in STOP_WORDS][:MOST_STEMS]:
        yield candidates.evaluator.term(WORD, form)


def word_pairs(prose: Prose, candidates: Candidates) -> Iterator[Hits]:
    """BM25F of each pair of neighbours, taken as one term."""
    snapshot = candidates.papers.snapshot
    for pair in prose.pairs:
        docs, counts = phrase_postings(snapshot, TEXT, pair, candidates.docs)
        yield candidates.evaluator.bm25.hits(TEXT, docs, counts, frequency=len(docs))


def authors(prose: Prose, candidates: Candidates) -> Iterator[Hits]:
    """BM25F among the authors, for the words that are more often a name than a word."""
    frequency = candidates.papers.snapshot.frequency
    distinct = dict.fromkeys(words(prose.text))
    names = [word for word in distinct if frequency(AUTHOR, word) > frequency(WORD, word)]
    for name in [name for name in names if len(name) > 1][:MOST_NAMES]:
        yield candidates.evaluator.term(AUTHOR, name)


def quoted_title(prose: Prose, candidates: Candidates) -> Iterator[Hits]:
    """As a citation holds it, with its stop words."""
    stop_stems = sorted(STOP_STEMS.intersection(stems_of(prose.text)))
    return quoted_titles([*prose.searched, *stop_stems], candidates)


def cited_title(prose: Prose, candidates: Candidates) -> Iterator[Hits]:
    """A title's length in words, where it stands whole between two stops or in quotes."""
    pieces = [piece for piece in _AROUND_A_TITLE.split(prose.text, MOST_PIECES) if words(piece)]
    for start in range(len(pieces)):
        for stop in range(start + 1, min(start + PIECES_A_TITLE, len(pieces)) + 1):
            title = " ".join(pieces[start:stop])
            titled = candidates.evaluator.term(NAME, title_term(title))
            yield titled.times(len(title.split()) - 1)


def feedback(_: Prose, candidates: Candidates) -> Iterator[Hits]:
    """Relevant papers resemble one another, so those of the best that are like the very best gain.

    The gain is a mean cosine with the very best, the exemplars, times the highest score so far.
    """
    hits = candidates.so_far()
    hits = hits.where(hits.scores > 0)
    if len(hits.docs) <= EXEMPLARS:
        return
    best = hits.best_slots(RERANKED)
    docs = hits.docs[best]  # (best,): the exemplars come first
    scores = hits.scores[best]
    highest = scores[0]
    trust = (scores[:EXEMPLARS] / highest) ** 2  # (exemplars,)

    vectors = [candidates.tfidf.of_document(doc) for doc in docs.tolist()]
    likeness = _cosines_with_exemplars(vectors)
    gains = highest * np.average(likeness, axis=1, weights=trust)  # (best,)
    ascending = docs.argsort()
    yield Hits(docs[ascending], gains[ascending])


def _cosines_with_exemplars(vectors: list[Vector]) -> Array:
    """(vectors, exemplars)"""
    exemplars = vectors[:EXEMPLARS]
    likeness = np.zeros((len(vectors), EXEMPLARS))
    for row, vector in enumerate(vectors):
        likeness[row] = [dot(vector, exemplar) for exemplar in exemplars]
    # An exemplar is trivially like itself, so it counts only as much as its closest neighbour.
    np.fill_diagonal(likeness, 0)
    np.fill_diagonal(likeness, likeness.max(axis=0))
    return likeness
