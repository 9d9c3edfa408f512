"""What the model knows of a query and a candidate.

To add a feature, give `FEATURES` a row with a function from the `Evidence` to a number for each
candidate. Then run `python -m tests.training.ranker`, which writes the model and prints each
feature's share of the gain.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from index.indexing.contents.meaning import shipped_table, unit_length
from index.indexing.contents.schema import TEXT, TITLE, WORD
from index.search.rank.candidates import Candidates
from index.store.arrayfile import Array
from index.store.evaluator import length_penalties
from index.store.hits import best_slots
from index.store.phrases import phrase_postings
from index.text.terms.analysis import STOP_WORDS, forms, stems_of

UNKNOWN = -1.0
ANNOUNCEMENT = 15  # words
NOWHERE = 1 << 16  # a position
EXEMPLARS = 5  # papers
SYNONYMS = 12
ALL_ALIKE = 0.25  # the query's median cosine with a library; about 0 in machine learning
SAMPLED = 2000  # papers
MOST_TERMS = 40  # of each kind, in a long query
LONGEST_NAME = 4  # stems


class Evidence:
    """What features are measured from. Each array has a value for each candidate."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        self.docs = candidates.docs
        self.snapshot = candidates.snapshot
        self.reading = candidates.reading
        self.prose = candidates.prose
        self.is_sentence = self.reading.is_sentence
        self.stems = list(self.prose.searched)[:MOST_TERMS]
        self.all_stems = stems_of(self.prose.text)[:MOST_TERMS]  # with the stop words
        self.is_long = len(self.all_stems) > LONGEST_NAME
        rarities = np.array(list(map(candidates.lexicon.tfidf.idf, self.stems)))
        self.weights = rarities / rarities.sum()
        self.in_title = self.share_in(TITLE)
        self.words = candidates.words.take(self.docs)
        self.text = candidates.text.take(self.docs)
        self.vectors = candidates.papers.vectors.of(self.docs)
        self.cosines = self.vectors @ candidates.vector
        self.meaning = _behind_best(self.cosines)
        self.importance = candidates.papers.importance.take(self.docs)
        self.well_known = candidates.papers.well_known.take(self.docs)
        self.odds = np.log((self.importance + 1e-3) / (1 - self.importance + 1e-3))
        self.title_lengths = np.maximum(self.snapshot.lengths(TITLE).take(self.docs), 1)

    def counts(self, field: str, terms: Iterable[str]) -> Array:
        """(terms, candidates)"""
        rows = []
        for term in terms:
            row = self.snapshot.postings(field, term).scores_of(self.docs)
            if term in self.candidates.spelled_out:
                row = np.maximum(row, self.candidates.spelled_out[term].holds(self.docs))
            rows.append(row)
        return np.array(rows) if rows else np.zeros((1, len(self.docs)))

    def among(self, docs: list[int]) -> Array:
        """How many times each is."""
        times: Array = (self.docs == np.array(docs, np.int32)[:, None]).sum(axis=0)
        return times

    @cached_property
    def title_words(self) -> Array:
        """How many of the title's words the query has, with the stop words."""
        held: Array = self.counts(TITLE, set(self.all_stems)).sum(axis=0)
        return held

    def share_in(self, field: str) -> Array:
        """Of the query's words, each by its rarity."""
        share: Array = self.weights @ (self.counts(field, self.stems) > 0)
        return share

    def spelled_share(self) -> Array:
        """`optimization` is not `optimism`, nor `physics-informed` "physical information"."""
        spelled = [form for chunk in self.prose.text.split() for form in forms(chunk)]
        spelled = [form for form in [*spelled, *self.reading.compounds] if form not in STOP_WORDS]
        share: Array = (self.counts(WORD, spelled[:MOST_TERMS]) > 0).mean(axis=0)
        return share

    def pair_share(self) -> Array | float:
        held = [found.holds(self.docs) for found in self.candidates.pairs]
        return np.mean(held, axis=0) if held else UNKNOWN

    @cached_property
    def phrase_uses(self) -> Array:
        """Of the whole query. The last word of a long one may be cut short."""
        stems = self.all_stems[:-1] if self.is_long else self.all_stems
        return phrase_postings(self.snapshot, TEXT, stems, self.docs).scores_of(self.docs)

    def _first_places(self, stem: str) -> Array:
        """Where it first stands after the title. Beyond any text, where it does not."""
        postings = self.snapshot.postings(TEXT, stem)
        positions, starts = self.snapshot.positions(TEXT, stem)
        in_title = self.snapshot.postings(TITLE, stem).scores_of(self.docs)
        is_later = postings.scores_of(self.docs) > in_title
        slots = postings.docs.searchsorted(self.docs[is_later])
        places = np.full(len(self.docs), NOWHERE)
        places[is_later] = positions[starts[slots] + in_title[is_later]]
        return places

    @cached_property
    def after_we(self) -> Array:
        """How far the rarest word first stands after the first `we`. A follower has it before."""
        if self.is_long or self.is_sentence:
            return np.zeros(len(self.docs))
        own_work = self._first_places("we")
        first_use = self._first_places(self.stems[self.weights.argmax()])
        return np.where((own_work == NOWHERE) | (first_use == NOWHERE), 0, first_use - own_work)

    def earlier_among(self, docs: Array) -> Array | float:
        """A sentence is told nothing of age, as people's questions mostly point at old papers."""
        facets = self.candidates.papers.facets
        years = facets.years(self.docs)
        if self.is_sentence or not years.any():
            return UNKNOWN
        by_year = np.bincount(facets.years(docs), minlength=years.max() + 1)
        by_year[0] = 0  # A paper with no year counts as later than all.
        earlier: Array = np.where(years > 0, (by_year.cumsum() - by_year)[years], by_year.sum())
        return earlier

    @cached_property
    def like_the_best(self) -> Array:
        """Relevant papers resemble one another, also in words that the table of meanings lacks."""
        if not self.is_sentence:
            return np.zeros(len(self.docs))
        best = best_slots(self.words, EXEMPLARS)
        tfidf = self.candidates.lexicon.tfidf
        return tfidf.likeness(self.docs, self.docs[best], self.words[best] ** 2)

    @cached_property
    def in_other_words(self) -> Array:
        """Much as BM25F, but a near synonym is part of a use, and a topical word counts more."""
        shares = np.zeros(len(self.docs))
        table = shipped_table()
        penalties = length_penalties(self.snapshot, TEXT).take(self.docs)
        for stem in self.stems if self.is_sentence else ():
            near = table.neighbours(stem, SYNONYMS) | {stem: 1.0}
            uses = np.array(list(near.values())) ** 3 @ self.counts(TEXT, near)
            shares += table.topicality(stem) * np.sqrt(uses / (uses + penalties))
        return _behind_best(shares) / sum(map(table.topicality, self.stems))

    def own_meaning(self) -> Array:
        """Without what all the candidates have in common."""
        common = self.vectors.mean(axis=0)
        asked = unit_length(self.candidates.vector - common)
        return unit_length(self.vectors - common) @ asked

    @cached_property
    def strangeness(self) -> float:
        """From 0 to 1. To the table, all the papers of a field that it does not know look alike."""
        if not self.is_sentence:
            return 0
        cosines = np.sort(self.candidates.all_cosines[:: 1 + self.snapshot.size // SAMPLED])
        return float(np.clip(cosines[len(cosines) // 2] / ALL_ALIKE, 0, 1))


def _behind_best(values: Array) -> Array:
    behind: Array = values - values.max()
    return behind


class Feature(NamedTuple):
    measure: Callable[[Evidence], Array | float]  # One number is for the query as a whole.
    direction: int = 1  # More of it never lowers a score, or with -1 never raises one. 0 is either.


FEATURES: dict[str, Feature] = {
    "words, against the best": Feature(lambda e: e.words),
    "text, against the best": Feature(lambda e: e.text / (e.text.max() or 1)),
    "text, against a full match": Feature(lambda e: e.text / e.candidates.full_match),
    "share of the words": Feature(lambda e: e.share_in(TEXT)),
    "share of the words, in the title": Feature(lambda e: e.in_title),
    "share of the words, as spelled": Feature(Evidence.spelled_share),
    "share of the words, in other words": Feature(lambda e: e.in_other_words),
    "share of the pairs of words": Feature(Evidence.pair_share),
    "share of the title": Feature(lambda e: e.title_words / e.title_lengths),
    "the title is the query": Feature(
        lambda e: (e.title_words / np.maximum(e.title_lengths, len(e.all_stems))).clip(max=1) ** 2
    ),
    "the query in a row": Feature(lambda e: 0 if e.is_long else e.phrase_uses),
    "a quotation": Feature(lambda e: e.is_long and e.phrase_uses > 0),
    "the query is its name": Feature(lambda e: e.among(e.reading.named)),
    "the query mentions its name": Feature(lambda e: e.among(e.reading.known_by_some)),
    "the long form in the title": Feature(
        lambda e: sum(found.holds(e.docs) for found in e.candidates.spelled_out.values())
    ),
    "takes it for granted": Feature(lambda e: e.after_we < 0, -1),
    "announces it": Feature(lambda e: (e.after_we > 0) & (e.after_we <= ANNOUNCEMENT)),
    "meaning": Feature(lambda e: e.cosines),
    "meaning, against the best": Feature(lambda e: e.meaning),
    "meaning, among the candidates": Feature(lambda e: e.own_meaning() * (1 - e.strangeness)),
    "near the hits' centre": Feature(lambda e: _behind_best(e.vectors @ e.candidates.centre)),
    "like the best hits": Feature(lambda e: e.like_the_best),
    "importance": Feature(lambda e: e.importance),
    "importance, against the best": Feature(lambda e: _behind_best(e.odds)),
    "well known": Feature(lambda e: e.well_known),
    "well known, for a question": Feature(lambda e: e.well_known & ("?" in e.prose.text)),
    "earlier hits": Feature(lambda e: e.earlier_among(e.candidates.matches.docs), -1),
    "earlier among the best hits": Feature(lambda e: e.earlier_among(e.candidates.best), -1),
    "in another field: meaning": Feature(lambda e: e.strangeness * e.meaning, 0),
    "in another field: other words": Feature(lambda e: e.strangeness * e.in_other_words, 0),
    "in another field: like the best": Feature(lambda e: e.strangeness * e.like_the_best),
    "in another field: title": Feature(lambda e: e.strangeness * e.in_title),
    "query: words": Feature(lambda e: len(e.stems), 0),
    "query: hits": Feature(lambda e: 0 if e.is_sentence else len(e.candidates.matches.docs), 0),
    "query: best match": Feature(lambda e: e.text.max() / e.candidates.full_match, 0),
    "query: words and meaning agree": Feature(
        lambda e: e.candidates.centre @ e.candidates.vector, 0
    ),
}


def measured(candidates: Candidates) -> Array:
    """(features, candidates)"""
    evidence = Evidence(candidates)
    rows = np.empty((len(FEATURES), len(candidates.docs)), np.float32)
    for row, feature in zip(rows, FEATURES.values(), strict=True):
        row[:] = feature.measure(evidence)
    return rows
