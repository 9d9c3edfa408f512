"""Chooses the phrases that tell one set of papers from another, with exact counts for each."""

from collections.abc import Callable
from functools import partial
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from index.model import Topic
from index.search.analysis import words
from index.search.evaluate.evaluator import Evaluator
from index.search.overview.candidates import CandidateReader, Phrase
from index.search.papers import Papers
from index.search.query.queries import quoted_phrase
from index.search.schema import TEXT, TITLE
from index.store.arrayfile import Array

MOST_TOPICS = 12
# A library of fewer papers is no background for a list, and fewer titles vouch for nothing.
LARGE_LIBRARY = 500
# A topic stands in the title of this share of the papers that mention it; a turn of phrase not.
TITLE_SHARE = 0.1
LEAST_RISE = 1.4  # times
SIGNIFICANCE = 2.0  # standard errors by which a rise must stand out from chance
GAIN_A_WORD = 0.3  # in merit, for each word after the second
_TINY_SHARE = 1e-9

Merit = Callable[[Topic], float]


class _Comparison(NamedTuple):
    """Two sets of papers, each as a mask of all documents and as its size."""

    listed: Array
    listed_size: int
    background: Array
    background_size: int

    def topic(self, text: str, holders: Array) -> Topic:
        papers = int(self.listed[holders].sum())
        in_background = int(self.background[holders].sum())
        return Topic(
            phrase=text,
            papers=papers,
            share=papers / self.listed_size,
            share_before=in_background / max(self.background_size, 1),
        )


class TopicFinder:
    def __init__(self, papers: Papers, evaluator: Evaluator, asked: set[str]) -> None:
        """A phrase made only of `asked` stems is no news, and so no topic."""
        self._evaluator = evaluator
        self._size = papers.snapshot.size
        titles = np.count_nonzero(papers.snapshot.lengths(TITLE))
        self._titles_vouch = bool(titles >= max(LARGE_LIBRARY, self._size // 2))
        self._candidates = CandidateReader(papers, asked, titles_vouch=self._titles_vouch)

    def characteristic(self, docs: Array, library: Array) -> list[Topic]:
        """Simply the commonest, where the rest of the library is too small to compare with."""
        is_comparable = len(library) > max(LARGE_LIBRARY, 2 * len(docs))
        merit = _distinctiveness if is_comparable else _commonness
        return self._best(docs, library, merit)

    def rising(self, docs: Array, before: Array) -> list[Topic]:
        merit = partial(_rise, papers_before=len(before))
        return self._best(docs, before, merit)

    def _best(self, docs: Array, background: Array, merit: Merit) -> list[Topic]:
        comparison = _Comparison(
            listed=self._mask(docs),
            listed_size=len(docs),
            background=self._mask(background),
            background_size=len(background),
        )
        scored = []
        for phrase in self._candidates.phrases(docs):
            score = self._score(phrase, comparison, merit)
            if score > 0:
                scored.append((score, phrase))
        ranked = [phrase for _, phrase in sorted(scored, reverse=True)]
        topics = [self._as_searched(phrase, comparison) for phrase in _without_repeats(ranked)]
        return sorted(topics, key=lambda topic: topic.papers, reverse=True)

    def _mask(self, docs: Array) -> Array:
        mask = np.zeros(self._size, bool)
        mask[docs] = True
        return mask

    def _score(self, phrase: Phrase, comparison: _Comparison, merit: Merit) -> float:
        if self._titles_vouch and not self._is_in_titles(phrase):
            return 0
        topic = comparison.topic(phrase.text, self._holders(TEXT, phrase))
        if topic.papers < 2:
            return 0
        extra_words = len(phrase.stems) - 2
        return merit(topic) * (1 + GAIN_A_WORD * extra_words)

    def _is_in_titles(self, phrase: Phrase) -> bool:
        titles = len(self._holders(TITLE, phrase))
        if titles < 2:  # This spares most turns of phrase the slower search of the abstracts.
            return False
        return titles >= TITLE_SHARE * len(self._holders(TEXT, phrase))

    def _holders(self, field: str, phrase: Phrase) -> Array:
        return self._evaluator.phrase(field, phrase.stems).docs

    def _as_searched(self, phrase: Phrase, comparison: _Comparison) -> Topic:
        """Counted as the quotation that choosing the topic searches for, so the figures agree."""
        query = quoted_phrase(TEXT, words(phrase.text))
        hits = self._evaluator.search(query)
        return comparison.topic(phrase.text, hits.docs)


def _commonness(topic: Topic) -> float:
    return topic.share


def _distinctiveness(topic: Topic) -> float:
    ratio = topic.share / max(topic.share_before, _TINY_SHARE)
    return topic.share * log(ratio)


def _rise(topic: Topic, papers_before: int) -> float:
    one_paper_now = topic.share / topic.papers  # as a share
    one_paper_before = 1 / papers_before
    ratio = topic.share / (topic.share_before + one_paper_before)
    gain = topic.share - topic.share_before
    standard_error = sqrt(topic.share * (one_paper_now + one_paper_before))
    if ratio < LEAST_RISE or gain < SIGNIFICANCE * standard_error:
        return 0
    return topic.share * log(ratio) ** 2


def _without_repeats(ranked: list[Phrase]) -> list[Phrase]:
    """The best phrases, without those that repeat two words of a better one."""
    chosen: list[Phrase] = []
    for phrase in ranked:
        if len(chosen) == MOST_TOPICS:
            break
        if not any(_overlap(phrase, better) for better in chosen):
            chosen.append(phrase)
    return chosen


def _overlap(phrase: Phrase, other: Phrase) -> bool:
    shared = set(phrase.stems) & set(other.stems)
    return len(shared) >= 2
