"""Tells each word's part of speech, so that a phrase starts and ends where it can."""

from enum import IntEnum

import numpy as np

from index.text.headline.weights import Floats, Table, Weights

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


def tags_of(words: list[str], weights: Weights) -> list[Tag]:
    scores = weights.tagger.scores(windows(words, weights.lexicon))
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


def windows(words: list[str], lexicon: Table) -> Floats:
    """(words, inputs): what is known of each word and of its neighbours."""
    padded = ["."] * _REACH + words + ["."] * _REACH
    shares = lexicon.of(_key(word, lexicon) for word in padded)  # (padded, tags)
    spelling = [(word[0].isupper(), word.endswith("s"), "-" in word) for word in padded]
    known = np.hstack([shares, np.array(spelling, np.float32)])
    return np.hstack([known[shift : shift + len(words)] for shift in range(2 * _REACH + 1)])


def _key(word: str, lexicon: Table) -> str:
    if word.lower() in lexicon.rows:
        return word.lower()
    return next((key for key in stand_ins(word) if key in lexicon.rows), "")
