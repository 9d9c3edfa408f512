"""A score's standing. Scales differ by venue and year, so it is compared within its own."""

import numpy as np

from index.model import Paper, ScoreRank
from index.search.numbers import numbers
from index.search.papers import Papers
from index.store.arrayfile import Array

FEWEST_SCORES = 5


def score_rank(paper: Paper, papers: Papers) -> ScoreRank | None:
    def sorted_scores() -> Array:
        peers = papers.facets.shown_under(paper.edition) & papers.present
        scores = numbers(papers.snapshot, "score")[peers]
        return np.sort(scores[~np.isnan(scores)])

    scores = papers.snapshot.cache.get(("scores", paper.edition), sorted_scores)
    if paper.score is None or len(scores) < FEWEST_SCORES:
        return None
    lower = int(scores.searchsorted(paper.score, "left"))
    as_low = int(scores.searchsorted(paper.score, "right"))
    return ScoreRank(as_high=(len(scores) - lower) / len(scores), as_low=as_low / len(scores))
