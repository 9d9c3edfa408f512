"""An abstract taken apart into sentences and tagged tokens. What is in brackets is one token."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from index.text.headline.main_sentence import READ_AT_MOST, main_sentence_number, split_sentences
from index.text.headline.tagger import tags_of
from index.text.headline.tidy import defined_acronyms, spelled_out, tidied
from index.text.headline.weights import Weights
from index.text.safe import single_spaced
from index.text.terms.acronyms import spells
from index.text.terms.analysis import STOP_WORDS, stem_as_spelled
from index.text.word_kinds import FUNCTION_WORDS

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
# A title keeps the `out` of out-of-distribution.
_NO_CONTENT = (FUNCTION_WORDS | STOP_WORDS | {"across", "against"}) - {"out"}

Span = slice  # of tokens


class Token(NamedTuple):
    text: str
    start: int
    end: int
    stems: tuple[str, ...]  # for each part that has a meaning: two for `low-rank`, none for `of`


class Part(NamedTuple):
    """A subject or a clause, with what tells whether it reads well in a headline."""

    text: str
    span: Span
    features: dict[str, float]


class Abstract:
    def __init__(self, text: str, name: str | None, weights: Weights) -> None:
        self.weights = weights
        sentences = list(map(single_spaced, split_sentences(text.strip()[:READ_AT_MOST])))
        self.name = name
        self.name_stems = stems_in(name or "")
        self.long_forms = defined_acronyms(" ".join(sentences))
        sentences = [spelled_out(sentence, self.long_forms, name) for sentence in sentences]
        self.main_sentence = main_sentence_number(sentences, name)
        self.sentences = [tidied(sentence, name) for sentence in sentences]
        self.text = " ".join(self.sentences)
        self.tokens: list[Token] = []
        self.sentence_of: list[int] = []  # for each token
        offset = 0
        for number, sentence in enumerate(self.sentences):
            own = tokenize(sentence, offset)
            self.tokens += own
            self.sentence_of += [number] * len(own)
            offset += len(sentence) + 1
        self.tags = tags_of([token.text for token in self.tokens], weights)

    def text_of(self, span: Span) -> str:
        return self.text[self.tokens[span.start].start : self.tokens[span.stop - 1].end]

    def stems_of(self, span: Span) -> list[str]:
        return [stem for token in self.tokens[span] for stem in token.stems]

    def text_before(self, place: int) -> str:
        """What a token's sentence has before it."""
        opening = bisect_left(self.sentence_of, self.sentence_of[place])
        return self.text[self.tokens[opening].start : self.tokens[place].start]

    def is_long_name(self, text: str) -> bool:
        """Whether it starts with the name's capital, and spells the name."""
        if not self.name or not text[0].isupper() or text[0] != self.name[0].upper():
            return False
        return spells(text.lower(), filter(str.isalpha, self.name.lower()))


def tokenize(text: str, offset: int = 0) -> list[Token]:
    """Words and punctuation. `offset` is where the text starts in a longer one."""
    tokens = []
    for found in _TOKEN.finditer(_with_brackets_filled(text)):
        start, end = found.span()
        word = text[start:end]
        tokens.append(Token(word, offset + start, offset + end, _stems(word)))
    return tokens


def stems_in(text: str) -> set[str]:
    return {stem for token in tokenize(text) for stem in token.stems}


@lru_cache(_CACHED_WORDS)
def _stems(word: str) -> tuple[str, ...]:
    parts = _WORD.findall(_ACRONYM_PLURAL.sub("", word).lower())
    meaningful = [part for part in parts if part not in _NO_CONTENT and not part.isdigit()]
    return tuple(map(stem_as_spelled, meaningful))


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
