"""Texts as TF-IDF vectors: what "more like this", prose search and triage have in common."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from math import hypot, log

import numpy as np

from index.indexing.contents.papers import Papers, searchable_text
from index.indexing.contents.schema import TEXT
from index.store.arrayfile import Array
from index.store.evaluate.bm25 import idf
from index.store.evaluate.evaluator import Evaluator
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
        pair = f"{stem(first)} {stem(second)}"
        found.setdefault(pair, f"{first} {second}")
    return [found[term] for term in terms if term in found]


def strongest(vector: Mapping[str, float], most: int) -> list[str]:
    alphabetical = sorted(vector)  # which decides ties
    by_weight = sorted(alphabetical, key=lambda term: vector[term], reverse=True)
    return by_weight[:most]


class TfIdf:
    def __init__(self, papers: Papers, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._papers = papers
        self._snapshot = papers.snapshot
        self.idf = lru_cache(CACHED_STEMS)(self._idf)
        self.of_document = lru_cache(CACHED_VECTORS)(self._of_document)

    def _idf(self, term: str) -> float:
        frequency = self._snapshot.frequency(TEXT, term)
        return idf(frequency, self._snapshot.size)

    def weights(self, stems: Iterable[str]) -> Vector:
        weights = {}
        for term, count in Counter(stems).items():
            if is_content(term):
                weights[term] = damped(count) * self.idf(term)
        return weights

    def vector(self, text: str) -> Vector:
        """Of length one."""
        weights = self.weights(stems_of(text))
        length = hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}

    def _of_document(self, doc: int) -> Vector:
        paper = self._papers.at(doc)
        return self.vector(searchable_text(paper))

    def likeness(self, docs: Array, exemplars: Array, trust: Array) -> Array:
        """(docs,): up to 1, by the stems that best set the exemplars apart."""
        subject: dict[str, float] = defaultdict(float)
        for doc, weight in zip(exemplars.tolist(), trust.tolist(), strict=True):
            for term, value in self.of_document(doc).items():
                subject[term] += weight * value
        scores = self.scores(
            {term: subject[term] for term in strongest(subject, SUBJECT_STEMS)}, docs
        )
        return scores / (scores.max() or 1)

    def scores(self, vector: Vector, docs: Array) -> Array:
        """(docs,): BM25F of the stems, each by its weight."""
        totals = np.zeros(self._snapshot.size)
        for term, weight in vector.items():
            self._evaluator.term(TEXT, term, docs).times(weight).add_to(totals)
        return totals.take(docs)

    def distinctive(self, text: str, most: int) -> Vector:
        """The stems that best set the text apart, best first, among those that two papers use."""
        shared = {}
        for term, weight in self.vector(text).items():
            if self._snapshot.frequency(TEXT, term) > 1:
                shared[term] = weight
        return {term: shared[term] for term in strongest(shared, most)}
