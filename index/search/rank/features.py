"""What the model knows of a query and a candidate. A new feature is a row here, and a training."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from index.search.analysis import STOP_WORDS, forms, stems_of
from index.search.evaluate.hits import best_slots
from index.search.evaluate.phrases import phrase_postings
from index.search.meaning.table import shipped_table
from index.search.rank.candidates import Candidates
from index.search.schema import AUTHOR, TEXT, TITLE, WORD
from index.store.arrayfile import Array
from index.store.snapshot import Postings

UNKNOWN = -1.0
NOWHERE = 1 << 16  # a position
EXEMPLARS = 5  # papers
SYNONYMS = 8
ALL_ALIKE = 0.25  # the query's median cosine with a library; about 0 in machine learning
SAMPLED = 2000  # papers
MOST_TERMS = 40  # of each kind, in a long query
LONGEST_NAME = 4  # stems


class Evidence:
    """Each array has a value for each candidate."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        self.docs = candidates.docs
        self.snapshot = candidates.snapshot
        self.prose, self.terms, self.is_sentence = candidates.asked
        self.stems = list(self.prose.searched)[:MOST_TERMS]
        self.all_stems = stems_of(self.prose.text)[:MOST_TERMS]  # with the stop words
        rarities = np.array(list(map(candidates.lexicon.tfidf.idf, self.stems)))
        self.weights = rarities / rarities.sum()
        self.words = candidates.words / candidates.best_words
        self.text = candidates.all_text.take(self.docs)
        self.cosines = candidates.vectors @ candidates.vector
        self.meaning = _behind_best(self.cosines)
        self.importance = candidates.papers.importance.take(self.docs)
        self.odds = np.log((self.importance + 1e-3) / (1 - self.importance + 1e-3))
        self.title_lengths = np.maximum(self.snapshot.lengths(TITLE).take(self.docs), 1)

    def _counts(self, postings: Postings) -> Array:
        if not len(postings.docs):
            return np.zeros(len(self.docs))
        slots = postings.docs.searchsorted(self.docs)
        is_held = postings.docs.take(slots, mode="clip") == self.docs
        counts: Array = postings.counts.take(slots, mode="clip") * is_held
        return counts

    def counts(self, field: str, terms: Iterable[str]) -> Array:
        """(terms, candidates)"""
        rows = []
        for term in terms:
            row = self._counts(self.snapshot.postings(field, term))
            if term in self.candidates.spelled_out:
                row = np.maximum(row, self._counts(self.candidates.spelled_out[term]))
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
        spelled = [form for form in [*spelled, *self.terms.compounds] if form not in STOP_WORDS]
        share: Array = (self.counts(WORD, spelled[:MOST_TERMS]) > 0).mean(axis=0)
        return share

    def pair_share(self) -> Array | float:
        held = [self._counts(found) > 0 for found in self.candidates.pairs.values()]
        return np.mean(held, axis=0) if held else UNKNOWN

    def phrase_uses(self) -> Array | float:
        """Of the whole query. The last word of a long one may be cut short."""
        stems = self.all_stems if len(self.all_stems) <= LONGEST_NAME else self.all_stems[:-1]
        return (
            UNKNOWN
            if self.is_sentence
            else self._counts(phrase_postings(self.snapshot, TEXT, stems, self.docs))
        )

    def authors_named(self) -> Array | float:
        if not self.is_sentence:
            return 0
        named: Array = (self.counts(AUTHOR, self.prose.surnames(self.snapshot)) > 0).sum(axis=0)
        return named

    def _first_places(self, stem: str) -> Array:
        """Where it first stands after the title. Beyond any text, where it does not."""
        docs, counts = self.snapshot.postings(TEXT, stem)
        positions, starts = self.snapshot.positions(TEXT, stem)
        if not len(docs):
            return np.full(len(self.docs), NOWHERE)
        slots = docs.searchsorted(self.docs).clip(max=len(docs) - 1)
        in_title = self._counts(self.snapshot.postings(TITLE, stem)).astype(np.intp)
        places = positions.take(starts[slots] + in_title, mode="clip").astype(np.intp)
        return np.where((docs[slots] == self.docs) & (counts[slots] > in_title), places, NOWHERE)

    def taken_for_granted(self) -> Array | float:
        """A follower names the thing before it speaks of its own work."""
        if len(self.all_stems) > LONGEST_NAME or self.is_sentence:
            return UNKNOWN
        rarest = self.stems[self.weights.argmax()]
        own_work = self._first_places("we")
        is_before: Array = self._first_places(rarest) < own_work % NOWHERE
        return is_before

    def long_form_in_title(self) -> Array | float:
        long_forms = self.candidates.lexicon.glossary.long_forms(self.stems[0])
        if len(self.stems) > 1 or not long_forms:
            return UNKNOWN
        share: Array = (self.counts(TITLE, stems_of(long_forms[0].text)) > 0).mean(axis=0)
        return share

    def earlier_among(self, docs: Array) -> Array | float:
        """A sentence is told nothing of age, as people's questions mostly point at old papers."""
        facets = self.candidates.papers.facets
        years = facets.years(self.docs)
        if self.is_sentence or not years.any():
            return UNKNOWN
        by_year = np.bincount(facets.years(docs), minlength=years.max() + 1)
        earlier: Array = (by_year.cumsum() - by_year)[years]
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
        """The share of a sentence that a paper has, as it was typed or by near synonyms."""
        shares = np.zeros(len(self.docs))
        table = shipped_table()
        for stem in self.stems if self.is_sentence else ():
            near = table.neighbours(stem, SYNONYMS) | {stem: 1.0}
            held = (self.counts(TEXT, near) > 0) * np.array(list(near.values()))[:, None]
            shares += table.topicality(stem) * held.max(axis=0)
        return _behind_best(shares) / sum(map(table.topicality, self.stems))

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
    "share of the words, in the title": Feature(lambda e: e.share_in(TITLE)),
    "share of the words, as spelled": Feature(Evidence.spelled_share),
    "share of the words, in other words": Feature(lambda e: e.in_other_words),
    "share of the pairs of words": Feature(Evidence.pair_share),
    "share of the title": Feature(lambda e: e.title_words / e.title_lengths),
    "the title is the query": Feature(
        lambda e: (e.title_words / np.maximum(e.title_lengths, len(e.all_stems))).clip(max=1) ** 2
    ),
    "the query in a row": Feature(Evidence.phrase_uses),
    "authors named": Feature(Evidence.authors_named),
    "the query is its name": Feature(lambda e: e.among(e.terms.named)),
    "the query mentions its name": Feature(lambda e: e.among(e.terms.mentioned)),
    "the acronym's long form in the title": Feature(Evidence.long_form_in_title),
    "takes it for granted": Feature(Evidence.taken_for_granted, -1),
    "meaning": Feature(lambda e: e.cosines),
    "meaning, against the best": Feature(lambda e: e.meaning),
    "near the centre of the hits": Feature(
        lambda e: _behind_best(e.candidates.vectors @ e.candidates.centre)
    ),
    "like the best hits": Feature(lambda e: e.like_the_best),
    "importance": Feature(lambda e: e.importance),
    "importance, against the best": Feature(lambda e: _behind_best(e.odds)),
    "well known": Feature(lambda e: e.candidates.papers.well_known.take(e.docs)),
    "earlier hits": Feature(lambda e: e.earlier_among(e.candidates.matches.docs), -1),
    "earlier among the best hits": Feature(lambda e: e.earlier_among(e.candidates.best), -1),
    "in another field: meaning": Feature(lambda e: e.strangeness * e.meaning, 0),
    "in another field: other words": Feature(lambda e: e.strangeness * e.in_other_words, 0),
    "in another field: like the best": Feature(lambda e: e.strangeness * e.like_the_best),
    "in another field: title": Feature(
        lambda e: e.strangeness and e.strangeness * e.share_in(TITLE)
    ),
    "query: another field": Feature(lambda e: e.strangeness, 0),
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
