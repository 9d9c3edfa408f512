"""Finds the phrases that several papers use. They are what the parts of a map can be called.

A run is a stretch of words between stops and joining words. In an abstract, rhetoric ends one too.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from index.store.arrayfile import Array
from index.store.runs import differs_from_previous, number_words
from index.text.terms.analysis import CACHED_WORDS, STOP_WORDS, stem
from index.text.word_kinds import ARTICLES, singular

MOST_PHRASES = 600
LONGEST_PHRASE = 4  # words, of which a compound is one
# A name is a noun, so it often ends a run of words: `large language` and `federated` never do.
LEAST_ENDINGS = 0.3  # of its uses
COMMON_MODIFIER = 4  # papers
FRAGMENT_SHARE = 0.7  # A phrase is a fragment if a longer one accounts for this share of its uses.
PLURAL_SHARE = 0.3  # From this share of its uses, the plural is the better name.
SPELLINGS_SEEN = 30
FEW_PAPERS = 60  # Their titles share too little, so their abstracts are read as well.

_SURROUNDING_MARKS = ".,;:!?()[]\"'“”‘’"

# Words with which papers talk about themselves. They alone name nothing.
_RHETORIC_WORDS = """
    ability able accurate achieve across address advance aim allow analysis application approach
    art available based baseline benchmark best better broad capability capable challenge com
    compared complex comprehensive consistently critical crucial current dataset demonstrate design
    develop different diverse effective efficient empirical enable end enhance evaluate even
    existing experiment experimental extensive fast finding first framework fundamental furthermore
    gap github high https idea important improve including insight introduce issue key lack lead
    leverage like limitation limited main make many method moreover multiple new novel offer often
    one outperform paper performance potential practical present previous prior problem promising
    propose provide range real recent rely remain remarkable require result scale setting several
    sharp show significant simple specifically standard strong struggle study substantial suggest
    superior task theorem three two typically use validate various well wide without work world
    yield
"""
_RHETORIC = frozenset(map(stem, _RHETORIC_WORDS.split()))
_JOINING_WORDS = STOP_WORDS | frozenset(
    "across against beyond meets toward towards using versus vs without".split()
)
_WORD = re.compile(r"(?=.*[^\W\d_])[^\W_][\w'’+.-]{1,40}(?<!-)")
_PARTICIPLE_OR_ADVERB = re.compile(r".{2,}[^e]ed|.{3,}(?:al|nt|ve|ous)ly")
_ENDINGS_OF_OTHER_WORDS = tuple(
    "al ar ic ive ous ian ant ent ble ful less ary ory ing s e y".split()
)


class Sampled(NamedTuple):
    """A paper, as far as a map reads it."""

    title: str
    labels: str  # the title or else the headline, and the keywords
    abstract: str
    authors: list[str]


class Phrase(NamedTuple):
    key: tuple[int, ...]  # the same for its spellings, singular or plural
    papers: int  # that use it as words of their own, not within a compound
    alone: float  # how often it stands alone, as `fairness` does and `detection` does not
    starts: Array  # (uses,): places in the stream of words


class _Traits(NamedTuple):
    is_usable: bool
    is_rhetoric: bool
    may_be_noun: bool
    looks_like_noun: bool
    follows_a_mark: bool
    precedes_a_mark: bool


class _WordStream:
    """Papers' words in a row. Each array is (words,), and the last word is a stop."""

    def __init__(self, papers: Sequence[Sampled]) -> None:
        texts = []  # each paper's labels and its abstract, in turns
        for paper in papers:
            is_read_whole = len(papers) <= FEW_PAPERS or not paper.title
            texts += [f"{paper.labels} .", f"{paper.abstract} ." if is_read_whole else "."]
        distinct, numbers, lengths = number_words(texts)
        self.chunks = np.array(distinct, object)[numbers]  # as they are written
        self.papers, is_in_abstract = np.divmod(np.repeat(np.arange(len(texts)), lengths), 2)

        key_texts, traits = zip(*map(_read, distinct), strict=True)
        key_numbers = {key: number for number, key in enumerate(key_texts)}
        # The same number for a word's spellings, singular or plural.
        self.keys = np.array([key_numbers[key] for key in key_texts])[numbers]
        columns = np.array(traits)[numbers].T
        usable, rhetoric, may_be_noun, self.looks_like_noun, after_mark, before_mark = columns

        self.is_rhetoric = rhetoric
        self.is_usable = usable = usable & ~(rhetoric & (is_in_abstract == 1))
        # Whether the next word is in the same run.
        self.runs_on = usable & ~before_mark & np.roll(usable & ~after_mark, -1)
        articles = [key_numbers[word] for word in ARTICLES if word in key_numbers]
        has_an_object = np.isin(np.roll(self.keys, -1), articles) & ~before_mark
        follows_to = np.roll(self.keys, 1) == key_numbers.get("to")
        self.may_be_noun = may_be_noun & ~has_an_object & ~follows_to


def shared_phrases(papers: Sequence[Sampled]) -> dict[str, Phrase]:
    """By their spelling, the commonest first."""
    stream = _WordStream(papers)
    found = [noun for length in range(LONGEST_PHRASE) for noun in _nouns(stream, length + 1)]
    fragments = _fragments(found)
    whole = [phrase for phrase in found if phrase.key not in fragments]
    whole.sort(key=lambda phrase: phrase.papers, reverse=True)
    return {_spelling(stream, phrase): phrase for phrase in whole[:MOST_PHRASES]}


def _nouns(stream: _WordStream, length: int) -> Iterator[Phrase]:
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
        yield Phrase(key, int(papers[phrase]), float(alone[phrase]), own)


def _phrase_starts(stream: _WordStream, length: int) -> Array:
    """Where so many words stand in one run, and are not all rhetoric."""
    starts = np.flatnonzero(stream.is_usable)
    for offset in range(length - 1):
        starts = starts[stream.runs_on[starts + offset]]
    is_rhetoric = np.all([stream.is_rhetoric[starts + offset] for offset in range(length)], axis=0)
    usable: Array = starts[~is_rhetoric & stream.may_be_noun[starts + length - 1]]
    return usable


def _fragments(found: list[Phrase]) -> set[tuple[int, ...]]:
    """`splatting` is hardly ever more than the end of `Gaussian splatting`."""
    papers = {phrase.key: phrase.papers for phrase in found}
    fragments = set()
    for key, count in papers.items():
        for shorter in (key[1:], key[2:], key[:-1]):
            if shorter in papers and count >= FRAGMENT_SHARE * papers[shorter]:
                fragments.add(shorter)
    return fragments


def _spelling(stream: _WordStream, phrase: Phrase) -> str:
    spellings: Counter[str] = Counter()
    for start in phrase.starts[:SPELLINGS_SEEN].tolist():
        text = " ".join(stream.chunks[start : start + len(phrase.key)])
        spellings[text.strip(_SURROUNDING_MARKS)] += 1
    plurals = Counter({text: count for text, count in spellings.items() if text != singular(text)})
    if plurals.total() >= PLURAL_SHARE * spellings.total():
        spellings = plurals
    [(text, _)] = spellings.most_common(1)
    return text


@lru_cache(CACHED_WORDS)
def _read(chunk: str) -> tuple[str, _Traits]:
    """Its key and its traits. A compound is judged by its ends."""
    word = chunk.strip(_SURROUNDING_MARKS).lower()
    parts = word.split("-")
    traits = _Traits(
        is_usable=parts[-1] not in _JOINING_WORDS and _WORD.fullmatch(word) is not None,
        is_rhetoric=stem(parts[-1]) in _RHETORIC and stem(parts[0]) in _RHETORIC,
        may_be_noun=_PARTICIPLE_OR_ADVERB.fullmatch(parts[-1]) is None,
        looks_like_noun=len(parts) == 1 and not word.endswith(_ENDINGS_OF_OTHER_WORDS),
        follows_a_mark=chunk[0] in _SURROUNDING_MARKS,
        precedes_a_mark=chunk[-1] in _SURROUNDING_MARKS,
    )
    return singular("".join(parts)), traits
