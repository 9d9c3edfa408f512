"""How a venue rated a paper. Scales differ by edition, so a score is compared within its own."""

import numpy as np

from index.indexing.contents.numbers import numbers
from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import TRACK
from index.model import Paper, ScoreRank
from index.store.arrayfile import Array

FEWEST_SCORES = 5
TRACK_DISTINCTIONS = {"Oral": 1.0, "Spotlight": 0.5, "Highlight": 0.5}
SCORE_EMPHASIS = 12  # makes the best 6% of an edition's scores as good as a spotlight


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


def distinctions(papers: Papers) -> Array:
    """(documents,): from 0 to 1, by the track or by the score."""
    found = np.zeros(papers.snapshot.size)
    for track, distinction in TRACK_DISTINCTIONS.items():
        found[papers.snapshot.postings(TRACK, track).docs] = distinction
    scores = numbers(papers.snapshot, "score")
    is_scored = papers.present & ~np.isnan(scores)
    for edition in papers.facets.count(np.flatnonzero(is_scored)):
        docs = np.flatnonzero(is_scored & papers.facets.shown_under(edition))
        found[docs] = np.maximum(found[docs], shares_lower(scores[docs]) ** SCORE_EMPHASIS)
    return found


def shares_lower(values: Array) -> Array:
    """(values,): the share of them that are lower."""
    lower: Array = np.sort(values).searchsorted(values)
    return lower / max(len(values), 1)
