"""Gives and takes the capital that only marks the start of a sentence."""

import re

from index.text.headline.word_kinds import has_inner_capital, is_common

_IN_TITLE_CASE = re.compile(r"(?:of )?[A-Z][a-z]")
_BEFORE_INNER_WORD = re.compile(r"[a-z,] $")


def capitalised(clause: str) -> str:
    """Only an ordinary word gets a capital: not k-means, cryoSplat or ε-greedy."""
    first, _, _ = clause.partition(" ")
    starts_like_word = first == "a" or first[:2].isalpha()
    if starts_like_word and first[0].isascii() and not has_inner_capital(first.split("-")[0]):
        return clause[0].upper() + clause[1:]
    return clause


def as_within_sentence(phrase: str, text: str) -> str:
    """Take the capital off a phrase that opened a sentence, unless it belongs to a name."""
    first, space, rest = phrase.partition(" ")
    if first.islower() or has_inner_capital(first) or is_common(first):
        return phrase
    is_in_title_case = _IN_TITLE_CASE.match(rest)
    before_each_use = text.split(first + " ")[:-1]
    keeps_capital = any(_BEFORE_INNER_WORD.match(before[-2:]) for before in before_each_use)
    if is_in_title_case or keeps_capital:
        return phrase
    return first.lower() + space + rest
