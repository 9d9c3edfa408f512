"""The ways in which two titles differ and yet name one work."""

import re
from difflib import SequenceMatcher
from itertools import product

from index.identity.evidence import Evidence, comparable_title

# The least share of their words that two titles have in common, to be:
ALIKE = 0.5
REWORDED = 0.7
# Likewise of their letters:
CORRECTED = 0.9
MISSPELLED = 0.97

LONGEST_NAME = 4  # words before a colon; more are a topic

_NUMERAL = re.compile(r"v?[0-9]+|[ivx]+|one|two|three")
_DIGIT = re.compile("[0-9]")


def overlap(ours: set[str], theirs: set[str]) -> float:
    """The share of all their words that both have."""
    either = ours | theirs
    return len(ours & theirs) / len(either) if either else 0


def differ_in_a_numeral(one: Evidence, other: Evidence) -> bool:
    """For titles that are otherwise alike: "Part II" is not "Part I"."""
    if len({title.endswith("++") for title in one.titles | other.titles}) > 1:
        return True
    ours, theirs = one.title_words, other.title_words
    numerals = set(filter(_NUMERAL.fullmatch, ours ^ theirs))
    ours_with_digits = set(filter(_DIGIT.search, ours - theirs))
    theirs_with_digits = set(filter(_DIGIT.search, theirs - ours))
    if ours_with_digits and theirs_with_digits:  # 2D and 3D
        numerals |= ours_with_digits | theirs_with_digits
    ours, theirs = ours - numerals, theirs - numerals
    return bool(numerals) and (ours == theirs or overlap(ours, theirs) >= ALIKE)


def is_touched_up(one: Evidence, other: Evidence) -> bool:
    return _is_reworded(one, other) or _share_letters(one, other, CORRECTED)


def is_cited_loosely(one: Evidence, other: Evidence) -> bool:
    """Without its name, reworded after its name, or with a slip.

    Rewording alone will not do: the same authors wrote `Deep Equilibrium Models`, and a year later
    `Multiscale Deep Equilibrium Models`.
    """
    if one.titles & other.titles_without_name or one.titles_without_name & other.titles:
        return True
    if _names(one) & _names(other):
        return _is_reworded(one, other)
    return _share_letters(one, other, MISSPELLED)


def _is_reworded(one: Evidence, other: Evidence) -> bool:
    is_close = overlap(one.title_words, other.title_words) >= REWORDED
    return is_close and not differ_in_a_numeral(one, other)


def _share_letters(one: Evidence, other: Evidence, least: float) -> bool:
    pairs = product(one.titles, other.titles)
    is_close = any(SequenceMatcher(a=min(pair), b=max(pair)).ratio() >= least for pair in pairs)
    return is_close and not differ_in_a_numeral(one, other)


def _names(version: Evidence) -> set[str]:
    splits = [record.title.partition(": ") for record in version.records if record.title]
    names = [name for name, colon, _ in splits if colon and len(name.split()) <= LONGEST_NAME]
    return set(map(comparable_title, names))
