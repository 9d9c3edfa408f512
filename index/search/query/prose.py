"""A query's words without any syntax. That is what is ranked for, and all that a sentence is."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from index.indexing.contents.schema import AUTHOR, TEXT, TITLE, WORD
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot
from index.text.terms.analysis import STOP_STEMS, stems_of, words

MOST_STEMS = 150
MOST_PAIRS = 40
MOST_NAMES = 20

# A citation's initials would match the letters of formulas.
_INITIAL = re.compile(r"(?<![^\s.-])[A-Z]\.(?=.)")


class Prose(NamedTuple):
    stems: list[str]  # without stop words, unless there is nothing else
    searched: dict[str, int]  # the most repeated of them, with how often each stands
    pairs: list[tuple[str, str]]  # the stems of neighbouring words
    text: str

    def surnames(self, snapshot: Snapshot) -> list[str]:
        """The words that are more often a name than a word."""
        frequency = snapshot.frequency
        distinct = [word for word in dict.fromkeys(words(self.text)) if len(word) > 1]
        names = [word for word in distinct if frequency(AUTHOR, word) > frequency(WORD, word)]
        return names[:MOST_NAMES]

    def matches(self, snapshot: Snapshot) -> Array:
        """(documents,): whether each holds one of the searched stems."""
        mask = snapshot.with_any(TEXT, self.searched)
        mask |= snapshot.with_any(TITLE, self.searched)
        mask &= snapshot.live
        return mask


def parse_prose(text: str) -> Prose:
    all_stems = stems_of(_INITIAL.sub("", text))
    content = [stem for stem in all_stems if stem not in STOP_STEMS]
    stems = content or all_stems
    repeats = Counter(sorted(stems))  # Sorted, so that ties go by the alphabet.
    distinct_pairs = dict.fromkeys(pairwise(all_stems))
    pairs = [pair for pair in distinct_pairs if STOP_STEMS.isdisjoint(pair)]
    return Prose(
        stems=stems,
        searched=dict(repeats.most_common(MOST_STEMS)),
        pairs=pairs[:MOST_PAIRS],
        text=text,
    )
