"""Papers as the rows of a sparse matrix, with a column for each stem and each pair of stems."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from index.indexing.contents.papers import Papers, searchable_text
from index.search.tfidf import TfIdf, damped
from index.store.arrayfile import Array
from index.store.evaluate.evaluator import Evaluator
from index.text.terms.analysis import stems_of

PAIR_WEIGHT = 0.9

Source = int | str  # a document's number, or a text that is in no document

_NO_WORDS = ""  # The one feature of a paper that has no other, so that no row is empty.


class FeatureRow(NamedTuple):
    columns: Array  # (the paper's features,)
    values: Array  # (the paper's features,): TF-IDF, of length one


class FeatureMatrix(NamedTuple):
    """Several rows end to end, as one entry for each feature of each paper."""

    sizes: Array  # (rows,)
    columns: Array  # (entries,)
    values: Array  # (entries,)

    def times(self, by_column: Array) -> Array:
        """(rows,): each row's dot product with a dense vector."""
        products = self.values * by_column.take(self.columns)
        sums: Array = np.add.reduceat(products, self.sizes.cumsum() - self.sizes)
        return sums

    def weighted_sum(self, by_row: Array, width: int) -> Array:
        """(width,): the sum of the rows, each times its weight."""
        products = self.values * by_row.repeat(self.sizes)
        return np.bincount(self.columns, products, minlength=width)


class Features:
    """Reads each paper once. A feature gets the next column when it is first met."""

    def __init__(self, papers: Papers) -> None:
        self.names: list[str] = []  # by column: a stem, or two with a space between
        self._papers = papers
        self._tfidf = TfIdf(papers, Evaluator(papers.snapshot))
        self._columns: dict[str, int] = {}
        self._rows: dict[Source, FeatureRow] = {}

    @property
    def papers_read(self) -> int:
        return len(self._rows)

    def row(self, source: Source) -> FeatureRow:
        if source not in self._rows:
            weights = self._weights(source)
            columns = np.array([self._column(name) for name in weights])
            values = np.array(list(weights.values()))
            values /= np.linalg.norm(values)
            self._rows[source] = FeatureRow(columns, values)
        return self._rows[source]

    def matrix(self, sources: Sequence[Source]) -> FeatureMatrix:
        rows = [self.row(source) for source in sources]
        return FeatureMatrix(
            sizes=np.array([len(row.columns) for row in rows]),
            columns=np.concatenate([row.columns for row in rows]),
            values=np.concatenate([row.values for row in rows]),
        )

    def _column(self, name: str) -> int:
        if name not in self._columns:
            self._columns[name] = len(self.names)
            self.names.append(name)
        return self._columns[name]

    def _weights(self, source: Source) -> dict[str, float]:
        text = source if isinstance(source, str) else searchable_text(self._papers.at(source))
        stems = stems_of(text)
        weights = self._tfidf.weights(stems)
        idf = {stem: self._tfidf.idf(stem) for stem in weights}
        for (first, second), count in Counter(pairwise(stems)).items():
            if first in idf and second in idf:
                # The index counts no pairs, but a pair is rarer than its rarer word.
                pair_idf = max(idf[first], idf[second]) + 1
                pair = f"{first} {second}"
                weights[pair] = PAIR_WEIGHT * damped(count) * pair_idf
        return weights or {_NO_WORDS: 1.0}
