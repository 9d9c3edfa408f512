"""Gives each paper a vector, such that papers on one subject point the same way.

Papers on machine learning have theirs in the index. For others, which the table of meanings does
not know, they are learned from the words that the listed papers use together.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from index.indexing.contents.meaning import DIMENSIONS, shipped_table, unit_length
from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import TEXT
from index.map.clusters import spread_rows
from index.map.phrases import Sampled
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot
from index.text.terms.analysis import is_content, stems_of

WITNESSES = 20  # papers that tell the list's field
PAPERS_AT_HOME = 0.86  # of their stems are common in the table, if that is machine learning
MANY_PAPERS = 800
VOCABULARY_PAPERS = 200
MOST_STEMS = 900
LEARNED_DIMENSIONS = 48
LEARNED_FROM = 2000  # papers
PAPERS_A_BLOCK = 8192
TOPICALITY_OF_NEW_WORD = 0.75
LEAST_APTNESS = 0.05
APTNESS_OF_NEW_WORD = 0.3
CACHED_MEANINGS = 4096


class Space:
    """Vectors for some documents: those of a list, and any that it is compared with."""

    def __init__(
        self, papers: Papers, docs: Array, sample: list[Sampled], phrases: list[str]
    ) -> None:
        """The `phrases` are those that the sampled papers share."""
        self._papers = papers
        self._docs = np.unique(docs)
        shares = list(map(shipped_table().common_share, _content_stems(sample, WITNESSES)))
        self._is_by_meaning = np.mean(shares) >= PAPERS_AT_HOME
        if not self._is_by_meaning:
            stems = _vocabulary(sample, phrases)
            self._vectors = _learned_vectors(papers.snapshot, self._docs, stems)

    def vectors(self, docs: Array) -> Array:
        """(docs, dimensions): of length one, or zero for a paper of which nothing is known."""
        if self._is_by_meaning:
            return unit_length(self._papers.vectors.of(docs))
        rows = self._docs.searchsorted(docs)
        return unit_length(self._vectors.take(rows, axis=0))

    def topicality(self, phrases: Sequence[str]) -> Array:
        """(phrases,): from 0 to 1. The table gives `protein` a long vector, and `number` not."""
        if not self._is_by_meaning:
            return np.ones(len(phrases), np.float32)
        lengths = np.linalg.norm(_meanings(phrases), axis=1)
        return np.where(lengths > 0, np.minimum(lengths, 1), TOPICALITY_OF_NEW_WORD)

    def aptness(self, phrases: Sequence[str], directions: Array) -> Array:
        """(phrases, directions): how well each one's meaning fits each, as far as it is known."""
        if not self._is_by_meaning:
            return np.ones((len(phrases), len(directions)), np.float32)
        meanings = _meanings(phrases)
        cosines: Array = unit_length(meanings) @ unit_length(directions).T
        cosines[~meanings.any(axis=1)] = APTNESS_OF_NEW_WORD
        return np.maximum(cosines, LEAST_APTNESS)


def _meanings(phrases: Sequence[str]) -> Array:
    return np.array(list(map(_meaning, phrases)), np.float32).reshape(-1, DIMENSIONS)


@lru_cache(CACHED_MEANINGS)
def _meaning(phrase: str) -> Array:
    table = shipped_table()
    rows = table.rows([stem for stem in stems_of(phrase) if stem in table])
    return table.sum(rows, table.weights(rows, np.ones(len(rows))))


def _content_stems(sample: list[Sampled], most_papers: int) -> Iterator[list[str]]:
    for row in spread_rows(len(sample), most_papers).tolist():
        paper = sample[row]
        yield list(filter(is_content, stems_of(f"{paper.labels} {paper.abstract}")))


def _vocabulary(sample: list[Sampled], phrases: list[str]) -> list[str]:
    """The stems of the phrases. Few papers share few, so the words that they repeat are added."""
    stems = [stem for phrase in phrases for stem in stems_of(phrase) if is_content(stem)]
    if len(sample) < MANY_PAPERS:
        repeats: Counter[str] = Counter()
        for own in _content_stems(sample, VOCABULARY_PAPERS):
            repeats.update(stem for stem, count in Counter(own).items() if count > 1)
        stems += [stem for stem, _ in repeats.most_common()]
    return list(dict.fromkeys(stems))[:MOST_STEMS]


def _learned_vectors(snapshot: Snapshot, docs: Array, stems: list[str]) -> Array:
    """Latent semantic analysis: TF-IDF vectors, along the directions in which they vary most."""
    counts = _stem_counts(snapshot, docs, stems)
    holders = np.count_nonzero(counts, axis=1)
    rarity = np.log((len(docs) + 1) / (holders + 1)).astype(np.float32) * (holders > 1)

    def weights(columns: Array) -> Array:
        return unit_length(np.log1p(columns.T, dtype=np.float32) * rarity)

    directions = _main_directions(weights(counts[:, spread_rows(len(docs), LEARNED_FROM)]))
    starts = range(0, len(docs), PAPERS_A_BLOCK)
    blocks = [weights(counts[:, start : start + PAPERS_A_BLOCK]) @ directions for start in starts]
    return np.concatenate(blocks)


def _stem_counts(snapshot: Snapshot, docs: Array, stems: list[str]) -> Array:
    """(stems, docs)"""
    columns = np.full(snapshot.size, len(docs))  # All other documents share a spare column.
    columns[docs] = np.arange(len(docs))
    counts = np.zeros((len(stems), len(docs) + 1), np.uint8)
    for row, stem in enumerate(stems):
        holders, uses = snapshot.postings(TEXT, stem)
        counts[row, columns.take(holders)] = uses
    return counts[:, :-1]


def _main_directions(weights: Array) -> Array:
    """(stems, dimensions), by two rounds of the power method."""
    shape = (weights.shape[1], LEARNED_DIMENSIONS)
    directions: Array = np.random.default_rng(0).standard_normal(shape, np.float32)
    for _ in range(2):
        directions = np.linalg.qr(weights.T @ (weights @ directions)).Q
    return directions
