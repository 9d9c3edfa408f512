"""Which of the library's editions a typed venue or year means, even if it is half typed."""

import re
from collections import defaultdict
from collections.abc import Callable

from whoosh import query as q

from index.indexing.contents.facets import edition_term
from index.indexing.contents.schema import EDITION, OTHER_EDITION
from index.model import Edition
from index.sources.normalize.known_venues import facts_of
from index.text.terms.analysis import closed_up, words

_YEAR_RANGE = re.compile(r"(?P<first>[0-9]{0,4})(?:\.{1,3}|[-–])(?P<last>[0-9]{0,4})")
_CENTURIES = ("19", "20")


def edition_queries(editions: list[Edition]) -> list[q.Query]:
    terms = list(map(edition_term, editions))
    return [q.Term(field, term) for field in (EDITION, OTHER_EDITION) for term in terms]


def editions_of_year(typed: str, editions: list[Edition]) -> list[Edition]:
    typed = typed.strip()
    years = {edition.year for edition in editions if edition.year is not None}
    meant: set[int | None]
    if typed.lower() == "none":
        meant = {None}
    elif span := _YEAR_RANGE.fullmatch(typed):
        first = _full_year(span["first"], padding="0")
        last = _full_year(span["last"], padding="9")
        first, last = sorted([first, last])
        meant = {year for year in years if first <= year <= last}
    else:  # `202` and `26` may both be 2026.
        short_for = f"20{typed}" if len(typed) == 2 else None
        meant = {year for year in years if str(year).startswith(typed) or str(year) == short_for}
    return [edition for edition in editions if edition.year in meant]


def _full_year(typed: str, padding: str) -> int:
    if len(typed) == 2 and typed not in _CENTURIES:
        return int(f"20{typed}")
    return int(typed.ljust(4, padding))


def editions_of_venue(typed: str, editions: list[Edition]) -> list[Edition]:
    """By the strictest rule that finds any."""
    closed = closed_up(typed)
    rules: list[Callable[[Edition], bool]] = [
        lambda edition: edition.venue == typed,
        lambda edition: closed_up(edition.venue) == closed,
        lambda edition: closed_up(edition.label).startswith(closed),
        lambda edition: _with_short_year(closed_up(edition.venue), edition) == closed,
        lambda edition: _spaced(typed) in _spaced(edition.label),  # from any of its words on
    ]
    for is_meant in rules:
        if found := list(filter(is_meant, editions)):
            return found
    from index.sources.normalize.venues import edition_of  # Slow to import, and seldom needed.

    meant = edition_of(typed)  # It may be an alias: `nips`.
    of_venue = [edition for edition in editions if edition.venue == meant.venue]
    return [edition for edition in of_venue if meant.year in (None, edition.year)]


def editions_by_word(editions: list[Edition]) -> dict[str, list[Edition]]:
    """Each way of writing a venue as one word, closed up: `icml`, `nips`, `icml17`, `icml2017`."""
    found = defaultdict(list)
    for edition in editions:
        for name in {closed_up(edition.venue), *facts_of(edition.venue).acronyms}:
            found[name].append(edition)
            if edition.year:
                found[f"{name}{edition.year}"].append(edition)
                found[_with_short_year(name, edition)].append(edition)
    return dict(found)


def _with_short_year(name: str, edition: Edition) -> str:
    """`icml26`"""
    return f"{name}{edition.year % 100:02}" if edition.year else name


def _spaced(text: str) -> str:
    """With one space before each word."""
    return " " + " ".join(words(text))
