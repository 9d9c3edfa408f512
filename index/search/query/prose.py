"""A sentence or a paragraph as a query: it has no syntax, and any of its words is a match."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from index.search.analysis import STOP_STEMS, stems_of
from index.search.schema import TEXT, TITLE
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot

MOST_STEMS = 150
MOST_PAIRS = 40

# A citation's initials would match the letters of formulas.
_INITIAL = re.compile(r"(?<![^\s.-])[A-Z]\.(?=.)")


class Prose(NamedTuple):
    stems: list[str]  # without stop words, unless there is nothing else
    searched: dict[str, int]  # the most repeated of them, with how often each stands
    pairs: list[tuple[str, str]]  # the stems of neighbouring words
    text: str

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
