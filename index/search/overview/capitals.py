"""Writes a phrase from a title as it would stand in a sentence."""

import re
from collections.abc import Sequence

from index.search.analysis import STOP_WORDS
from index.text.ordinary_words import ordinary_words

_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")


def as_in_a_sentence(phrase: str, abstracts: Sequence[str]) -> str:
    """A word keeps its capital if the abstracts that use the phrase never write it without."""

    def is_written(word: str) -> bool:
        return any(f" {word}" in abstract for abstract in abstracts)

    def unless_a_name(found: re.Match[str]) -> str:
        lower = found[0].lower()
        if is_written(lower):
            return lower
        is_ordinary = lower in ordinary_words() or lower in STOP_WORDS
        return found[0] if is_written(found[0]) or not is_ordinary else lower

    return _CAPITALISED.sub(unless_a_name, phrase)


def capitalised(phrase: str) -> str:
    """But not `mRNA` or `p53`."""
    first_word = re.split("[ ,-]", phrase)[0]
    is_plain = first_word.islower() and first_word.isalpha()
    return phrase[0].upper() + phrase[1:] if is_plain else phrase
