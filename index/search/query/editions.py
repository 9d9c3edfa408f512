"""Which of the library's editions a typed venue or year means, even if it is half typed."""

import re
from collections import defaultdict

from index.model import Edition
from index.sources.normalize.known_venues import ACRONYMS
from index.text.terms.analysis import closed_up, words

_YEAR_RANGE = re.compile(
    r"""(?P<first> [0-9]{0,4} )
        (?: \.{1,3} | [-–] )
        (?P<last> [0-9]{0,4} )
    """,
    re.VERBOSE,
)
_CENTURIES = ("19", "20")


def editions_of_year(typed: str, editions: list[Edition]) -> list[Edition]:
    years = {edition.year for edition in editions if edition.year is not None}
    meant: set[int | None]
    if typed.lower() == "none":
        meant = {None}
    elif span := _YEAR_RANGE.fullmatch(typed):
        first = _full_year(span["first"], padding="0")
        last = _full_year(span["last"], padding="9")
        first, last = sorted([first, last])
        meant = {year for year in years if first <= year <= last}
    else:
        meant = {year for year in years if _may_be_year(typed, year)}
    return [edition for edition in editions if edition.year in meant]


def _full_year(typed: str, padding: str) -> int:
    if len(typed) == 2 and typed not in _CENTURIES:
        return int(f"20{typed}")
    return int(typed.ljust(4, padding))


def _may_be_year(typed: str, year: int) -> bool:
    """`202` and `26` may both be 2026."""
    is_short_form = len(typed) == 2 and str(year) == f"20{typed}"
    return is_short_form or str(year).startswith(typed)


def editions_of_venue(typed: str, editions: list[Edition]) -> list[Edition]:
    """By the strictest rule that finds any."""
    for is_meant in _VENUE_RULES:
        found = [edition for edition in editions if is_meant(typed, edition)]
        if found:
            return found
    return _by_alias(typed, editions)


def editions_by_word(editions: list[Edition]) -> dict[str, list[Edition]]:
    """Each way of writing a venue as one word, closed up: `icml`, `nips`, `icml17`, `icml2017`."""
    aliases = defaultdict(set)
    for alias, venue in ACRONYMS.items():
        aliases[venue].add(alias)
    found = defaultdict(list)
    for edition in editions:
        for name in aliases[edition.venue] | {closed_up(edition.venue)}:
            found[name].append(edition)
            if edition.year:
                found[f"{name}{edition.year}"].append(edition)
                found[f"{name}{edition.year % 100:02}"].append(edition)
    return dict(found)


def _is_exact_name(typed: str, edition: Edition) -> bool:
    return typed == edition.venue


def _is_name(typed: str, edition: Edition) -> bool:
    return closed_up(typed) == closed_up(edition.venue)


def _starts_label(typed: str, edition: Edition) -> bool:
    return closed_up(edition.label).startswith(closed_up(typed))


def _is_name_and_short_year(typed: str, edition: Edition) -> bool:
    """`icml26`"""
    if not edition.year:
        return False
    short_year = edition.year % 100
    return closed_up(typed) == f"{closed_up(edition.venue)}{short_year:02}"


def _starts_a_word_of_label(typed: str, edition: Edition) -> bool:
    return _spaced(typed) in _spaced(edition.label)


def _spaced(text: str) -> str:
    """With one space before each word."""
    return " " + " ".join(words(text))


_VENUE_RULES = (
    _is_exact_name,
    _is_name,
    _starts_label,
    _is_name_and_short_year,
    _starts_a_word_of_label,
)


def _by_alias(typed: str, editions: list[Edition]) -> list[Edition]:
    """`nips`"""
    from index.sources.normalize.venues import edition_of  # Slow to import, and seldom needed.

    meant = edition_of(typed)
    return [
        edition
        for edition in editions
        if edition.venue == meant.venue and meant.year in (None, edition.year)
    ]
