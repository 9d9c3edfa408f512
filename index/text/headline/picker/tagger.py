"""Tells each word's part of speech, so that a phrase starts and ends where it can."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from index.text.headline.picker.network import Floats, Network
from index.text.headline.tokens import Token

_REACH = 3  # words on either side


class Tag(IntEnum):
    OTHER = 0
    NOUN = 1  # the last word of "wet wool socks"
    NOUN_MODIFIER = 2  # "wool"
    MODIFIER = 3  # "wet"
    ADJECTIVE = 4  # before no noun: "socks are wet"
    ADVERB = 5
    VERB = 6
    GERUND = 7
    PARTICIPLE = 8
    AUXILIARY = 9
    DETERMINER = 10
    PREPOSITION = 11
    TO = 12  # before a verb
    CONJUNCTION = 13  # and, or, but
    OPENS_CLAUSE = 14  # that, which, while, how
    PRONOUN = 15
    NUMBER = 16
    COMMA = 17
    PUNCTUATION = 18


BEFORE_NOUN = (Tag.MODIFIER, Tag.NOUN_MODIFIER, Tag.ADJECTIVE, Tag.ADVERB)
_TAGS = list(Tag)


class Lexicon(NamedTuple):
    rows: Mapping[str, int]
    """For common words, and for the endings and shapes that stand in for the others."""
    shares: Floats
    """(rows, tags): how often each has each tag. Row 0 is for what has no row."""

    def row(self, word: str) -> int:
        if row := self.rows.get(word.lower()):
            return row
        return next(filter(None, map(self.rows.get, stand_ins(word))), 0)


class Tagger(NamedTuple):
    lexicon: Lexicon
    network: Network

    def tags(self, tokens: Sequence[Token]) -> list[Tag]:
        scores = self.network.scores(windows(tokens, self.lexicon))
        return [_TAGS[best] for best in scores.argmax(axis=1).tolist()]


def stand_ins(word: str) -> list[str]:
    """What an unknown word is taken for, the most telling first. No word holds a space."""
    _, hyphen, last_part = word.rpartition("-")
    if word.startswith("("):
        return [" bracket"]
    if not last_part.isalpha():
        return [" digits" if word[0].isdigit() else " signs"]
    if not last_part[1:].islower():
        return [" capitals" + "s" * word.endswith("s")]
    kind = hyphen or ("A" if word[0].isupper() else "a")
    return [f"{kind} {last_part.lower()}", f"{kind} {word[-3:]}", f"{kind} {word[-1:]}"]


def windows(tokens: Sequence[Token], lexicon: Lexicon) -> Floats:
    """(tokens, inputs): what is known of each word and of its neighbours."""
    words = ["."] * _REACH + [token.text for token in tokens] + ["."] * _REACH
    shares = lexicon.shares[[lexicon.row(word) for word in words]]  # (words, tags)
    spelling = [(word[0].isupper(), word.endswith("s"), "-" in word) for word in words]
    known = np.hstack([shares, np.array(spelling, np.float32)])
    return np.hstack([known[shift : shift + len(tokens)] for shift in range(2 * _REACH + 1)])
