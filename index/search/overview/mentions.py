"""How far each sampled paper is about each phrase, by where and how often it uses it."""

import string
from collections.abc import Sequence
from functools import cached_property
from itertools import repeat

import numpy as np

from index.search.analysis import stems_of
from index.search.overview.phrases import Phrase, shared_phrases
from index.search.overview.sample import Sampled
from index.search.overview.word_stream import singular
from index.store.arrayfile import Array

IN_PASSING = 0.4  # for one use in an abstract; two, or one in a title, count 1
# A phrase has full merit if it is the subject of so many of the papers that use it,
AS_SUBJECT = 0.4
ALONE = 0.3  # and stands alone in so many of its uses.
GAIN_OF_TWO_WORDS = 1.2  # `inverse problems` says more than `inverse`.

_MARKS_AS_SPACES = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_BETWEEN_TEXTS = b"\0"
_OTHER_WORD = 0
_NEXT_TEXT = 1


class Mentions:
    def __init__(self, papers: Sequence[Sampled]) -> None:
        found = shared_phrases(papers)
        self.phrases = [phrase.text for phrase in found]
        counter = _PhraseCounter(self.phrases)
        in_labels = counter.uses([paper.labels for paper in papers]) > 0
        in_abstracts = counter.uses([paper.abstract for paper in papers])
        is_untitled = np.array([not paper.title for paper in papers])
        is_subject = in_labels | ((in_abstracts > 1) & is_untitled)

        # (phrases, papers): from 0 to 1
        self.strengths: Array = np.float32(IN_PASSING) * (in_abstracts > 0)
        self.strengths[in_labels | (in_abstracts > 1)] = 1
        # (phrases,): how well each would do as a name, whatever it names
        self.merits = _merits(found, is_subject, self.strengths)
        self.synonyms: dict[int, str] = {}  # by row
        for commoner, rarer in _acronym_pairs(self.phrases):
            self.strengths[commoner] = self.strengths[[commoner, rarer]].max(axis=0)
            self.merits[commoner] = self.merits[[commoner, rarer]].max()
            self.merits[rarer] = 0
            self.synonyms[commoner] = self.phrases[rarer]

    def repeats_of(self, row: int) -> Array:
        """(phrases,): whether each holds all the words of that one, or only words of it."""
        own = self._stems[row]
        return np.array([own <= other or other <= own for other in self._stems])

    @cached_property
    def _stems(self) -> list[set[str]]:
        return [set(stems_of(phrase)) for phrase in self.phrases]


def _merits(phrases: list[Phrase], is_subject: Array, strengths: Array) -> Array:
    """Papers that mention `flow matching` have it in their titles, and those with `data` do not."""
    as_subject = (is_subject.sum(axis=1) + 0.2) / (np.count_nonzero(strengths, axis=1) + 1)
    alone = np.array([phrase.alone for phrase in phrases])
    is_one_word = np.array([" " not in phrase.text for phrase in phrases], bool)
    completeness = np.where(is_one_word, np.sqrt(np.minimum(alone / ALONE, 1)), GAIN_OF_TWO_WORDS)
    merits: Array = np.sqrt(np.minimum(as_subject / AS_SUBJECT, 1)) * completeness
    return merits.astype(np.float32)


def _acronym_pairs(phrases: list[str]) -> list[tuple[int, int]]:
    """The rows of `LLMs` and `large language models`, the commoner first."""
    acronyms = {}
    for row, phrase in enumerate(phrases):
        letters = phrase.removesuffix("s")
        if letters.isalpha() and letters[-1].isupper():
            acronyms[letters.lower()] = row
    pairs = []
    for row, phrase in enumerate(phrases):
        initials = "".join(word[0] for word in phrase.lower().replace("-", " ").split())
        if (other := acronyms.pop(initials, None)) is not None:
            pairs.append((min(row, other), max(row, other)))
    return pairs


def _split(text: bytes) -> list[bytes]:
    """Cruder than the index's words, and many times as quick."""
    return text.translate(_MARKS_AS_SPACES).split()


def _encoded(text: str) -> bytes:
    return text.lower().encode(errors="replace").replace(_BETWEEN_TEXTS, b" ")


class _PhraseCounter:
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
