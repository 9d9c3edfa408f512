"""Evaluates Whoosh query objects. Hits and scores are those of the stock searcher with no limit.

Each step takes the documents still in question (`within`, or None for all), so the rarest part of
a query does most of the work.
"""

from collections.abc import Sequence
from math import log

import numpy as np
from whoosh import query as q

from index.store.arrayfile import Array
from index.store.hits import NO_HITS, Hits, docs_in, is_sparse, shared_slots, union
from index.store.phrases import phrase_postings
from index.store.runs import mask_of
from index.store.snapshot import Snapshot, cached

PHRASE_RARITY = 4  # A phrase is taken to be this many times rarer than its rarest word.

# BM25's constants
K1 = 1.2
B = 0.75


class MaskQuery(q.Query):
    """Matches the documents of a mask: how marks, which are not indexed, take part in a query."""

    def __init__(self, mask: Array) -> None:
        self.mask = mask

    @classmethod
    def of(cls, docs: Array | list[int], library_size: int) -> "MaskQuery":
        return cls(mask_of(docs, library_size))


class Evaluator:
    """Only `search` leaves deleted documents out."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._size = snapshot.size

    def search(self, query: q.Query) -> Hits:
        return self._hits(query, None).in_mask(self._snapshot.live)

    def term(self, field: str, term: str, within: Array | None = None) -> Hits:
        frequency = self._snapshot.frequency(field, term)
        if not frequency:
            return NO_HITS
        postings = self._snapshot.postings(field, term).within(within)
        if not self._snapshot.schema[field].scorable:
            return Hits(postings.docs, postings.scores.astype(float))
        return self.bm25(field, postings, frequency)

    def bm25(self, field: str, postings: Hits, frequency: int) -> Hits:
        """With Whoosh's formula and constants. `frequency` documents hold the term in all."""
        docs, counts = postings
        penalties = length_penalties(self._snapshot, field).take(docs)
        highest = idf(frequency, self._size) * (K1 + 1)
        return Hits(docs, highest * counts / (counts + penalties))

    def phrase(self, field: str, terms: tuple[str, ...], within: Array | None = None) -> Hits:
        if len(terms) == 1:
            return self.term(field, terms[0], within)
        cache = self._snapshot.cache
        key = ("phrase", field, terms)
        if within is not None and is_sparse(within, self._size) and key not in cache:
            return self._find_phrase(field, terms, within)
        # With many documents in question, finding it in all costs little more and can be kept.
        return cache.get(key, lambda: self._find_phrase(field, terms, None)).within(within)

    def _find_phrase(self, field: str, terms: tuple[str, ...], within: Array | None) -> Hits:
        """Whoosh scores a phrase as the sum of its words."""
        docs = phrase_postings(self._snapshot, field, terms, within).docs
        if not len(docs):
            return NO_HITS
        scores = np.zeros(len(docs))
        for term in terms:
            scores += self.term(field, term, docs).scores
        return Hits(docs, scores)

    def _hits(self, query: q.Query, within: Array | None) -> Hits:
        if query is q.NullQuery or (within is not None and not len(within)):
            return NO_HITS
        match query:
            case q.Term():
                hits = self.term(query.fieldname, query.text, within)
            case q.Or():
                hits = union([self._hits(each, within) for each in query.subqueries])
            case q.And():
                hits = self._all(query.subqueries, within)
            case q.Phrase():
                hits = self.phrase(query.fieldname, tuple(query.words), within)
            case q.ConstantScoreQuery():
                return self._constant(query.child, query.score, within)
            case q.Prefix() | q.Every() | MaskQuery():
                return self._constant(query, 1.0, within)
            case q.AndNot():
                return self._excluding(query.a, query.b, within)
            case _:
                raise NotImplementedError(type(query).__name__)
        return hits.times(query.boost)

    def _docs(self, query: q.Query, within: Array | None) -> Array:
        match query:
            case q.Prefix():
                mask = self._snapshot.with_prefix(query.fieldname, query.text)
            case q.Every():
                mask = self._snapshot.live
            case MaskQuery():
                mask = query.mask
            case _:
                return self._hits(query, within).docs
        if within is None:
            return docs_in(mask)
        return within[mask.take(within)]

    def _constant(self, query: q.Query, score: float, within: Array | None) -> Hits:
        docs = self._docs(query, within)
        return Hits(docs, np.full(len(docs), score))

    def _all(self, queries: Sequence[q.Query], within: Array | None) -> Hits:
        if not queries:
            return NO_HITS
        rarest, *others = sorted(queries, key=self._estimate)
        hits = self._hits(rarest, within)
        for query in others:
            found = self._hits(query, hits.docs)
            scores = hits.scores
            if len(found.docs) < len(hits.docs):
                scores = scores.take(shared_slots(hits.docs, found.docs))
            hits = Hits(found.docs, found.scores + scores)
        return hits

    def _excluding(self, required: q.Query, excluded: q.Query, within: Array | None) -> Hits:
        hits = self._hits(required, within)
        unwanted = shared_slots(hits.docs, self._docs(excluded, hits.docs))
        return hits.where(~mask_of(unwanted, len(hits.docs)))

    def _estimate(self, query: q.Query) -> int:
        """Roughly how many documents match. It only decides the order of work."""
        frequency = self._snapshot.frequency
        match query:
            case q.Term():
                return frequency(query.fieldname, query.text)
            case q.Or():
                return max(map(self._estimate, query.subqueries), default=0)
            case q.And():
                return min(map(self._estimate, query.subqueries), default=0)
            case q.Phrase():
                rarest = min(frequency(query.fieldname, word) for word in query.words)
                return rarest // PHRASE_RARITY
            case q.AndNot():
                return self._estimate(query.a)
            case q.ConstantScoreQuery():
                return self._estimate(query.child)
            case q.Prefix():
                mask = self._snapshot.with_prefix(query.fieldname, query.text)
                return int(np.count_nonzero(mask))
        return self._size


def idf(frequency: int, library_size: int) -> float:
    return log(max(library_size, 1) / (frequency + 1)) + 1


@cached
def length_penalties(snapshot: Snapshot, field: str) -> Array:
    """(documents,): how often a term must occur in each to get half of its highest score."""
    lengths = snapshot.lengths(field)
    mean_length = lengths.mean() if lengths.any() else 1
    return K1 * (1 - B + B * lengths / mean_length)
