"""Splits an author's name into its parts, for citing and for finding people."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from index.text.patterns import lazy_pattern
from index.text.safe import safe_line

_GENERATION = lazy_pattern(r"(?:Jr|Sr)\.?|II|III|IV")
_FOOTNOTE_MARKS = lazy_pattern("[*∗⋆†‡§¶✉]")
IN_BRACKETS = lazy_pattern(r"\([^()]*\)")
_INITIALS = lazy_pattern(r"(?:[^\W\d_][.-]+)+[^\W\d_]?|[A-Z]{1,2}")  # J.-P., or JP
_INITIALS_LAST = lazy_pattern(
    r"""(?P<family> [^,]*? [^\W\d_]{2} [^\s,.]* ) [ ]
        (?: (?P<dotted> (?: [^\W\d_] (?: \. [ -]? | - ) )+ [^\W\d_]?  )    # Tardelli S., Roux J.-P.
          | (?P<closed> [^\W\d_]{1,3} ) \.?                               # Griffin DK
        )
        (?: [ ] (?P<generation> Jr | Sr | 2nd | 3rd ) \.? )?
    """,
    re.VERBOSE,
)
_GENERATIONS_LAST = ("Jr", "Sr", "r.", "2nd", "3rd")
# In `Wei LI` the capitals are the surname.
_SHORT_SURNAMES = frozenset(
    """
    AI AN BA BI CI DI DO DU FU GE GU HA HE HO HU JI JU KE KO KU LE LI LO LU LV MA MI MO MU NG NI OH
    OU PU QI QU RU SI SU TU VO VU WU XI XU YE YI YU
    """.split()
)
_WORDS_OF_A_BODY = frozenset(
    """
    team group consortium collaboration collaborative collaborators committee network project
    organisation organization association society institute university foundation council commission
    agency department ministry laboratory labs initiative research investigators contributors
    community workshop inc inc. ltd ltd. corporation
    """.split()
)


class PersonName(NamedTuple):
    family: str
    given: str = ""
    generation: str = ""


def split_name(author: str, *, initials_come_last: bool = False) -> PersonName:
    """A name that is not clearly a person's is all family name."""
    whole = safe_line(author)
    if not _WORDS_OF_A_BODY.isdisjoint(whole.lower().split()):
        return PersonName(whole)
    return _with_initials_last(whole, initials_come_last) or _as_person(whole) or PersonName(whole)


def split_names(authors: Sequence[str], kept_whole: Collection[str] = ()) -> list[PersonName]:
    """Those of one paper, which are all written in one way."""
    kept_whole = [safe_line(_FOOTNOTE_MARKS.sub("", text)) for text in kept_whole]
    authors = [_without_remarks(author, kept_whole) for author in authors]
    clear_cases = sum(
        _with_initials_last(author, is_expected=False) is not None for author in authors
    )
    initials_come_last = clear_cases > 0 and 2 * clear_cases >= len(authors)
    return [
        _with_known_family(author, kept_whole)
        or split_name(author, initials_come_last=initials_come_last)
        for author in authors
    ]


def _without_remarks(author: str, kept_whole: Collection[str]) -> str:
    """A footnote mark, a nickname or an affiliation would be cited as a surname or an initial."""
    name = safe_line(_FOOTNOTE_MARKS.sub("", author))
    return name if name in kept_whole else safe_line(IN_BRACKETS.sub(" ", name)) or name


def _with_known_family(author: str, kept_whole: Collection[str]) -> PersonName | None:
    if author in kept_whole:
        return PersonName(author)
    for family in kept_whole:
        if " " in family and "," not in author and author.endswith(f" {family}"):
            return PersonName(family, author.removesuffix(f" {family}"))
    return None


def _with_initials_last(name: str, is_expected: bool) -> PersonName | None:
    may_end_in_one = not name[-2:].islower() or name.endswith(_GENERATIONS_LAST)
    found = _INITIALS_LAST.fullmatch(name) if may_end_in_one else None  # Most names are spared it.
    if not found:
        return None
    initials = found["dotted"] or found["closed"]
    if not initials.isupper() or is_generation(initials) or found["family"].isupper():
        return None
    may_be_a_surname = found["closed"] and (len(initials) > 2 or initials in _SHORT_SURNAMES)
    if may_be_a_surname and not is_expected:
        return None
    return PersonName(found["family"], initials, found["generation"] or "")


def are_initials(chunk: str) -> bool:
    return _INITIALS.fullmatch(chunk) is not None


def is_generation(word: str) -> bool:
    return _GENERATION.fullmatch(word) is not None


def _as_person(name: str) -> PersonName | None:
    words = re.split("[ ,]", name.lower())
    if "and" in words:
        return None
    parts = [part.strip() for part in name.split(",") if part.strip()]
    generation = next(filter(is_generation, parts[1:]), "")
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
