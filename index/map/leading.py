"""Picks the papers that a map names: those that matter, and are typical of their region."""

import numpy as np

from index.indexing.contents.meaning import unit_length
from index.indexing.contents.numbers import numbers
from index.indexing.contents.score_rank import distinctions, shares_lower
from index.search.results import Results
from index.store.arrayfile import Array
from index.store.hits import best_slots

START_PAPERS = 10
KEY_PAPERS = 3  # a year
CONSIDERED = 40  # papers, for the start
OUTSIDERS = 30

LEAST_NEARNESS = 0.65
OUTSIDER_NEARNESS = 0.85

# What a paper gains by each measure. A measure goes up to about 1.
STANDING_GAIN = 2.0
DISTINCTION_GAIN = 0.4
TYPICAL_GAIN = 1.5
MATCH_GAIN = 2.5
HALVED_AT = 10  # the place in the search's results

# What it loses for each one that is chosen already.
LIKENESS_LOSS = 0.9  # by their cosine, without what all those considered have in common
SAME_YEAR_LOSS = 0.2


class Leading:
    def __init__(self, listed: Results, around: Array | None) -> None:
        """Papers in the mask `around` may be picked, though they lack the search's words."""
        self._papers = papers = listed.papers
        self._around = around
        self._merits = STANDING_GAIN * papers.standing + DISTINCTION_GAIN * distinctions(papers)
        hits = listed.hits
        self._matches = np.zeros(papers.snapshot.size)
        best_first = hits.docs[hits.best_slots(None)]
        self._matches[best_first] = 1 / (1 + np.arange(len(listed)) / HALVED_AT)
        if not papers.importance.any():
            citations = numbers(papers.snapshot, "citations")
            counted = hits.docs[~np.isnan(citations[hits.docs])]
            self._merits[counted] += shares_lower(citations[counted]) ** 4
        elif around is not None:  # Only then does the search know which paper matters.
            self._merits += MATCH_GAIN * self._matches

    def in_order(self, docs: Array) -> Array:
        return self._ordered(docs, self._subject(docs))

    def on_the_subject(self, docs: Array, *, widely: bool) -> Array:
        """In order, without those that only share its words. `widely`, with some that lack them."""
        subject = self._subject(docs)
        if self._around is None:
            return self._ordered(docs, subject)
        if widely:
            others = self._around.copy()
            others[docs] = False
            near = self._papers.notable.nearest(unit_length(subject), others, OUTSIDERS)
            docs = np.concatenate([docs, near[self._nearness(near, subject) >= OUTSIDER_NEARNESS]])
        ordered = self._ordered(docs, subject)
        is_near = self._nearness(ordered, subject) >= LEAST_NEARNESS
        is_near[:START_PAPERS] = True
        return ordered.compress(is_near)

    def _subject(self, docs: Array) -> Array:
        """The mean of their vectors, or for a search that of its best hits'."""
        if self._around is not None:
            docs = docs[best_slots(self._matches[docs], CONSIDERED)]
        mean: Array = self._papers.vectors.of(docs).mean(axis=0)
        return mean

    def _nearness(self, docs: Array, subject: Array) -> Array:
        """(docs,): 1 on average for the papers that the subject was taken from."""
        nearness: Array = self._papers.vectors.of(docs) @ subject / max(subject @ subject, 1e-6)
        return nearness

    def _ordered(self, docs: Array, subject: Array) -> Array:
        cosines = self._papers.vectors.of(docs) @ unit_length(subject)
        merits = self._merits[docs] + TYPICAL_GAIN * cosines
        return docs.take(best_slots(merits, None))

    def start_here(self, ordered: Array) -> Array:
        """The best, but unlike one another, in order of time."""
        docs = ordered[:CONSIDERED]
        facets = self._papers.facets
        years = facets.years(docs)
        vectors = self._papers.vectors.of(docs)
        vectors = unit_length(vectors - vectors.mean(axis=0))
        merits = -np.log1p(np.arange(len(docs)) / START_PAPERS)
        likeness = np.zeros(len(docs))
        chosen = []
        for _ in docs[:START_PAPERS]:
            best = int((merits - LIKENESS_LOSS * likeness).argmax())
            chosen.append(best)
            likeness = np.maximum(likeness, vectors @ vectors[best])
            merits -= SAME_YEAR_LOSS * (years == years[best])
            merits[best] = -np.inf
        docs = docs[chosen]
        return docs[np.lexsort((facets.months(docs), years[chosen]))]

    def key_papers(self, ordered: Array) -> dict[int, Array]:
        years = self._papers.facets.years(ordered)
        return {year: ordered[years == year][:KEY_PAPERS] for year in set(years.tolist()) - {0}}
