"""Finds in a text the words that a search matched."""

from collections.abc import Iterable, Iterator

from index.search.analysis import LONGEST_COMPOUND, STOP_WORDS, LocatedWord, located_words, stem

MatchedRange = tuple[int, int]  # start and end, in characters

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
        self.phrases.add(tuple(stems))

    def spans(self, text: str) -> list[MatchedRange]:
        if not (self.phrases or self.exact or self.prefixes):
            return []
        located = list(located_words(text))
        found = {
            *self._words(located),
            *self._phrases(located),
            *self._compounds(located, text),
        }
        return sorted(found)

    def _words(self, located: list[LocatedWord]) -> Iterator[MatchedRange]:
        prefixes = tuple(self.prefixes)
        for word, start, end in located:
            is_completion = word.startswith(prefixes) and word not in STOP_WORDS
            if is_completion or word in self.exact:
                yield start, end

    def _phrases(self, located: list[LocatedWord]) -> Iterator[MatchedRange]:
        stems = tuple(stem(each.word) for each in located)
        sizes = {len(phrase) for phrase in self.phrases}
        for size in sizes:
            for last in range(size - 1, len(stems)):
                first = last - size + 1
                if stems[first : last + 1] in self.phrases:
                    yield located[first].start, located[last].end

    def _compounds(self, located: list[LocatedWord], text: str) -> Iterator[MatchedRange]:
        """`fine-tuning`, where `finetuning` was asked for."""
        for place, first in enumerate(located):
            closed = first.word
            following = located[place + 1 : place + LONGEST_COMPOUND]
            for last in following:
                written = text[first.start : last.end]
                if not _ENDS_A_COMPOUND.isdisjoint(written):
                    break
                closed += last.word
                if (stem(closed),) in self.phrases:
                    yield first.start, last.end
