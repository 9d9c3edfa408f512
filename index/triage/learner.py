"""Orders unjudged papers by what was kept and skipped: ridge regression on words and word pairs, solved in the dual.

Few papers are judged, so the model is a small linear system whatever the library's size. Its strongest words pick a
shortlist through the index, and only the shortlist is read and scored exactly.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import log

import numpy as np

from index.model import Decision, Paper
from index.search.evaluate import Evaluator, Hits
from index.search.highlight import Highlights
from index.search.papers import Papers, searchable_text
from index.search.rank.likeness import Weigher, content_stems, spellings
from index.search.results import Results
from index.search.schema import TEXT
from index.search.searcher import MOST_REASONS
from index.store.arrayfile import Array

TARGETS: dict[Decision, float] = {"keep": 1.0, "maybe": 0.5, "skip": 0.0}
MOST_EXAMPLES = 250  # of the wanted, and again of the skipped: the latest count
BACKGROUND = 200  # Random papers stand for "everything else", so that the field's common words count for nothing.
BACKGROUND_WEIGHT = 0.3
RIDGE = 3.0
PAIR_WEIGHT = 0.9
SHORTLIST_TERMS = 150
SHORTLIST = 100
MOST_REMEMBERED = 6000


class Learner:
    """Keeps each paper's features between decisions, so a new ranking costs little more than the solve."""

    def __init__(self, papers: Papers) -> None:
        self.papers = papers
        self._evaluator = Evaluator(papers.snapshot)
        self._weigher = Weigher(papers.snapshot, self._evaluator)
        self._forget()

    def _forget(self) -> None:
        self._numbers: dict[
            str, int
        ] = {}  # feature (a stem, or two with a space between) -> its column
        self._features: list[str] = []
        self._rows: dict[int, tuple[Array, Array]] = {}  # document -> its columns and their weights
        self._trained: dict[int, int] = {}  # document -> its row in `_gram`
        self._gram = np.zeros((0, 0))

    def rank(self, pool: Results, decisions: Sequence[tuple[str, Decision]]) -> Results:
        """The pool's unjudged papers, likeliest first; in the pool's own order until something is wanted."""
        papers = self.papers
        judged = papers.mask_of(id for id, _ in decisions)
        pool = pool.narrowed(~judged)
        docs = np.flatnonzero(judged)
        doc_of = dict(zip(papers.ids(docs), docs.tolist(), strict=True))
        examples = [(doc_of[id], TARGETS[decision]) for id, decision in decisions if id in doc_of]
        wanted = [example for example in examples if example[1]][-MOST_EXAMPLES:]
        if not wanted or not len(pool):
            return pool
        if len(self._rows) > MOST_REMEMBERED:
            self._forget()
        weights = self._fit(
            dict(wanted + [e for e in examples if not e[1]][-MOST_EXAMPLES:]), judged
        )

        scores = self._rough_scores(weights).take(pool.hits.docs)
        shortlist = np.argpartition(-scores, min(SHORTLIST, len(scores)) - 1)[:SHORTLIST]
        exact = self._products(pool.hits.docs[shortlist].tolist(), weights)
        scores[shortlist] = exact - exact.min() + scores.max() + 1

        strong = np.argsort(-weights)[: SHORTLIST_TERMS * 4].tolist()
        liked = [self._features[column] for column in strong if weights[column] > 0]
        highlights = Highlights()
        highlights.phrases = {tuple(feature.split()) for feature in liked[: MOST_REASONS * 2]}

        def reasons(paper: Paper) -> list[str]:
            found = spellings(searchable_text(paper), liked)[: MOST_REASONS * 2]
            in_pairs = {word for pair in found if " " in pair for word in pair.split()}
            return [reason for reason in found if reason not in in_pairs][:MOST_REASONS]

        return Results(
            papers, Hits(pool.hits.docs, scores), "match", pool.notes, highlights, reasons
        )

    def _row(self, doc: int) -> tuple[Array, Array]:
        if doc not in self._rows:
            stems = content_stems(searchable_text(self.papers.at(doc)))
            idf = {term: self._weigher.idf(term) for term in set(stems) if term}
            values = {
                term: (1 + log(count)) * idf[term]
                for term, count in Counter(filter(None, stems)).items()
            }
            # The index has no frequencies of pairs; a pair is at least as rare as its rarer word.
            for (one, other), count in Counter(filter(all, pairwise(stems))).items():
                values[f"{one} {other}"] = (
                    PAIR_WEIGHT * (1 + log(count)) * (max(idf[one], idf[other]) + 1)
                )
            values = values or {"": 1.0}
            for feature in values:
                if feature not in self._numbers:
                    self._numbers[feature] = len(self._features)
                    self._features.append(feature)
            weights = np.array(list(values.values()))
            self._rows[doc] = (
                np.array([self._numbers[f] for f in values]),
                weights / np.linalg.norm(weights),
            )
        return self._rows[doc]

    def _stacked(self, docs: Sequence[int]) -> tuple[Array, Array, Array]:
        """The documents' rows end to end: columns, weights, and which of the documents each entry belongs to."""
        columns, weights = zip(*map(self._row, docs), strict=True)
        return (
            np.concatenate(columns),
            np.concatenate(weights),
            np.repeat(range(len(docs)), list(map(len, columns))),
        )

    def _products(self, docs: Sequence[int], vector: Array) -> Array:
        columns, weights, owners = self._stacked(docs)
        return np.bincount(owners, weights * np.append(vector, 0).take(columns, mode="clip"))

    def _kernel(self, docs: list[int]) -> Array:
        """(docs, docs): their dot products. Only those of documents not seen before are worked out."""
        if new := [doc for doc in docs if doc not in self._trained]:
            self._trained |= {doc: row for row, doc in enumerate(new, len(self._trained))}
            self._gram = np.pad(self._gram, (0, len(new)))
            columns, weights, owners = self._stacked(list(self._trained))
            dense = np.zeros(len(self._features))
            for doc in new:
                own_columns, own_weights = self._row(doc)
                dense[own_columns] = own_weights
                row = self._trained[doc]
                self._gram[row] = self._gram[:, row] = np.bincount(
                    owners, weights * dense.take(columns)
                )
                dense[own_columns] = 0
        rows = [self._trained[doc] for doc in docs]
        return self._gram[np.ix_(rows, rows)]

    def _fit(self, examples: dict[int, float], judged: Array) -> Array:
        """(features,): the model's weights."""
        everyone = np.flatnonzero(self.papers.present)
        spread = everyone[:: max(1, len(everyone) // BACKGROUND)][:BACKGROUND]
        background = spread[~judged[spread]].tolist()
        docs = [*examples, *background]
        targets = np.array([*examples.values(), *[0.0] * len(background)])
        trust = np.array([1.0] * len(examples) + [BACKGROUND_WEIGHT] * len(background))
        # Adding 1 to the kernel gives the model an intercept.
        dual = np.linalg.solve(self._kernel(docs) + 1 + np.diag(RIDGE / trust), targets)
        columns, weights, owners = self._stacked(docs)
        return np.bincount(columns, weights * dual[owners], len(self._features))

    def _rough_scores(self, weights: Array) -> Array:
        """(documents,): the model cut down to its strongest single words, on BM25 in place of TF-IDF."""
        snapshot, evaluator = self.papers.snapshot, self._evaluator
        strong = np.argsort(-np.abs(weights))[: SHORTLIST_TERMS * 3].tolist()
        scores = np.zeros(snapshot.size)
        for column in [column for column in strong if " " not in self._features[column]][
            :SHORTLIST_TERMS
        ]:
            docs, counts = snapshot.postings(TEXT, self._features[column])
            scores[docs] += weights[column] * evaluator.bm25(TEXT, docs, counts, len(docs))
        return scores
