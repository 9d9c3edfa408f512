"""Works out which paper introduced a nickname, from how and when the library's papers use it.

A paper gains by claiming the name. It loses where others used the name before it, where few took
it up afterwards, and where most papers mean something else by it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, reduce
from math import log, log1p
from typing import NamedTuple

import numpy as np

from index.search.analysis import COMPOUND_MARK, STOP_WORDS, stem, stems_of
from index.search.evaluate.evaluator import Evaluator
from index.search.papers import Papers
from index.search.query.claims import STRONGEST_CLAIM, Nickname, claim
from index.search.query.glossary import Glossary, LongForm, may_be_acronym
from index.search.schema import NAME, TEXT, TITLE, WORD
from index.store.arrayfile import Array

SHORTEST_NICKNAME = 3  # letters; every query passes through two as it is typed
MOST_ORIGINALS = 3
LEAST_SCORE = 0.2
EARLIEST_READ = 10  # papers, of each kind of candidate
EVERYDAY_SHARE = 0.03  # A word in more of a large library's papers is nobody's nickname.
EVERYDAY_PAPERS = 1000
LONG_FORMS_TRIED = 3
USES_A_DEFINITION = 5  # Of the papers that use an acronym, about one in so many defines it.
LEAST_SHARE = 0.2
STRAY_SHARE = 0.5  # of a word's earlier uses have nothing to do with the nickname
SAME_YEAR_WEIGHT = 0.25  # Preprints are cited months before their conference.
TAKE_UP_YEARS = 3
LEAST_TAKE_UP = 0.25
NO_YEAR = 9999  # A paper without one comes after all others.
CACHED_NICKNAMES = 1024

_LETTER_AND_DIGIT = re.compile(r"[a-z]\d")  # T5


class _Meaning(NamedTuple):
    """One thing that the nickname stands for."""

    long_form: tuple[str, ...]  # stems; none where it is not spelled out
    definitions: int
    share: float  # of the papers that mention the nickname
    spelled_out: Array  # the dates of the papers that have the long form, ascending
    candidates: list[int]


class Nicknames:
    def __init__(self, papers: Papers, evaluator: Evaluator, glossary: Glossary) -> None:
        self._papers = papers
        self._snapshot = papers.snapshot
        self._evaluator = evaluator
        self._glossary = glossary
        self.originals = lru_cache(CACHED_NICKNAMES)(self._originals)

    def _originals(self, word: str) -> list[int]:
        """The documents that may have introduced a closed-up word, the likeliest first."""
        everyday = max(EVERYDAY_SHARE * self._snapshot.size, EVERYDAY_PAPERS)
        is_too_short = len(word) < SHORTEST_NICKNAME and not _LETTER_AND_DIGIT.fullmatch(word)
        if is_too_short or word in STOP_WORDS or self._snapshot.frequency(WORD, word) > everyday:
            return []
        spellings = (word, f"{word}s", word + COMPOUND_MARK)
        mentions = self._present(np.flatnonzero(self._snapshot.with_any(WORD, spellings)))
        if not len(mentions):
            return []
        mention_dates = np.sort(self._dates(mentions))
        scores: dict[int, float] = {}
        for meaning in self._meanings(word, mentions):
            for doc in dict.fromkeys(meaning.candidates):
                score = self._score(doc, word, meaning, mention_dates)
                if score > scores.get(doc, LEAST_SCORE):
                    scores[doc] = score
        return sorted(scores, key=lambda doc: -scores[doc])[:MOST_ORIGINALS]

    def _meanings(self, word: str, mentions: Array) -> Iterator[_Meaning]:
        unexplained = 1.0
        for variants in _variants(self._long_forms(word)):
            definitions = sum(variant.definitions for variant in variants)
            share = min(USES_A_DEFINITION * definitions / len(mentions), 1)
            unexplained -= share
            phrases = [tuple(stems_of(variant.text)) for variant in variants]
            users = [self._with_phrase(TEXT, stems) for stems in phrases]
            dates = np.sort(self._dates(reduce(np.union1d, users)))
            for stems, own_users in zip(phrases, users, strict=True):
                candidates = self._earliest(own_users, self._with_phrase(TITLE, stems))
                yield _Meaning(stems, definitions, share, dates, candidates)

        named = self._present(self._snapshot.postings(NAME, word).docs)
        yield _Meaning((), 0, unexplained, np.empty(0), self._earliest(mentions, named))

    def _long_forms(self, word: str) -> list[LongForm]:
        if not may_be_acronym(word):
            return []
        return self._glossary.long_forms(stem(word))[:LONG_FORMS_TRIED]

    def _score(self, doc: int, word: str, meaning: _Meaning, mention_dates: Array) -> float:
        (date,) = self._dates(np.array([doc])).tolist()
        # The more papers agree on a long form, the less it matters who had its letters before.
        bare_weight = 1 / meaning.definitions if meaning.long_form else STRAY_SHARE
        forerunners = bare_weight * self._forerunners(mention_dates, date)
        forerunners += self._forerunners(meaning.spelled_out, date)
        doubt = log1p(forerunners)
        doubt -= log(max(meaning.share, LEAST_SHARE))
        doubt -= log(max(self._take_up(mention_dates, int(date)), LEAST_TAKE_UP))
        if STRONGEST_CLAIM - doubt <= LEAST_SCORE:  # It is not worth reading.
            return 0
        return claim(self._papers.at(doc), Nickname(word, meaning.long_form)) - doubt

    def _forerunners(self, dates: Array, date: float) -> float:
        """All of the same year count too, as far as the library lacks the years before."""
        year = int(date)
        papers_before = _count(self._library_dates, stop=year)
        papers_in_year = _count(self._library_dates, year, year + 1)
        unknown_past = max(1 - papers_before / papers_in_year, 0)
        peers = max(_count(dates, year, year + 1) - 1, 0)
        just_before = SAME_YEAR_WEIGHT * _count(dates, year, date)
        return _count(dates, stop=year) + max(just_before, unknown_past * peers)

    def _take_up(self, mention_dates: Array, year: int) -> float:
        """1 if the next few years use the name at least half as often as all the later ones do."""

        def rate(stop: int) -> float:
            return _count(mention_dates, year, stop) / _count(self._library_dates, year, stop)

        ever = rate(NO_YEAR + 1)
        return min(2 * rate(year + TAKE_UP_YEARS + 1) / ever, 1) if ever else 0

    def _with_phrase(self, field: str, stems: tuple[str, ...]) -> Array:
        return self._present(self._evaluator.phrase(field, stems).docs)

    def _present(self, docs: Array) -> Array:
        return docs.compress(self._papers.present.take(docs))

    def _earliest(self, *kinds: Array) -> list[int]:
        """A few of each kind."""
        earliest: list[int] = []
        for docs in kinds:
            order = self._dates(docs).argsort(kind="stable")
            earliest += docs[order[:EARLIEST_READ]].tolist()
        return earliest

    def _dates(self, docs: Array) -> Array:
        """(docs,): in years, with the month as a fraction."""
        facets = self._papers.facets
        years = facets.years(docs)
        dates: Array = np.where(years > 0, years, NO_YEAR) + (facets.months(docs) - 1) / 12
        return dates

    @cached_property
    def _library_dates(self) -> Array:
        """(papers,), ascending."""
        return np.sort(self._dates(np.flatnonzero(self._papers.present)))


def _variants(long_forms: list[LongForm]) -> Iterable[list[LongForm]]:
    """Those that start alike mean the same: generative adversarial networks, and nets."""
    by_opening = defaultdict(list)
    for long_form in long_forms:
        by_opening[tuple(stems_of(long_form.text)[:2])].append(long_form)
    return by_opening.values()


def _count(sorted_dates: Array, start: float = 0, stop: float = NO_YEAR) -> int:
    return int(sorted_dates.searchsorted(stop) - sorted_dates.searchsorted(start))
