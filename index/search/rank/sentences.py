"""Ranks papers for a sentence: by its words, and by its meaning where that can be trusted."""

from typing import NamedTuple

import numpy as np

from index.search.analysis import stems_of
from index.search.evaluate.hits import Hits
from index.search.meaning.table import shipped_table
from index.search.meaning.vectors import cosines
from index.search.papers import Papers, searchable_text
from index.search.query.prose import Prose
from index.search.rank import weights
from index.search.rank.combine import Ranker
from index.search.rank.meaning import Meaning
from index.search.rank.tfidf import TfIdf, is_content
from index.search.schema import TEXT
from index.store.arrayfile import Array

# The table knows machine learning, and does harm elsewhere. These are the shares of its common
# stems that the query must have, and on average the papers that match its words best.
QUERY_AT_HOME = 0.5
PAPERS_AT_HOME = 0.86
WITNESSES = 10  # papers

# Every paper has a cosine and most have some word, so a list needs an end.
LEAST_CLOSENESS = 0.45  # a paper's cosine plus its match of the words
SHARE_OF_CLOSEST = 0.4
LEAST_MATCH = 0.15  # of the words alone
SHARE_OF_BEST_MATCH = 0.15

# Words about nothing that the library holds still meet some paper. It takes one of these to show
# that this is more than chance.
TELLING_COSINE = 0.45
TELLING_WORDS = 3  # in one paper


class Ranked(NamedTuple):
    hits: Hits
    is_close: Array  # (hits,): whether each is close enough to be listed
    is_by_meaning: bool


class SentenceRanker:
    def __init__(self, papers: Papers, ranker: Ranker, tfidf: TfIdf) -> None:
        self._papers = papers
        self._snapshot = papers.snapshot
        self._ranker = ranker
        self._tfidf = tfidf

    def rank(self, prose: Prose, docs: Array) -> Ranked:
        by_words = self._ranker.rank(weights.PROSE_WORDS, prose, Hits(docs, np.zeros(len(docs))))
        if not self._are_at_home(by_words):
            return self._by_words(prose, by_words)
        if shipped_table().common_share(prose.searched) >= QUERY_AT_HOME:
            return self._by_meaning(prose, by_words)
        ranked = self._by_words(prose, by_words)  # The query is a stranger to these papers.
        return ranked._replace(is_close=ranked.is_close & self._has_telling_words(prose))

    def _by_words(self, prose: Prose, by_words: Hits) -> Ranked:
        matches = self._matches(prose, by_words)
        hits = self._ranker.rank(weights.PROSE_ELSEWHERE, prose, by_words)
        least = max(LEAST_MATCH, SHARE_OF_BEST_MATCH * matches.max(initial=0))
        return Ranked(hits, matches >= least, is_by_meaning=False)

    def _by_meaning(self, prose: Prose, by_words: Hits) -> Ranked:
        matches = self._matches(prose, by_words)
        with_all = cosines(self._snapshot, shipped_table().vector(prose.searched))
        meaning = Meaning(with_all.take(by_words.docs), matches.max())
        hits = self._ranker.rank(weights.PROSE_AT_HOME, meaning, by_words)
        closeness = meaning.cosines + matches
        is_close = closeness >= max(LEAST_CLOSENESS, SHARE_OF_CLOSEST * closeness.max())
        is_telling = with_all.max() >= TELLING_COSINE or self._has_telling_words(prose)
        return Ranked(hits, is_close & is_telling, is_by_meaning=True)

    def _matches(self, prose: Prose, by_words: Hits) -> Array:
        """(hits,): about 1 for a paper that has each of the words once."""
        full = sum(self._tfidf.idf(stem) * repeats for stem, repeats in prose.searched.items())
        return by_words.scores / max(full, 1.0)

    def _has_telling_words(self, prose: Prose) -> bool:
        held = np.zeros(self._snapshot.size, np.int16)  # (documents,): how many of the words
        for stem in prose.searched:
            held[self._snapshot.postings(TEXT, stem).docs] += 1
        return bool(held.max() >= min(TELLING_WORDS, len(prose.searched) - 1))

    def _are_at_home(self, by_words: Hits) -> bool:
        """Decided for each query, so that a mixed library has meaning for its own part alone."""
        shares = []
        for doc in by_words.docs[by_words.best_slots(WITNESSES)].tolist():
            stems = set(stems_of(searchable_text(self._papers.at(doc))))
            shares.append(shipped_table().common_share(list(filter(is_content, stems))))
        return bool(shares and np.mean(shares) >= PAPERS_AT_HOME)
