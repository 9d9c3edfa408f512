"""Orders papers by their likeness to examples: ridge regression on words and word pairs.

The model's strongest words pick a shortlist through the index, and only the shortlist is read and
scored exactly.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from index.indexing.contents.papers import Papers, searchable_text
from index.indexing.contents.schema import TEXT
from index.model import Paper
from index.search.highlight import Highlights
from index.search.results import MOST_REASONS, Results
from index.search.tfidf import spellings
from index.store.arrayfile import Array
from index.store.evaluate.evaluator import Evaluator
from index.store.evaluate.hits import Hits, best_slots
from index.triage.features import Features
from index.triage.ridge import Example, fit

# Papers from all over the library stand for everything else, so that common words count for little.
BACKGROUND_PAPERS = 200
BACKGROUND_TRUST = 0.3
SHORTLIST = 100  # papers
SHORTLIST_STEMS = 150  # They pick the shortlist,
SHORTLIST_FEATURES = 450  # and are taken from this many of the strongest features.
LIKED_FEATURES = 600  # A paper's reasons are among this many of the most favourable features.
HIGHLIGHTED_FEATURES = 12
MOST_REMEMBERED = 6000  # papers
FAVOURED = 25  # papers that a prior alone puts on the shortlist
LEAST_COSINE = 0.06  # About one in 300 papers on other subjects has more.


class Taste:
    """What was learned from one set of examples."""

    def __init__(self, weights: Array, features: Features, evaluator: Evaluator) -> None:
        self._weights = weights
        self._features = features
        self._evaluator = evaluator
        self._by_stems: Array | None = None
        liked = _highest(weights, LIKED_FEATURES)
        self._liked = [features.names[column] for column in liked]

    def rank(self, pool: Results, prior: Array | None = None) -> Results:
        """The likeliest first. `prior` has a score to add for each document."""
        docs = pool.hits.docs
        highlights = Highlights()
        for feature in self._liked[:HIGHLIGHTED_FEATURES]:
            highlights.add_phrase(feature.split())
        scores = self._scores(docs, pool.papers, prior) if len(docs) else pool.hits.scores
        reasons = partial(_reasons, self._liked)
        return Results(pool.papers, Hits(docs, scores), "interest", pool.notes, highlights, reasons)

    def alike(self, ranked: Results) -> Array:
        """(documents,): those of a ranked list that are more than faintly like the examples.

        The cosine with the model, unlike its score, hardly depends on how many there were.
        """
        least = LEAST_COSINE * np.linalg.norm(self._weights)
        found = np.zeros(ranked.papers.snapshot.size, bool)
        for start in range(0, len(ranked), SHORTLIST):
            docs = ranked.ordered(start + SHORTLIST)[start:]
            found[docs] = self._exact_scores(docs.tolist()) > least
            if not found[docs].any():
                break
        return found

    def _scores(self, docs: Array, papers: Papers, prior: Array | None) -> Array:
        """(docs,): exact for the shortlist, which is lifted above the rough scores of the rest."""
        scores = self._rough_scores(papers).take(docs)
        size = min(SHORTLIST, len(docs))
        shortlist = np.argpartition(-scores, size - 1)[:size]
        if prior is not None:
            favoured = _highest(prior.take(docs), FAVOURED)
            shortlist = np.union1d(shortlist, np.array(favoured, np.intp))
        exact = self._exact_scores(docs[shortlist].tolist())
        if prior is not None:
            exact += prior.take(docs[shortlist])
        scores[shortlist] = exact - exact.min() + scores.max() + 1
        return scores

    def _rough_scores(self, papers: Papers) -> Array:
        """(documents,): the model cut down to its strongest stems, on BM25F in place of TF-IDF."""
        if self._by_stems is None:
            names = self._features.names
            strongest = _highest(np.abs(self._weights), SHORTLIST_FEATURES)
            stem_columns = [column for column in strongest if not _is_pair(names[column])]
            scores = np.zeros(papers.snapshot.size)
            for column in stem_columns[:SHORTLIST_STEMS]:
                hits = self._evaluator.term(TEXT, names[column])
                hits.times(self._weights[column]).add_to(scores)
            self._by_stems = scores
        return self._by_stems

    def _exact_scores(self, docs: list[int]) -> Array:
        matrix = self._features.matrix(docs)
        # These papers may bring features that the fit never saw, and those count for nothing.
        unseen = len(self._features.names) - len(self._weights)
        return matrix.times(np.pad(self._weights, (0, unseen)))


class Learner:
    """Keeps the papers' features between decisions, so a new ranking costs little but the solve."""

    def __init__(self, papers: Papers) -> None:
        self._papers = papers
        self._evaluator = Evaluator(papers.snapshot)
        self._features = Features(papers)

    def learn(self, examples: Sequence[Example], known: Array) -> Taste:
        """The documents in the mask `known` do not stand for everything else."""
        if self._features.papers_read > MOST_REMEMBERED:
            self._features = Features(self._papers)
        weights = fit([*examples, *self._background(known)], self._features)
        return Taste(weights, self._features, self._evaluator)

    def _background(self, known: Array) -> list[Example]:
        library = np.flatnonzero(self._papers.present)
        step = max(1, len(library) // BACKGROUND_PAPERS)
        spread = library[::step][:BACKGROUND_PAPERS]
        return [Example(doc, 0.0, BACKGROUND_TRUST) for doc in spread[~known[spread]].tolist()]


def _highest(values: Array, most: int) -> list[int]:
    """The places of the highest values above zero, the highest first."""
    places = np.flatnonzero(values > 0)
    found: list[int] = places[best_slots(values[places], most)].tolist()
    return found


def _is_pair(feature: str) -> bool:
    return " " in feature


def _reasons(liked: list[str], paper: Paper) -> list[str]:
    """The liked words and pairs that the paper holds, without the words that a pair repeats."""
    with_spares = spellings(searchable_text(paper), liked)[: 2 * MOST_REASONS]
    in_pairs = set()
    for pair in filter(_is_pair, with_spares):
        in_pairs.update(pair.split())
    reasons = [reason for reason in with_spares if reason not in in_pairs]
    return reasons[:MOST_REASONS]
