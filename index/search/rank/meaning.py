"""The signal of meaning."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from index.search.evaluate.hits import Hits
from index.search.rank.combine import Candidates
from index.store.arrayfile import Array

WEIGHT_AT_FULL_MATCH = 2.0
LEAST_WEIGHT = 1.0
MOST_WEIGHT = 6.0


class Meaning(NamedTuple):
    cosines: Array  # (candidates,): with the query
    best_match: float  # how much of the query's words the best paper has; about 1 for all


def closeness(meaning: Meaning, candidates: Candidates) -> Iterator[Hits]:
    """The cosine with the query, on the scale of the best score so far.

    The worse the best match of words, the likelier the query is a paraphrase, and the more this
    counts. A fixed weight would bury the source of a near quotation.
    """
    weight = MOST_WEIGHT
    if meaning.best_match:
        weight = np.clip(WEIGHT_AT_FULL_MATCH / meaning.best_match**2, LEAST_WEIGHT, MOST_WEIGHT)
    best_score = candidates.matches.scores.max() or 1.0
    yield Hits(candidates.docs, best_score * weight * meaning.cosines)
