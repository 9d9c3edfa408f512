"""Index terms for a paper's authors, such that any way of naming one is a term's beginning.

Michael I. Jordan is `jordan/michael/i/`, which `jordan/`, `jordan/m` and `jordan/michael/` all
find. He is also `>michael/jordan`, for as long as his surname is being typed.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from index.text.patterns import lazy_pattern
from index.text.person_name import IN_BRACKETS, PersonName, are_initials, split_name
from index.text.terms.analysis import closed_up, words

BETWEEN_AUTHORS = ";"  # A term of its own, so that no phrase runs from one name into the next.
CACHED_NAMES = 1 << 15

_TWO_PLAIN_WORDS = lazy_pattern(r"[A-Z][a-z]{1,30} [A-Z][a-z]{1,30}")


class _Indexed(NamedTuple):
    words: str  # given names first
    terms: tuple[str, ...]


def person_prefix(*parts: str) -> str:
    """A surname, then as far as they are known a given name and a middle initial."""
    return "/".join(parts) + "/"


def person_of(term: str) -> str:
    """`jordan/michael`, from `jordan/michael/i/`."""
    return term.rsplit("/", 2)[0]


def given_first(given: str, surname: str) -> str:
    return f">{given}/{surname}"


def plain_name(author: str) -> str:
    """Given names first, and with no affiliation."""
    name = split_name(IN_BRACKETS.sub("", author))
    return f"{name.given} {name.family}".strip() or author


def author_words(chunk: str) -> list[str]:
    return [chunk] if chunk == BETWEEN_AUTHORS else words(chunk)


def author_text(authors: Sequence[str]) -> str:
    return f" {BETWEEN_AUTHORS} ".join(_indexed(author).words for author in authors)


def person_terms(authors: Iterable[str]) -> list[str]:
    return [term for author in authors for term in _indexed(author).terms]


@lru_cache(CACHED_NAMES)
def _indexed(author: str) -> _Indexed:
    if _TWO_PLAIN_WORDS.fullmatch(author):  # Most names are, and this spares 5% of an import.
        given, surname = author.lower().split()
        return _Indexed(author, (person_prefix(surname, given, ""), given_first(given, surname)))
    name = split_name(IN_BRACKETS.sub("", author))
    terms = _terms(name)
    # In `Griffin DK` the initials come last, though in `Wei LI` that is the surname.
    if name.given and are_initials(name.family):
        terms += _terms(PersonName(family=name.given, given=name.family))
    in_order = " ".join([name.given, name.family, name.generation, *IN_BRACKETS.findall(author)])
    return _Indexed(in_order.replace(BETWEEN_AUTHORS, " "), tuple(terms))


def _terms(name: PersonName) -> list[str]:
    given, *middle = _given_names(name.given) or [""]
    middle_initial = middle[0][0] if middle else ""
    terms = []
    for surname in _surnames(name.family):
        terms.append(person_prefix(surname, given, middle_initial))
        if len(given) > 1:
            terms.append(given_first(given, surname))
    return terms


def _given_names(given: str) -> list[str]:
    """Each closed up, as `hungyi`; initials one by one."""
    names: list[str] = []
    for chunk in given.split():
        closed = closed_up(chunk)
        if are_initials(chunk):
            names.extend(closed)
        elif closed:
            names.append(closed)
    return names


def _surnames(family: str) -> list[str]:
    """Lacoste-Julien is asked for whole, or by either half."""
    parts = words(family)
    if len(parts) < 2:
        return parts
    halves = [part for part in parts if len(part) > 1]
    return list(dict.fromkeys(["".join(parts), *halves]))
