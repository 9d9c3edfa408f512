"""Picks the papers that may come first: the best by words, by meaning and by importance."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from index.indexing.contents.meaning import shipped_table
from index.indexing.contents.schema import AUTHOR, TEXT, TITLE, WORD
from index.search.query.reading import Reading
from index.store.arrayfile import Array
from index.store.hits import Hits, best_slots
from index.store.phrases import phrase_postings
from index.store.runs import differs_from_previous
from index.text.terms.analysis import words

SHORTLIST = 1000  # papers; only these are searched for the pairs of words
BEST_PAPERS = 200
CENTRE_PAPERS = 40
FEWEST_FOR_OUTSIDERS = 5  # hits; the centre of fewer says little
LONGEST_SUBJECT = 4  # words
OUTSIDERS = 20
MOST_SURNAMES = 20

# These give the first order. Beyond the candidates, it is the last.
TITLE_WEIGHT = 0.5
PAIR_WEIGHT = 0.3
MEANING_WEIGHT = 2.0  # in a sentence, against the best paper's words
IMPORTANCE_WEIGHT = 0.5

# These end the list for a sentence. Every paper has a cosine, and most have some word.
LEAST_CLOSENESS = 0.45  # a paper's cosine plus its match of the words
SHARE_OF_CLOSEST = 0.4
# Words about nothing that the library holds still meet some paper. It takes one of these to show
# that this is more than chance.
TELLING_COSINE = 0.45
TELLING_WORDS = 3  # in one paper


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


class Candidates:
    """`docs` are the candidates, and `first_order` has a score for every match."""

    def __init__(self, reading: Reading, matches: Hits, surroundings: Array | None = None) -> None:
        """Papers in the mask `surroundings` may be candidates though they do not match."""
        self.reading = reading
        self.prose = prose = reading.prose
        self.matches = matches
        self.lexicon = lexicon = reading.lexicon
        self.papers = papers = lexicon.papers
        self.snapshot = papers.snapshot
        self.vector = shipped_table().vector(prose.searched)

        docs = matches.docs
        self.text, self.words = self._scores_of_words()
        scale = self.words.take(docs).max() or 1.0
        rest = IMPORTANCE_WEIGHT * papers.standing.take(docs)
        if reading.is_sentence:
            rest += MEANING_WEIGHT * (1 + self.all_cosines.take(docs))
        shortlist = docs[np.sort(best_slots(self.words.take(docs) / scale + rest, SHORTLIST))]

        self.pairs = [phrase_postings(self.snapshot, TEXT, pair, shortlist) for pair in prose.pairs]
        for held in self.pairs:
            scored = lexicon.evaluator.bm25(TEXT, held, frequency=len(held.docs))
            scored.times(PAIR_WEIGHT).add_to(self.words)
        self.first_order = Hits(docs, self.words.take(docs) / scale + rest)
        self.words /= self.words.take(shortlist).max() or 1.0

        self.best = shortlist[best_slots(self.words.take(shortlist), BEST_PAPERS)]
        self.centre = papers.vectors.centre(self.best[:CENTRE_PAPERS])
        self.docs = _distinct([*self._picked(shortlist), self.named, self._outsiders(surroundings)])

    def _scores_of_words(self) -> tuple[Array, Array]:
        """(documents,) each: by the text, and by the text with the title."""
        reading, searched, docs = self.reading, self.prose.searched, self.matches.docs
        within = None if reading.is_sentence else docs
        text = self.lexicon.tfidf.scores(searched, within)
        if reading.is_sentence:
            for surname in self._surnames():
                self.lexicon.evaluator.term(AUTHOR, surname).add_to(text)
        # Matching has also scored other spellings, long forms and completions.
        text[docs] = np.maximum(text[docs], self.matches.scores)
        title = self.lexicon.tfidf.scores(dict.fromkeys(searched, 1), within, TITLE)
        with_title = text + TITLE_WEIGHT * title
        for acronym, found in self.spelled_out.items():
            found.times(TITLE_WEIGHT / len(reading.long_forms[acronym])).add_to(with_title)
        return text, with_title

    @cached_property
    def all_cosines(self) -> Array:
        """(documents,)"""
        return self.papers.vectors.cosines(self.vector)

    @cached_property
    def full_match(self) -> float:
        """About what the words score in a paper that has each of them once."""
        searched = self.prose.searched
        return max(sum(self.lexicon.tfidf.idf(stem) * searched[stem] for stem in searched), 1.0)

    @cached_property
    def spelled_out(self) -> dict[str, Hits]:
        """By acronym, the titles that have its long form. That is as good as the acronym."""
        find = self.lexicon.evaluator.phrase
        long_forms = self.reading.long_forms
        return {each: find(TITLE, long_forms[each], self.matches.docs) for each in long_forms}

    @cached_property
    def named(self) -> Array:
        named = _distinct([np.array(self.reading.named + self.reading.known_by_some)])
        return named[self.matches.holds(named)]

    def are_close(self) -> Array:
        """(matches,): those to list for a sentence."""
        docs = self.matches.docs
        closeness = self.all_cosines.take(docs) + self.text.take(docs) / self.full_match
        is_close: Array = closeness >= max(LEAST_CLOSENESS, SHARE_OF_CLOSEST * closeness.max())
        is_close &= self.all_cosines.max() >= TELLING_COSINE or self._has_telling_words()
        is_close[docs.searchsorted(self.named)] = True
        return is_close

    def _has_telling_words(self) -> bool:
        held = np.zeros(self.snapshot.size, np.int16)  # (documents,): how many of the words
        for stem in self.prose.searched:
            held[self.snapshot.postings(TEXT, stem).docs] += 1
        return bool(held.max() >= min(TELLING_WORDS, len(self.prose.searched) - 1))

    def _surnames(self) -> list[str]:
        """The words that are more often a name than a word."""
        frequency = self.snapshot.frequency
        distinct = [word for word in dict.fromkeys(words(self.prose.text)) if len(word) > 1]
        names = [word for word in distinct if frequency(AUTHOR, word) > frequency(WORD, word)]
        return names[:MOST_SURNAMES]

    def _picked(self, docs: Array) -> list[Array]:
        vectors = self.papers.vectors.of(docs)
        standings = self.papers.standing.take(docs)
        blended = (self.words.take(docs), vectors @ self.vector, vectors @ self.centre, standings)
        return [docs[best_slots(np.dot(pick[1:], blended), pick.papers)] for pick in PICKS]

    def _outsiders(self, surroundings: Array | None) -> Array:
        """The paper that began a subject seldom has the name that its followers gave it."""
        is_a_subject = len(self.prose.searched) <= LONGEST_SUBJECT
        has_a_centre = len(self.matches.docs) >= FEWEST_FOR_OUTSIDERS
        if surroundings is None or not (is_a_subject and has_a_centre):
            return np.empty(0, np.int32)
        return self.papers.notable.nearest(self.centre, surroundings, OUTSIDERS)


def _distinct(lists: list[Array]) -> Array:
    docs = np.sort(np.concatenate(lists).astype(np.int32))
    return docs[differs_from_previous(docs)]
