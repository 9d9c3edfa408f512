"""Writes a phrase from a title as it would stand in a sentence."""

import re
from collections.abc import Sequence

from index.text.ordinary_words import ordinary_words
from index.text.terms.analysis import STOP_WORDS

_PLAIN_WORD = re.compile(r"\b[A-Za-z][a-z]+\b")


def as_in_a_sentence(phrase: str, abstracts: Sequence[str]) -> str:
    """A word has a capital only if the abstracts that use the phrase never write it without."""

    def as_written(found: re.Match[str]) -> str:
        lower = found[0].lower()
        is_ordinary = lower in ordinary_words() or lower in STOP_WORDS
        if is_ordinary and phrase[: found.start()].endswith("-"):
            return lower
        for word in (lower, lower.title(), lower.upper()):
            if any(f" {word}" in text or f"-{word}" in text for text in abstracts):
                return word
        return lower if is_ordinary else found[0]

    return _PLAIN_WORD.sub(as_written, phrase)
