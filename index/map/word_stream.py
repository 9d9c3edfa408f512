"""Papers' words in a row, with what it takes to find phrases among them.

A run is a stretch of words between stops and joining words. In an abstract, rhetoric ends one too.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from index.map.sample import Sampled
from index.store.arrayfile import Array
from index.text.terms.analysis import CACHED_WORDS, STOP_WORDS, stem

FEW_PAPERS = 60  # Their titles share too little, so their abstracts are read as well.
SURROUNDING_MARKS = ".,;:!?()[]\"'“”‘’"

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


class WordStream(NamedTuple):
    """Each is (words,). The last word is a stop."""

    chunks: list[str]  # as they are written
    papers: Array
    keys: Array  # the same number for a word's spellings, singular or plural
    is_usable: Array
    is_rhetoric: Array
    may_be_noun: Array
    looks_like_noun: Array
    runs_on: Array  # whether the next word is in the same run


class _Traits(NamedTuple):
    is_usable: bool
    is_rhetoric: bool
    may_be_noun: bool
    looks_like_noun: bool
    follows_a_mark: bool
    precedes_a_mark: bool


def singular(word: str) -> str:
    """Only to compare words by: it may be none itself."""
    if word.endswith("ies"):
        return word.removesuffix("ies") + "y"
    return word.removesuffix("s")


def word_stream(papers: Sequence[Sampled]) -> WordStream:
    chunks: list[str] = []
    lengths = []  # of each paper's labels and of its abstract, in turns
    for paper in papers:
        is_read_whole = len(papers) <= FEW_PAPERS or not paper.title
        for text in (paper.labels, paper.abstract if is_read_whole else ""):
            own = [*text.split(), "."]
            chunks += own
            lengths.append(len(own))
    texts = np.repeat(np.arange(len(lengths)), lengths)

    distinct = {chunk: number for number, chunk in enumerate(dict.fromkeys(chunks))}
    numbers = np.fromiter(map(distinct.__getitem__, chunks), np.intp)
    key_texts, traits = zip(*map(_read, distinct), strict=True)
    key_numbers = {key: number for number, key in enumerate(key_texts)}
    keys = np.array([key_numbers[key] for key in key_texts])[numbers]
    columns = np.array(traits)[numbers].T
    usable, rhetoric, may_be_noun, looks_like_noun, follows_a_mark, precedes_a_mark = columns

    is_in_abstract = texts % 2 == 1
    usable = usable & ~(rhetoric & is_in_abstract)
    runs_on = usable & ~precedes_a_mark & np.roll(usable & ~follows_a_mark, -1)
    articles = [key_numbers[word] for word in ("a", "an", "the") if word in key_numbers]
    has_an_object = np.isin(np.roll(keys, -1), articles) & ~precedes_a_mark
    may_be_noun = may_be_noun & ~has_an_object & (np.roll(keys, 1) != key_numbers.get("to"))
    return WordStream(
        chunks, texts // 2, keys, usable, rhetoric, may_be_noun, looks_like_noun, runs_on
    )


@lru_cache(CACHED_WORDS)
def _read(chunk: str) -> tuple[str, _Traits]:
    """Its key and its traits. A compound is judged by its ends."""
    word = chunk.strip(SURROUNDING_MARKS).lower()
    parts = word.split("-")
    traits = _Traits(
        is_usable=parts[-1] not in _JOINING_WORDS and _WORD.fullmatch(word) is not None,
        is_rhetoric=stem(parts[-1]) in _RHETORIC and stem(parts[0]) in _RHETORIC,
        may_be_noun=_PARTICIPLE_OR_ADVERB.fullmatch(parts[-1]) is None,
        looks_like_noun=len(parts) == 1 and not word.endswith(_ENDINGS_OF_OTHER_WORDS),
        follows_a_mark=chunk[0] in SURROUNDING_MARKS,
        precedes_a_mark=chunk[-1] in SURROUNDING_MARKS,
    )
    return singular("".join(parts)), traits
