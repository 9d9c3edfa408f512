"""Finds in a text the words that a search matched."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from index.text.terms.analysis import LONGEST_COMPOUND, STOP_WORDS, LocatedWord, located_words, stem

MatchedRange = tuple[int, int]  # start and end, in characters

REMEMBERED_TEXTS = 256
_ENDS_A_COMPOUND = frozenset(" \n'’")


class Highlights:
    """Filled in while a query is planned, so it covers stems, expansions and corrections alike."""

    def __init__(self, stems: Iterable[str] = ()) -> None:
        self.phrases: set[tuple[str, ...]] = set()  # of one stem or more
        self.exact: set[str] = set()  # words, as they are spelled
        self.prefixes: set[str] = set()
        for term in stems:
            self.add_stem(term)

    def add_stem(self, term: str) -> None:
        self.phrases.add((term,))

    def add_phrase(self, stems: Iterable[str]) -> None:
        if phrase := tuple(stems):
            self.phrases.add(phrase)

    def spans(self, text: str) -> list[MatchedRange]:
        if not (self.phrases or self.exact or self.prefixes):
            return []
        analysed = _analysed(text)
        found = {*self._words(analysed), *self._phrases(analysed), *self._compounds(analysed)}
        return sorted(found)

    def _words(self, text: "_Analysed") -> Iterator[MatchedRange]:
        prefixes = tuple(self.prefixes)
        for word, start, end in text.words:
            is_completion = word.startswith(prefixes) and word not in STOP_WORDS
            if is_completion or word in self.exact:
                yield start, end

    def _phrases(self, text: "_Analysed") -> Iterator[MatchedRange]:
        for phrase in self.phrases:
            for first in text.places.get(phrase[0], ()):
                stop = first + len(phrase)
                if text.stems[first:stop] == phrase:
                    yield text.words[first].start, text.words[stop - 1].end

    def _compounds(self, text: "_Analysed") -> Iterator[MatchedRange]:
        """`fine-tuning`, where `finetuning` was asked for."""
        for closed_stem, start, end in text.compounds:
            if (closed_stem,) in self.phrases:
                yield start, end


class _Analysed(NamedTuple):
    words: list[LocatedWord]
    stems: tuple[str, ...]  # one a word
    places: dict[str, list[int]]  # of each stem, among the words
    compounds: list[LocatedWord]  # as the stems of their closed forms


@lru_cache(REMEMBERED_TEXTS)
def _analysed(text: str) -> _Analysed:
    """Remembered, since the next key mostly shows the same papers."""
    located = list(located_words(text))
    stems = tuple([stem(word) for word, _, _ in located])
    places = defaultdict(list)
    for place, each in enumerate(stems):
        places[each].append(place)
    return _Analysed(located, stems, places, list(_closed_compounds(located, text)))


def _closed_compounds(located: list[LocatedWord], text: str) -> Iterator[LocatedWord]:
    for place, (closed, start, end) in enumerate(located):
        if text[end : end + 1] == " ":
            continue
        for last in located[place + 1 : place + LONGEST_COMPOUND]:
            if not _ENDS_A_COMPOUND.isdisjoint(text[start : last.end]):
                break
            closed += last.word
            yield LocatedWord(stem(closed), start, last.end)
