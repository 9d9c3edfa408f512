"""Ranks papers against a sentence or a paragraph: BM25F on any of its words and on its word pairs, then feedback."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise

import numpy as np
from whoosh import query as q

from index.search.analysis import stems_of
from index.search.evaluate import Evaluator, Hits
from index.search.rank.likeness import STOP_STEMS, Vector, dot, strongest
from index.search.schema import TEXT, TITLE

MOST_TERMS = 150
MOST_PAIRS = 40
TITLE_WEIGHT = 0.3
PAIR_WEIGHT = 0.2
RERANKED = 40
EXEMPLARS = 5
LIKENESS_WEIGHT = 0.6


def prose_terms(text: str) -> list[str]:
    stems = stems_of(text)
    return [term for term in stems if term not in STOP_STEMS] or stems


def rank_prose(text: str, evaluator: Evaluator, vector_of: Callable[[int], Vector]) -> Hits:
    counts = Counter(prose_terms(text))
    weights = {term: counts[term] ** 0.5 for term in strongest(counts, MOST_TERMS)}
    fields = ((TEXT, 1.0), (TITLE, TITLE_WEIGHT))
    hits = evaluator.search(
        q.Or([q.Term(f, term, weight * w) for term, weight in weights.items() for f, w in fields])
    )

    pairs = [
        pair for pair in dict.fromkeys(pairwise(stems_of(text))) if STOP_STEMS.isdisjoint(pair)
    ]
    for pair in pairs[:MOST_PAIRS]:
        docs, times = evaluator.occurrences(TEXT, pair, hits.docs)
        hits = evaluator.raised(
            hits, Hits(docs, PAIR_WEIGHT * evaluator.bm25(TEXT, docs, times, len(docs)))
        )
    return _with_feedback(hits, vector_of)


def _with_feedback(hits: Hits, vector_of: Callable[[int], Vector]) -> Hits:
    """Relevant papers resemble one another, so raise those of the best that are like the very best."""
    if len(hits.docs) <= EXEMPLARS:
        return hits
    best = np.argsort(-hits.scores, kind="stable")[:RERANKED]
    vectors = [vector_of(doc) for doc in hits.docs[best].tolist()]
    trust = (hits.scores[best[:EXEMPLARS]] / hits.scores[best[0]]) ** 2
    likeness = np.array(
        [[dot(vector, exemplar) for exemplar in vectors[:EXEMPLARS]] for vector in vectors]
    )
    # An exemplar is trivially like itself: it counts as much as its closest neighbour.
    np.fill_diagonal(likeness, 0)
    np.fill_diagonal(likeness, likeness.max(axis=0))
    scores = hits.scores.copy()
    scores[best] += LIKENESS_WEIGHT * hits.scores[best[0]] * (likeness @ trust) / trust.sum()
    return Hits(hits.docs, scores)
