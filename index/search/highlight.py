"""Finds in a text the words that a search matched."""

from index.search.analysis import STOP_WORDS, located_words, stem

LONGEST_COMPOUND = 4

_ENDS_A_COMPOUND = frozenset(" \n'’")


class Highlights:
    """Filled in while a query is planned, so it covers stems, expansions and corrections alike."""

    def __init__(self) -> None:
        self.phrases: set[tuple[str, ...]] = set()  # of stems; most are one stem long
        self.exact: set[str] = set()
        self.prefixes: set[str] = set()

    def spans(self, text: str) -> list[tuple[int, int]]:
        if not (self.phrases or self.exact or self.prefixes):
            return []
        located = list(located_words(text))
        stems = tuple(stem(word) for _, _, word in located)
        sizes = {len(phrase) for phrase in self.phrases}
        prefixes = tuple(self.prefixes)
        spans = []
        for place, (start, end, word) in enumerate(located):
            if word in self.exact or (word.startswith(prefixes) and word not in STOP_WORDS):
                spans.append((start, end))
            for size in sizes:
                if place + size <= len(stems) and stems[place : place + size] in self.phrases:
                    spans.append((start, located[place + size - 1][1]))
            closed = word
            for _, last, part in located[place + 1 : place + LONGEST_COMPOUND]:
                closed += part
                if not _ENDS_A_COMPOUND.isdisjoint(text[start:last]):
                    break
                if (stem(closed),) in self.phrases:
                    spans.append((start, last))
        return sorted(set(spans))
