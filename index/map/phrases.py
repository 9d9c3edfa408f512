"""Finds the phrases that several papers use. They are what the parts of a map can be called."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from index.map.sample import Sampled
from index.map.word_stream import SURROUNDING_MARKS, WordStream, word_stream
from index.store.arrayfile import Array
from index.store.runs import differs_from_previous

MOST_PHRASES = 600
LONGEST_PHRASE = 4  # words, of which a compound is one
# A name is a noun, so it often ends a run of words: `large language` and `federated` never do.
LEAST_ENDINGS = 0.3  # of its uses
COMMON_MODIFIER = 4  # papers
FRAGMENT_SHARE = 0.7  # A phrase is a fragment if a longer one accounts for this share of its uses.
PLURAL_SHARE = 0.3  # From this share of its uses, the plural is the better name.
SPELLINGS_SEEN = 30

Key = tuple[int, ...]  # the same for a phrase's spellings, singular or plural


class Phrase(NamedTuple):
    text: str
    papers: int  # that use it as words of their own, not within a compound
    alone: float  # how often it stands alone, as `fairness` does and `detection` does not


class _Uses(NamedTuple):
    key: Key
    papers: int
    alone: float
    starts: Array  # (uses,): places in the stream


def shared_phrases(papers: Sequence[Sampled]) -> list[Phrase]:
    """The commonest first."""
    stream = word_stream(papers)
    found = [uses for length in range(LONGEST_PHRASE) for uses in _nouns(stream, length + 1)]
    fragments = _fragments(found)
    whole = [uses for uses in found if uses.key not in fragments]
    whole.sort(key=lambda uses: uses.papers, reverse=True)
    return [
        Phrase(_spelling(stream, uses), uses.papers, uses.alone) for uses in whole[:MOST_PHRASES]
    ]


def _nouns(stream: WordStream, length: int) -> Iterator[_Uses]:
    """The phrases of that length which two papers use, and which may be nouns."""
    starts = _phrase_starts(stream, length)
    key_count = stream.keys.max() + 1
    codes = np.zeros(len(starts), np.int64)
    for offset in range(length):
        codes = codes * key_count + stream.keys[starts + offset]
    order = codes.argsort(kind="stable")
    starts = starts[order]
    is_new_phrase = differs_from_previous(codes[order])
    phrase_of = np.cumsum(is_new_phrase) - 1  # (starts,)

    is_new_paper = is_new_phrase | differs_from_previous(stream.papers[starts])
    ends_run = ~stream.runs_on[starts + length - 1]
    begins_run = ~stream.runs_on[starts - 1]
    uses = np.bincount(phrase_of)
    papers = np.bincount(phrase_of, is_new_paper)
    endings = np.bincount(phrase_of, ends_run)
    alone = (np.bincount(phrase_of, ends_run & begins_run) + 0.5) / (uses + 2)

    firsts = np.flatnonzero(is_new_phrase)
    is_noun = endings >= LEAST_ENDINGS * uses
    if length == 1:  # `protein` is one, though it mostly stands before another.
        is_noun |= stream.looks_like_noun[starts[firsts]] & (papers >= COMMON_MODIFIER)
    nouns = np.flatnonzero((papers > 1) & is_noun)
    for phrase in nouns[np.argsort(-papers[nouns], kind="stable")][:MOST_PHRASES].tolist():
        own = starts[firsts[phrase] : firsts[phrase] + uses[phrase]]
        key = tuple(stream.keys[own[0] : own[0] + length].tolist())
        yield _Uses(key, int(papers[phrase]), float(alone[phrase]), own)


def _phrase_starts(stream: WordStream, length: int) -> Array:
    """Where so many words stand in one run, and are not all rhetoric."""
    starts = np.flatnonzero(stream.is_usable)
    for offset in range(length - 1):
        starts = starts[stream.runs_on[starts + offset]]
    is_rhetoric = np.all([stream.is_rhetoric[starts + offset] for offset in range(length)], axis=0)
    usable: Array = starts[~is_rhetoric & stream.may_be_noun[starts + length - 1]]
    return usable


def _fragments(found: list[_Uses]) -> set[Key]:
    """`splatting` is hardly ever more than the end of `Gaussian splatting`."""
    papers = {uses.key: uses.papers for uses in found}
    fragments = set()
    for key, count in papers.items():
        for shorter in (key[1:], key[2:], key[:-1]):
            if shorter in papers and count >= FRAGMENT_SHARE * papers[shorter]:
                fragments.add(shorter)
    return fragments


def _spelling(stream: WordStream, uses: _Uses) -> str:
    starts = uses.starts[:SPELLINGS_SEEN].tolist()
    seen = Counter(" ".join(stream.chunks[start : start + len(uses.key)]) for start in starts)
    spellings: Counter[str] = Counter()
    for text, count in seen.items():
        spellings[text.strip(SURROUNDING_MARKS)] += count
    plurals = Counter({text: count for text, count in spellings.items() if text.endswith("s")})
    if plurals.total() >= PLURAL_SHARE * spellings.total():
        spellings = plurals
    [(text, _)] = spellings.most_common(1)
    return text
