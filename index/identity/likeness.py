"""Tells whether two texts are versions of one abstract, or of one title."""

import re
from collections.abc import Mapping

from index.model import Paper
from index.model.ids import essence
from index.search.analysis import words

CLEAR_LEAD = 0.05  # in overlap, over the best candidate that is another paper
TITLES_ALIKE = 0.5
LONG_ENOUGH = 40  # distinct words, for an overlap to prove anything without other evidence

_NUMERAL = re.compile(r"v?[0-9]+|[ivx]+|one|two|three")
_DIGIT = re.compile("[0-9]")


def distinct_words(paper: Paper) -> set[str]:
    return set(words(paper.text or paper.headline))


def overlap(ours: set[str], theirs: set[str]) -> float:
    """The share of all their words that both have."""
    either = ours | theirs
    return len(ours & theirs) / len(either) if either else 0


def differ_in_a_numeral(ours: set[str], theirs: set[str]) -> bool:
    """For the words of two titles that are otherwise alike: "Part II" is not "Part I"."""
    numerals = set(filter(_NUMERAL.fullmatch, ours ^ theirs))
    ours_with_digits = set(filter(_DIGIT.search, ours - theirs))
    theirs_with_digits = set(filter(_DIGIT.search, theirs - ours))
    if ours_with_digits and theirs_with_digits:  # 2D and 3D
        numerals |= ours_with_digits | theirs_with_digits
    ours, theirs = ours - numerals, theirs - numerals
    return bool(numerals) and (ours == theirs or overlap(ours, theirs) >= TITLES_ALIKE)


def title_key(paper: Paper) -> str:
    return essence(paper.title or "")


def closest(paper: Paper, candidates: Mapping[int, Paper], least_overlap: float) -> int | None:
    """The document most like the paper, unless one under another title comes close."""
    ours = distinct_words(paper)
    overlaps = {doc: overlap(ours, distinct_words(other)) for doc, other in candidates.items()}
    if not overlaps:
        return None
    best = max(overlaps, key=lambda doc: (overlaps[doc], candidates[doc].id))
    best_overlap = overlaps.pop(best)
    if best_overlap < least_overlap:
        return None

    title = title_key(candidates[best])
    for doc, rival_overlap in overlaps.items():
        has_same_title = title and title_key(candidates[doc]) == title
        if not has_same_title and best_overlap - rival_overlap < CLEAR_LEAD:
            return None
    return best
