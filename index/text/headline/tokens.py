"""Splits text into words and punctuation. What stands in brackets is never split."""

import re
from functools import lru_cache
from typing import NamedTuple

import Stemmer

from index.text.headline.word_kinds import FUNCTION_WORDS

_TOKEN = re.compile(
    r"""
      [^\s,;:.?!—“”"] (?: [^\s—“”"]* [^\s,;:.?!—“”"] )?   # a word, less the punctuation around it
    | \S
    """,
    re.VERBOSE,
)
_BRACKET = re.compile(r"[()\[\]{}⟨⟩]")
_OPENING_BRACKETS = "([{⟨"
_WORD = re.compile(r"[^\W_]{2,}")
_ACRONYM_PLURAL = re.compile(r"(?<=[A-Z])s\b")
_CACHED_WORDS = 1 << 14
_NO_CONTENT = FUNCTION_WORDS | frozenset(
    """about across after against also among any been before being between could during either
    has have into may might most much must only other over own same should so some their them
    then there they through under up upon us very was were whether whose will within would
    yet""".split()
)


class Token(NamedTuple):
    text: str
    start: int
    end: int
    stems: tuple[str, ...]
    """One for each part that has a meaning: two for `low-rank`, none for `of`."""

    def moved(self, shift: int) -> "Token":
        return Token(self.text, self.start + shift, self.end + shift, self.stems)


def tokenize(text: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(_with_brackets_filled(text)):
        start, end = found.span()
        word = text[start:end]
        tokens.append(Token(word, start, end, _stems(word)))
    return tokens


def stems_in(text: str) -> set[str]:
    return {stem for token in tokenize(text) for stem in token.stems}


@lru_cache(_CACHED_WORDS)
def _stems(word: str) -> tuple[str, ...]:
    parts = _WORD.findall(_ACRONYM_PLURAL.sub("", word).lower())
    meaningful = [part for part in parts if part not in _NO_CONTENT and not part.isdigit()]
    stemmer = Stemmer.Stemmer("english", maxCacheSize=0)  # Threads cannot share one.
    return tuple(stemmer.stemWords(meaningful))


def _with_brackets_filled(text: str) -> str:
    """Each pair of brackets, with all that it holds, becomes as many underscores."""
    opened = []
    for bracket in _BRACKET.finditer(text):
        if bracket.group() in _OPENING_BRACKETS:
            opened.append(bracket.start())
        elif opened:
            start = opened.pop()
            text = text[:start] + "_" * (bracket.end() - start) + text[bracket.end() :]
    return text
