"""Ridge regression, solved in the dual: one equation for each example, whatever the features."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from index.store.arrayfile import Array
from index.triage.features import Features

PENALTY = 3.0


class Example(NamedTuple):
    doc: int
    target: float
    trust: float = 1.0  # how much it counts


class Ridge:
    """Keeps the examples' dot products between fits, as a decision adds only one example."""

    def __init__(self, features: Features) -> None:
        self._features = features
        self._places: dict[int, int] = {}  # by document: its row and column in `_products`
        self._products = np.zeros((0, 0))

    def fit(self, examples: Sequence[Example]) -> Array:
        """(features,): the model's weights."""
        docs = [example.doc for example in examples]
        targets = np.array([example.target for example in examples])
        trust = np.array([example.trust for example in examples])

        kernel = self._dot_products(docs) + 1  # The 1 gives the model an intercept.
        penalties = np.diag(PENALTY / trust)
        example_weights = np.linalg.solve(kernel + penalties, targets)  # (examples,)
        matrix = self._features.matrix(docs)
        return matrix.weighted_sum(example_weights, width=len(self._features.names))

    def _dot_products(self, docs: list[int]) -> Array:
        """(docs, docs): only those with a paper not met before are worked out."""
        new_docs = [doc for doc in docs if doc not in self._places]
        if new_docs:
            self._add(new_docs)
        places = [self._places[doc] for doc in docs]
        return self._products[np.ix_(places, places)]

    def _add(self, new_docs: list[int]) -> None:
        for doc in new_docs:
            self._places[doc] = len(self._places)
        self._products = np.pad(self._products, (0, len(new_docs)))
        everyone = self._features.matrix(list(self._places))
        dense_row = np.zeros(len(self._features.names))
        for doc in new_docs:
            columns, values = self._features.row(doc)
            dense_row[columns] = values
            products = everyone.times(dense_row)
            dense_row[columns] = 0

            place = self._places[doc]
            self._products[place, :] = products
            self._products[:, place] = products
