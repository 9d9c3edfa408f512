"""Picks the papers that may come first: the best by words, by meaning and by importance."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from index.search.evaluate.hits import Hits, best_slots
from index.search.evaluate.phrases import phrase_postings
from index.search.meaning.table import shipped_table, unit_length
from index.search.query.lexicon import Lexicon
from index.search.query.prose import Prose
from index.search.query.side import QueryTerms
from index.search.schema import AUTHOR, TEXT, TITLE
from index.store.arrayfile import Array
from index.store.runs import differs_from_previous
from index.store.snapshot import Postings

SHORTLIST = 1000  # papers
BEST_PAPERS = 200
CENTRE_PAPERS = 40
FEWEST_FOR_OUTSIDERS = 5  # hits; the centre of fewer says little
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
    """`first_order` has all the matches. Each other array has a value for each of `docs`."""

    def __init__(self, asked: Asked, matches: Hits, lexicon: Lexicon, around: Array | None) -> None:
        """Papers in the mask `around` may be candidates though they do not match."""
        self.asked = asked
        self.matches = matches
        self.lexicon = lexicon
        self.papers = lexicon.papers
        self.snapshot = lexicon.papers.snapshot
        self.vector = shipped_table().vector(asked.prose.searched)

        self.first_order, shortlist = self._in_first_order()
        words = self._all_words.take(shortlist)
        self.best_words = float(words.max()) or 1.0
        vectors = self.papers.vectors.of(shortlist)
        best = best_slots(words, BEST_PAPERS)
        self.best = shortlist[best]
        self.centre = unit_length(vectors[best[:CENTRE_PAPERS]].sum(axis=0))

        blended = (
            words / self.best_words,
            vectors @ self.vector,
            vectors @ self.centre,
            self.papers.standing.take(shortlist),
        )
        picked = [shortlist[best_slots(np.dot(pick[1:], blended), pick.papers)] for pick in PICKS]
        self.docs = _distinct([*picked, self._named(), self._outsiders(around)])
        self.words = self._all_words.take(self.docs)
        self.vectors = self.papers.vectors.of(self.docs)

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
    def all_text(self) -> Array:
        """(documents,): BM25F of the stems, and of the words that are more often a name."""
        evaluator = self.lexicon.evaluator
        totals = np.zeros(self.snapshot.size)
        for stem, repeats in self.asked.prose.searched.items():
            evaluator.term(TEXT, stem, self._within).times(repeats).add_to(totals)
        if self.asked.is_sentence:
            for name in self.asked.prose.surnames(self.snapshot):
                evaluator.term(AUTHOR, name).add_to(totals)
        # Matching has also scored other spellings, long forms and completions.
        totals[self.matches.docs] = np.maximum(totals[self.matches.docs], self.matches.scores)
        return totals

    @property
    def _within(self) -> Array | None:
        return None if self.asked.is_sentence else self.matches.docs

    def _in_first_order(self) -> tuple[Hits, Array]:
        """And the best of them, ascending. Only those are searched for the pairs of words."""
        evaluator = self.lexicon.evaluator
        docs = self.matches.docs
        self._all_words = totals = self.all_text.copy()
        for stem in self.asked.prose.searched:
            evaluator.term(TITLE, stem, self._within).times(TITLE_WEIGHT).add_to(totals)
        self.spelled_out = {}  # An acronym's long form in the title is as good as the acronym.
        for acronym, stems in self.asked.terms.long_forms.items():
            found = evaluator.phrase(TITLE, stems, docs)
            found.times(TITLE_WEIGHT / len(stems)).add_to(totals)
            self.spelled_out[acronym] = Postings(found.docs, np.ones(len(found.docs), np.uint16))

        scale = totals.take(docs).max() or 1.0
        rest = IMPORTANCE_WEIGHT * self.papers.standing.take(docs)
        if self.asked.is_sentence:
            rest += MEANING_WEIGHT * (1 + self.all_cosines.take(docs))
        shortlist = docs[np.sort(best_slots(totals.take(docs) / scale + rest, SHORTLIST))]

        self.pairs = {}
        for pair in self.asked.prose.pairs:
            self.pairs[pair] = held = phrase_postings(self.snapshot, TEXT, pair, shortlist)
            scored = evaluator.bm25.hits(TEXT, *held, frequency=len(held.docs))
            scored.times(PAIR_WEIGHT).add_to(totals)
        return Hits(docs, totals.take(docs) / scale + rest), shortlist

    def _named(self) -> Array:
        named = _distinct([np.array(self.asked.terms.named + self.asked.terms.mentioned, np.int32)])
        return named[self.matches.holds(named)]

    def _outsiders(self, around: Array | None) -> Array:
        """The paper that began a subject seldom has the name that its followers gave it."""
        if around is None or len(self.matches.docs) < FEWEST_FOR_OUTSIDERS:
            return self.best[:0]
        return self.papers.notable.nearest(self.centre, around, OUTSIDERS)


def _distinct(lists: list[Array]) -> Array:
    docs = np.sort(np.concatenate(lists).astype(np.int32))
    return docs[differs_from_previous(docs)]
