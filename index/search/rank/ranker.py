"""Scores a query's matches: the candidates by the model, and the rest beneath them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from index.errors import Problem
from index.search.query.reading import Reading
from index.search.rank.candidates import Candidates
from index.search.rank.features import FEATURES, measured
from index.store.arrayfile import Array
from index.store.hits import Hits, best_slots, union

MODEL_FILE = Path(__file__).with_name("model.npz")
LEAVES = 16  # a bit each
OUTSIDERS_AMONG = 8  # A paper that lacks the words is listed only among so many first ones.
MOST_OUTSIDERS = 3
MOST_EXEMPLARS = 8  # papers


class Trees(NamedTuple):
    """The model, a sum of small decision trees. `tests/training/ranker.py` trains it.

    All the trees are evaluated at once. Leaves are numbered from the left, and a split that goes
    right rules out those on its left. The first leaf that no split rules out is where a row ends.
    """

    features: Array  # (splits, trees): the row that each split looks at
    thresholds: Array  # (splits, trees): it goes right above this
    left_leaves: Array  # (splits, trees): as bits
    values: Array  # (trees, LEAVES)
    slopes: Array  # (features,): a sentence adds up many small signs, which trees do badly

    def scores(self, measured: Array, *, is_sentence: bool) -> Array:
        """(candidates,), from (features, candidates) of float32."""
        trees = len(self.values)
        ruled_out = np.zeros((trees, measured.shape[1]), np.uint16)
        for features, thresholds, left_leaves in zip(
            self.features, self.thresholds, self.left_leaves, strict=True
        ):
            goes_right = measured.take(features, axis=0) > thresholds[:, None]
            ruled_out |= goes_right * left_leaves[:, None]
        leaves = np.bitwise_count(ruled_out ^ (ruled_out + 1)) - 1  # the lowest bit that is not set
        slots = leaves + np.arange(0, trees * LEAVES, LEAVES)[:, None]
        scores: Array = self.values.take(slots).sum(axis=0)
        return scores + self.slopes @ measured if is_sentence else scores


@cache
def shipped_trees() -> Trees:
    with np.load(MODEL_FILE) as file:
        if file["names"].tolist() != list(FEATURES):  # The trees know a feature by its place.
            raise Problem("the ranker's features have changed: python -m tests.training.ranker")
        return Trees(*(file[name] for name in Trees._fields))


def model_scores(candidates: Candidates) -> Array:
    is_sentence = candidates.reading.is_sentence
    return shipped_trees().scores(measured(candidates), is_sentence=is_sentence)


def rank(reading: Reading, matches: Hits, surroundings: Array | None) -> Hits:
    """With any papers in the mask `surroundings` that belong among the first, and do not match."""
    if len(matches.docs) < 2:
        return matches
    if reading.prose.stems and reading.exemplars is None:
        return by_model(Candidates(reading, matches, surroundings))
    return _by_the_rules(_without_a_subject(matches, reading), reading)


def by_model(candidates: Candidates) -> Hits:
    scores = model_scores(candidates)
    is_a_match = candidates.matches.holds(candidates.docs)
    first = best_slots(scores, OUTSIDERS_AMONG)
    outsiders = first[~is_a_match[first] & (scores[first] > scores[is_a_match].min())]

    hits = candidates.first_order
    raised = Hits(candidates.docs, 1 + hits.scores.max() + scores - scores.min())
    hits.scores[hits.docs.searchsorted(raised.docs[is_a_match])] = raised.scores[is_a_match]
    added = raised.where(np.sort(outsiders[:MOST_OUTSIDERS]))
    return _by_the_rules(union([hits, added]), candidates.reading)


def _without_a_subject(matches: Hits, reading: Reading) -> Hits:
    """A person's papers go by their year, and a cited one is like those that cite it."""
    lexicon = reading.lexicon
    docs = matches.docs
    scores = lexicon.papers.importance.take(docs).astype(float)
    if reading.exemplars is not None:
        exemplars = lexicon.evaluator.search(reading.exemplars)
        best = exemplars.docs[exemplars.best_slots(MOST_EXEMPLARS)]
        scores += lexicon.tfidf.likeness(docs, best, np.ones(len(best)))
    elif reading.names_a_person:
        scores += lexicon.papers.facets.years(docs)
    elif not reading.words:
        return matches
    return Hits(docs, scores)


def _by_the_rules(hits: Hits, reading: Reading) -> Hits:
    """Each rule puts some papers first, and outweighs all before it."""
    rules = [np.array(docs, np.int32) for docs in (reading.known_by_all, *reading.titled)]
    for query in [*reversed(reading.first_authored), *reading.referred_to]:
        rules.append(reading.lexicon.evaluator.search(query).docs)
    for docs in filter(len, rules):
        slots = hits.docs.searchsorted(docs[hits.holds(docs)])
        scores = hits.scores.copy()
        scores[slots] += scores.max() + 1
        hits = Hits(hits.docs, scores)
    return hits
