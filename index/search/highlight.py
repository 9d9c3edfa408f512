"""Finds in a text the words that a search matched."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from index.text.terms.analysis import LONGEST_COMPOUND, STOP_WORDS, LocatedWord, located_words, stem

MatchedRange = tuple[int, int]  # start and end, in characters

REMEMBERED_TEXTS = 256
_ENDS_A_COMPOUND = frozenset(" \n'’")


class Highlights:
    """Filled in while a query is planned, so it covers stems, expansions and corrections alike."""

    def __init__(self, phrases: Iterable[tuple[str, ...]] = ()) -> None:
        self.phrases = set(phrases)  # of one stem or more
        self.exact: set[str] = set()  # words, as they are spelled
        self.prefixes: set[str] = set()

    def spans(self, text: str) -> list[MatchedRange]:
        if not (self.phrases or self.exact or self.prefixes):
            return []
        analysed = _analysed(text)
        found = set()
        prefixes = tuple(self.prefixes)
        for word, start, end in analysed.words:
            is_completion = word.startswith(prefixes) and word not in STOP_WORDS
            if is_completion or word in self.exact:
                found.add((start, end))
        for phrase in self.phrases:
            found.update(analysed.ranges_of(phrase))
        for closed_stem, start, end in analysed.compounds:
            if (closed_stem,) in self.phrases:  # `fine-tuning`, where `finetuning` was asked for
                found.add((start, end))
        return sorted(found)


class _Analysed:
    def __init__(self, text: str) -> None:
        self.words = list(located_words(text))
        self.compounds = list(_closed_compounds(self.words, text))
        self._stems = tuple([stem(word) for word, _, _ in self.words])
        self._places = defaultdict(list)  # of each stem, among the words
        for place, each in enumerate(self._stems):
            self._places[each].append(place)

    def ranges_of(self, phrase: tuple[str, ...]) -> Iterator[MatchedRange]:
        for first in self._places.get(phrase[0], ()):
            stop = first + len(phrase)
            if self._stems[first:stop] == phrase:
                yield self.words[first].start, self.words[stop - 1].end


_analysed = lru_cache(REMEMBERED_TEXTS)(_Analysed)  # The next key mostly shows the same papers.


def _closed_compounds(located: list[LocatedWord], text: str) -> Iterator[LocatedWord]:
    """Each as the stem of its closed spelling."""
    for place, (closed, start, end) in enumerate(located):
        if text[end : end + 1] == " ":
            continue
        for last in located[place + 1 : place + LONGEST_COMPOUND]:
            if not _ENDS_A_COMPOUND.isdisjoint(text[start : last.end]):
                break
            closed += last.word
            yield LocatedWord(stem(closed), start, last.end)
