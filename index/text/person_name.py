"""Splits an author's name into its parts, for citing and for finding people."""

import re
from typing import NamedTuple

from index.text.safe import safe_line

_GENERATION = re.compile(r"(?:Jr|Sr)\.?|II|III|IV")


class PersonName(NamedTuple):
    family: str
    given: str = ""
    generation: str = ""


def split_name(author: str) -> PersonName:
    """A name that is not clearly a person's is all family name."""
    whole = safe_line(author)
    return _as_person(whole) or PersonName(whole)


def is_generation(word: str) -> bool:
    return _GENERATION.fullmatch(word) is not None


def _as_person(name: str) -> PersonName | None:
    words = re.split("[ ,]", name.lower())
    if "and" in words:
        return None
    parts = [part.strip() for part in name.split(",") if part.strip()]
    generation = _first_generation(parts[1:])
    if generation:
        parts.remove(generation)
    if not all(map(_has_letters, parts)):
        return None
    match parts:
        case [family, given]:
            return PersonName(family, given, generation)
        case [given_then_family]:
            return _from_words(given_then_family.split(), generation)
        case _:
            return None


def _first_generation(parts: list[str]) -> str:
    for part in parts:
        if is_generation(part):
            return part
    return ""


def _from_words(words: list[str], generation: str) -> PersonName | None:
    ends_in_generation = len(words) > 2 and is_generation(words[-1])
    if ends_in_generation and not generation:
        *words, generation = words
    start = _family_start(words)
    given = " ".join(words[:start])
    family = " ".join(words[start:])
    if not _has_letters(given):
        return None
    return PersonName(family, given, generation)


def _family_start(words: list[str]) -> int:
    """As in BibTeX: at a particle in lower case (van, de la), or else at the last word."""
    last = len(words) - 1
    for position in range(1, last):
        if words[position].islower():
            return position
    return last


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
