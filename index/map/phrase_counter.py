"""Counts some phrases in some texts, singular or plural, with hyphens or without."""

import string
from itertools import repeat

import numpy as np

from index.map.word_stream import singular
from index.store.arrayfile import Array

_MARKS_AS_SPACES = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_BETWEEN_TEXTS = b"\0"
_OTHER_WORD = 0
_NEXT_TEXT = 1


def _split(text: bytes) -> list[bytes]:
    """Cruder than the index's words, and many times as quick."""
    return text.translate(_MARKS_AS_SPACES).split()


def _encoded(text: str) -> bytes:
    return text.lower().encode(errors="replace").replace(_BETWEEN_TEXTS, b" ")


class PhraseCounter:
    def __init__(self, phrases: list[str]) -> None:
        self._numbers = {_BETWEEN_TEXTS: _NEXT_TEXT}  # one for a word's singular and plural
        self._phrases = []
        for phrase in phrases:
            self._phrases.append([self._number(word) for word in _split(_encoded(phrase))])

    def _number(self, word: bytes) -> int:
        base = singular(word.decode()).encode()
        number = self._numbers.setdefault(base, len(self._numbers) + 1)
        self._numbers.setdefault(base + b"s", number)
        return self._numbers.setdefault(word, number)

    def uses(self, texts: list[str]) -> Array:
        """(phrases, texts): how often each text has each phrase."""
        words = _split((b" %b " % _BETWEEN_TEXTS).join(map(_encoded, texts)))
        stream = np.fromiter(map(self._numbers.get, words, repeat(_OTHER_WORD)), np.int16)
        owners = np.cumsum(stream == _NEXT_TEXT)  # (words,): each one's text
        places = stream.argsort(kind="stable")
        starts = stream[places].searchsorted(np.arange(len(self._numbers) + 2)).tolist()

        uses = np.zeros((len(self._phrases), len(texts)), np.int16)
        for row, (first, *rest) in enumerate(self._phrases):
            found = places[starts[first] : starts[first + 1]]
            for distance, number in enumerate(rest, 1):
                found = found[stream.take(found + distance, mode="clip") == number]
            uses[row] = np.bincount(owners[found], minlength=len(texts))
        return uses
