"""Picks the papers that may come first: the best by words, by meaning and by importance."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from index.indexing.contents.meaning.table import shipped_table
from index.indexing.contents.schema import AUTHOR, TEXT, TITLE
from index.search.query.lexicon import Lexicon
from index.search.query.prose import Prose
from index.search.query.side import QueryTerms
from index.store.arrayfile import Array
from index.store.evaluate.hits import Hits, best_slots
from index.store.evaluate.phrases import phrase_postings
from index.store.runs import differs_from_previous

SHORTLIST = 1000  # papers; only these are searched for the pairs of words
BEST_PAPERS = 200
CENTRE_PAPERS = 40
FEWEST_FOR_OUTSIDERS = 5  # hits; the centre of fewer says little
LONGEST_SUBJECT = 4  # words
OUTSIDERS = 20

# These give the first order. Beyond the candidates, it is the last.
TITLE_WEIGHT = 0.5
PAIR_WEIGHT = 0.3
MEANING_WEIGHT = 2.0  # in a sentence, against the best paper's words
IMPORTANCE_WEIGHT = 0.5


class Pick(NamedTuple):
    """The best few by a blend."""

    papers: int
    words: float = 1
    meaning: float = 0
    centre: float = 0
    importance: float = 0


PICKS = (
    Pick(40),
    Pick(70, meaning=2),
    Pick(70, meaning=6),
    Pick(50, meaning=1, importance=1.5),
    Pick(25, words=0.3, centre=1, importance=2),
)


class Asked(NamedTuple):
    prose: Prose  # the words, as they were corrected and completed
    terms: QueryTerms
    is_sentence: bool = False  # A paper then needs none of the words.


class Candidates:
    """`docs` are the candidates, and `first_order` has a score for every match."""

    def __init__(self, asked: Asked, matches: Hits, lexicon: Lexicon, around: Array | None) -> None:
        """Papers in the mask `around` may be candidates though they do not match."""
        self.asked = asked
        self.matches = matches
        self.lexicon = lexicon
        self.papers = papers = lexicon.papers
        self.snapshot = papers.snapshot
        self.vector = shipped_table().vector(asked.prose.searched)
        self.text = self._scores_in(TEXT)  # (documents,), as is `words`
        # Matching has also scored other spellings, long forms and completions.
        self.text[matches.docs] = np.maximum(self.text[matches.docs], matches.scores)
        self.words = self.text + TITLE_WEIGHT * self._scores_in(TITLE)
        for acronym, found in self.spelled_out.items():
            found.times(TITLE_WEIGHT / len(asked.terms.long_forms[acronym])).add_to(self.words)

        docs = matches.docs
        scale = self.words.take(docs).max() or 1.0
        rest = IMPORTANCE_WEIGHT * papers.standing.take(docs)
        if asked.is_sentence:
            rest += MEANING_WEIGHT * (1 + self.all_cosines.take(docs))
        shortlist = docs[np.sort(best_slots(self.words.take(docs) / scale + rest, SHORTLIST))]

        self.pairs = [
            phrase_postings(self.snapshot, TEXT, pair, shortlist) for pair in asked.prose.pairs
        ]
        for held in self.pairs:
            scored = lexicon.evaluator.bm25.hits(TEXT, *held, frequency=len(held.docs))
            scored.times(PAIR_WEIGHT).add_to(self.words)
        self.first_order = Hits(docs, self.words.take(docs) / scale + rest)
        self.words /= self.words.take(shortlist).max() or 1.0

        self.best = shortlist[best_slots(self.words.take(shortlist), BEST_PAPERS)]
        self.centre = papers.vectors.centre(self.best[:CENTRE_PAPERS])
        self.docs = _distinct([*self._picked(shortlist), self.named, self._outsiders(around)])

    @cached_property
    def all_cosines(self) -> Array:
        """(documents,)"""
        return self.papers.vectors.cosines(self.vector)

    @cached_property
    def full_match(self) -> float:
        """About what the words score in a paper that has each of them once."""
        searched = self.asked.prose.searched
        return max(sum(self.lexicon.tfidf.idf(stem) * searched[stem] for stem in searched), 1.0)

    @cached_property
    def spelled_out(self) -> dict[str, Hits]:
        """By acronym, the titles that have its long form. That is as good as the acronym."""
        find = self.lexicon.evaluator.phrase
        long_forms = self.asked.terms.long_forms
        return {each: find(TITLE, long_forms[each], self.matches.docs) for each in long_forms}

    @cached_property
    def named(self) -> Array:
        named = _distinct([np.array(self.asked.terms.named + self.asked.terms.mentioned)])
        matching: Array = named[self.matches.holds(named)]
        return matching

    def _scores_in(self, field: str) -> Array:
        """(documents,): BM25F. In a sentence, the words that are more often a name count too."""
        prose, _, is_sentence = self.asked
        term = self.lexicon.evaluator.term
        totals = np.zeros(self.snapshot.size)
        for stem, repeats in prose.searched.items():
            hits = term(field, stem, None if is_sentence else self.matches.docs)
            hits.times(repeats if field == TEXT else 1).add_to(totals)
        if is_sentence and field == TEXT:
            for name in prose.surnames(self.snapshot):
                term(AUTHOR, name).add_to(totals)
        return totals

    def _picked(self, docs: Array) -> list[Array]:
        vectors = self.papers.vectors.of(docs)
        standings = self.papers.standing.take(docs)
        blended = (self.words.take(docs), vectors @ self.vector, vectors @ self.centre, standings)
        return [docs[best_slots(np.dot(pick[1:], blended), pick.papers)] for pick in PICKS]

    def _outsiders(self, around: Array | None) -> Array:
        """The paper that began a subject seldom has the name that its followers gave it."""
        is_a_subject = len(self.asked.prose.searched) <= LONGEST_SUBJECT
        if around is None or not is_a_subject or len(self.matches.docs) < FEWEST_FOR_OUTSIDERS:
            return np.empty(0, np.int32)
        return self.papers.notable.nearest(self.centre, around, OUTSIDERS)


def _distinct(lists: list[Array]) -> Array:
    docs = np.sort(np.concatenate(lists).astype(np.int32))
    distinct: Array = docs[differs_from_previous(docs)]
    return distinct
