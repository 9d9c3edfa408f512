"""Texts as TF-IDF vectors: what "more like this", prose search and triage have in common."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from math import hypot, log

import numpy as np

from index.indexing.contents.papers import Papers, searchable_text
from index.indexing.contents.schema import TEXT
from index.model import Paper
from index.store.arrayfile import Array
from index.store.evaluator import Evaluator, idf
from index.text.terms.analysis import is_content, stem, stems_of, words

Vector = dict[str, float]  # a weight for each stem

CACHED_VECTORS = 256
CACHED_STEMS = 16_384
SUBJECT_STEMS = 30


def damped(count: int) -> float:
    """A word that is said twice is not twice as important."""
    return 1 + log(count)


def spellings(text: str, terms: Iterable[str]) -> list[str]:
    """Those of the terms that the text holds, as it first spells them.

    A term is a stem, or two with a space between.
    """
    spelled = words(text)
    found: dict[str, str] = {}
    for word in spelled:
        found.setdefault(stem(word), word)
    for first, second in pairwise(spelled):
        found.setdefault(f"{stem(first)} {stem(second)}", f"{first} {second}")
    return [found[term] for term in terms if term in found]


def _strongest(vector: Vector, most: int) -> Vector:
    """The strongest first. Ties go by the alphabet."""
    by_weight = sorted(vector, key=lambda term: (-vector[term], term))
    return {term: vector[term] for term in by_weight[:most]}


class TfIdf:
    def __init__(self, papers: Papers) -> None:
        self._evaluator = Evaluator(papers.snapshot)
        self._snapshot = papers.snapshot
        self.idf = lru_cache(CACHED_STEMS)(self._idf)
        self._of_document = lru_cache(CACHED_VECTORS)(lambda doc: self._of_paper(papers.at(doc)))

    def _idf(self, term: str) -> float:
        return idf(self._snapshot.frequency(TEXT, term), self._snapshot.size)

    def weights(self, stems: Iterable[str]) -> Vector:
        counts = Counter(stems)
        return {term: damped(counts[term]) * self.idf(term) for term in counts if is_content(term)}

    def _of_paper(self, paper: Paper) -> Vector:
        """Of length one."""
        weights = self.weights(stems_of(searchable_text(paper)))
        length = hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}

    def distinctive(self, paper: Paper, most: int) -> Vector:
        """The stems that best set it apart, best first, among those that two papers use."""
        vector = self._of_paper(paper)
        shared = {term: vector[term] for term in vector if self._snapshot.frequency(TEXT, term) > 1}
        return _strongest(shared, most)

    def likeness(self, docs: Array, exemplars: Array, trust: Array) -> Array:
        """(docs,): up to 1, by the stems that best set the exemplars apart."""
        subject: Vector = defaultdict(float)
        for doc, weight in zip(exemplars.tolist(), trust.tolist(), strict=True):
            for term, value in self._of_document(doc).items():
                subject[term] += weight * value
        scores = self.scores(_strongest(subject, SUBJECT_STEMS), docs).take(docs)
        return scores / (scores.max() or 1)

    def scores(
        self, weights: Mapping[str, float], within: Array | None = None, field: str = TEXT
    ) -> Array:
        """(documents,): BM25F of the terms, each by its weight. 0 for those not `within`."""
        totals = np.zeros(self._snapshot.size)
        for term, weight in weights.items():
            self._evaluator.term(field, term, within).times(weight).add_to(totals)
        return totals
