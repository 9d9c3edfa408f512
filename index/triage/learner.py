"""Orders unjudged papers by what was kept and skipped: ridge regression on words and word pairs.

The model's strongest words pick a shortlist through the index, and only the shortlist is read and
scored exactly.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from index.model import Decision, Paper
from index.search.evaluate.evaluator import Evaluator
from index.search.evaluate.hits import Hits
from index.search.highlight import Highlights
from index.search.papers import Papers, searchable_text
from index.search.rank.tfidf import spellings
from index.search.results import MOST_REASONS, Results
from index.search.schema import TEXT
from index.store.arrayfile import Array
from index.triage.features import Features
from index.triage.ridge import Example, Ridge

TARGETS: dict[Decision, float] = {"keep": 1.0, "maybe": 0.5, "skip": 0.0}
MOST_EXAMPLES = 250  # the latest of the wanted papers, and as many of the skipped ones
# Papers from all over the library stand for everything else, so that common words count for little.
BACKGROUND_PAPERS = 200
BACKGROUND_TRUST = 0.3
SHORTLIST = 100  # papers
SHORTLIST_STEMS = 150  # They pick the shortlist,
SHORTLIST_FEATURES = 450  # and are taken from this many of the strongest features.
LIKED_FEATURES = 600  # A paper's reasons are among this many of the most favourable features.
HIGHLIGHTED_FEATURES = 12
MOST_REMEMBERED = 6000  # papers


class Learner:
    """Keeps the papers' features between decisions, so a new ranking costs little but the solve."""

    def __init__(self, papers: Papers) -> None:
        self.papers = papers
        self._evaluator = Evaluator(papers.snapshot)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._features = Features(self.papers)
        self._ridge = Ridge(self._features)

    def rank(self, pool: Results, decisions: Sequence[tuple[str, Decision]]) -> Results:
        """The pool's unjudged papers, likeliest first; in its own order until one is wanted."""
        judged = self.papers.mask_of(id for id, _ in decisions)
        pool = pool.narrowed(~judged)
        examples = self._examples(decisions, judged)
        if not examples or not len(pool):
            return pool
        if self._features.papers_read > MOST_REMEMBERED:
            self._start_afresh()

        weights = self._ridge.fit(examples + self._background(judged))
        docs = pool.hits.docs
        liked = self._liked_features(weights)
        highlights = Highlights()
        for feature in liked[:HIGHLIGHTED_FEATURES]:
            highlights.add_phrase(feature.split())
        return Results(
            self.papers,
            Hits(docs, self._scores(docs, weights)),
            notes=pool.notes,
            highlights=highlights,
            reasons=partial(_reasons, liked),
        )

    def _examples(self, decisions: Sequence[tuple[str, Decision]], judged: Array) -> list[Example]:
        """Empty until a paper is wanted: skips alone say little."""
        docs = np.flatnonzero(judged)
        doc_of = dict(zip(self.papers.ids(docs), docs.tolist(), strict=True))
        wanted = []
        skipped = []
        for id, decision in decisions:
            if id not in doc_of:
                continue
            example = Example(doc_of[id], TARGETS[decision])
            if decision == "skip":
                skipped.append(example)
            else:
                wanted.append(example)
        if not wanted:
            return []
        latest = wanted[-MOST_EXAMPLES:] + skipped[-MOST_EXAMPLES:]
        one_a_paper = {example.doc: example for example in latest}
        return list(one_a_paper.values())

    def _background(self, judged: Array) -> list[Example]:
        library = np.flatnonzero(self.papers.present)
        step = max(1, len(library) // BACKGROUND_PAPERS)
        spread = library[::step][:BACKGROUND_PAPERS]
        unjudged = spread[~judged[spread]]
        return [Example(doc, target=0.0, trust=BACKGROUND_TRUST) for doc in unjudged.tolist()]

    def _scores(self, docs: Array, weights: Array) -> Array:
        """(docs,): exact for the shortlist, which is lifted above the rough scores of the rest."""
        scores = self._rough_scores(weights).take(docs)
        size = min(SHORTLIST, len(docs))
        shortlist = np.argpartition(-scores, size - 1)[:size]
        exact = self._exact_scores(docs[shortlist].tolist(), weights)
        from_zero = exact - exact.min()
        scores[shortlist] = from_zero + scores.max() + 1
        return scores

    def _rough_scores(self, weights: Array) -> Array:
        """(documents,): the model cut down to its strongest stems, on BM25F in place of TF-IDF."""
        names = self._features.names
        strongest = np.argsort(-np.abs(weights))[:SHORTLIST_FEATURES]
        stem_columns = [column for column in strongest.tolist() if not _is_pair(names[column])]
        scores = np.zeros(self.papers.snapshot.size)
        for column in stem_columns[:SHORTLIST_STEMS]:
            hits = self._evaluator.term(TEXT, names[column])
            hits.times(weights[column]).add_to(scores)
        return scores

    def _exact_scores(self, docs: list[int], weights: Array) -> Array:
        matrix = self._features.matrix(docs)
        # These papers may bring features that the fit never saw, and those count for nothing.
        unseen = len(self._features.names) - len(weights)
        return matrix.times(np.pad(weights, (0, unseen)))

    def _liked_features(self, weights: Array) -> list[str]:
        """The most favourable first."""
        columns = np.argsort(-weights)[:LIKED_FEATURES]
        favourable = columns[weights[columns] > 0]
        return [self._features.names[column] for column in favourable.tolist()]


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
