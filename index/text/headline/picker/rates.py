"""How often a word, or a pair of words, gets from an abstract into its title."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from index.text.headline.picker.network import Floats
from index.text.headline.tokens import Token


class Rates(NamedTuple):
    rows: Mapping[str, int]
    values: Floats
    """(rows, 2): the rate, and how common the key is, both from 0 to 1. Row 0 is for rare keys."""

    def of(self, keys: Sequence[str]) -> Floats:
        """(keys, 2)"""
        return self.values[[self.rows.get(key, 0) for key in keys]]


class Part(NamedTuple):
    """A word, or a part of a hyphenated one, with the keys under which its rates are kept."""

    token: int
    stem: str
    left_pair: str
    right_pair: str
    cue: str
    """The two words before its run of meaningful words, such as "problem of"."""


def parts_of(tokens: Sequence[Token]) -> list[Part]:
    """Only the parts that have a meaning. The others serve as their neighbours."""
    words = [".", "."]
    places = []
    for number, token in enumerate(tokens):
        for stem in token.stems:
            places.append((number, len(words)))
            words.append(stem)
        if not token.stems:
            words.append(token.text.lower())
    words.append(".")

    parts = []
    cue = ""
    previous_place = 0
    for number, place in places:
        before, stem, after = words[place - 1 : place + 2]
        if place > previous_place + 1:
            cue = f"{words[place - 2]} {before} …"
        parts.append(Part(number, stem, f"{before} {stem}", f"{stem} {after}", cue))
        previous_place = place
    return parts


def ending_key(stem: str) -> str:
    """Its rate is how often the word, when in a title, is the last of a phrase."""
    return f"{stem}|"


def opening_key(stem: str) -> str:
    """Likewise for the first of a phrase."""
    return f"|{stem}"
