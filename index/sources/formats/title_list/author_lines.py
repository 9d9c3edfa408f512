"""Tells a line of authors from a title."""

import re
from collections.abc import Iterator

from index.text.ordinary_words import ordinary_words

CLEARLY_AUTHORS = 0.75
POSSIBLY_AUTHORS = 0.4

_LONGEST_LINE = 6000
_MOST_WORDS_IN_NAME = 5
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<=[^\W\d_])[\d*†‡§]+(?:,\d+)*(?=[\s,;]|$)")
_OPENING = re.compile(r"^(?:by|authors?:) ", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"\s*[,;·•⋅]\s*(?:and |& )?| and | & ")
_NAME_WORD = re.compile(r"[^\W\d_][^\d\s:?!/=+$]*|[\"“][^\W\d_]+[\"”]")
_INITIALS = re.compile(r"(?:[A-Z][.-]+)+[A-Z]?|Jr\.?|et al\.?")
_ONLY_IN_TITLES = frozenset("the of for with in on to from via is are by at as".split())
_INNER_CAPITALS = re.compile(r"[A-Z]{2,}[a-z]|[a-z][A-Z]{2}")  # LLMs, ChatGPT; but not DARRIN


def names_in(line: str) -> list[str]:
    names: list[str] = []
    for piece in _pieces(line):
        if names and _INITIALS.fullmatch(piece.replace(" ", "")):
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    return names


def likeness_to_authors(line: str) -> float:
    """From 0 to 1. A title is mostly ordinary words, and a name mostly not."""
    if len(line) > _LONGEST_LINE:
        return 0
    likenesses = list(map(_likeness_to_a_name, names_in(line)))
    if not likenesses:
        return 0
    mean = sum(likenesses) / len(likenesses)
    is_a_list = len(likenesses) > 2 and min(likenesses) > 0
    return mean * (1 if len(likenesses) > 1 else 0.7) + (1 - mean) * 0.6 * is_a_list


def _pieces(line: str) -> Iterator[str]:
    for _ in range(2):  # An affiliation may hold brackets of its own.
        line = _REMARK.sub("", line)
    for piece in _BETWEEN_NAMES.split(_OPENING.sub("", line)):
        if piece := " ".join(piece.split()):
            yield piece


def _likeness_to_a_name(name: str) -> float:
    words = name.replace(",", "").split()
    if len(words) > _MOST_WORDS_IN_NAME or not all(map(_NAME_WORD.fullmatch, words)):
        return 0
    if not _ONLY_IN_TITLES.isdisjoint(words) or _INNER_CAPITALS.search(name):
        return 0
    ordinary = sum(map(_is_ordinary, words))
    if len(words) == 1:
        return 0 if ordinary else 0.4
    is_in_lower_case = all(map(str.islower, words))
    return (1 - 0.8 * ordinary / len(words)) * (0.5 if is_in_lower_case else 1)


def _is_ordinary(word: str) -> bool:
    """Short ones, such as Li and Bo, tell nothing."""
    parts = word.lower().strip(".").split("-")
    return any(len(part) > 3 and part in ordinary_words() for part in parts)
