"""Completes the field name or the value that a query ends in."""

import re
from collections.abc import Iterable

from index.search.papers import Papers
from index.search.query.filters import MARKED_POSSESSIONS, POSSESSIONS, STATE_NAMES
from index.search.query.syntax import FIELDS, quote

SHORTEST_FIELD_PREFIX = 2

_ENDING = re.compile(
    r'(?:^|[\s(-])(?:(?P<field>[a-zA-Z]+):(?P<value>"[^"]*|[^\s"()]*)|(?P<word>[a-z]+))$'
)


def complete(query: str, papers: Papers, tags: Iterable[str]) -> str | None:
    """The whole query with its ending completed, where that only adds to it."""
    if not (ending := _ENDING.search(query)):
        return None
    if typed := ending["word"]:
        options = [f"{field}:" for field in FIELDS] if len(typed) >= SHORTEST_FIELD_PREFIX else []
    else:
        typed, facets = ending["value"], papers.facets
        values: dict[str, Iterable[str]] = {
            "venue": facets.venues,
            "year": sorted(
                {str(edition.year) for edition in facets.editions if edition.year}, reverse=True
            ),
            "track": facets.tracks,
            "has": (*POSSESSIONS, *MARKED_POSSESSIONS),
            "is": STATE_NAMES,
            "tag": sorted(set(tags)),
        }
        options = [quote(value).lower() for value in values.get(ending["field"].lower(), ())]
    if typed.lower() in options:
        return None
    return next(
        (query + option[len(typed) :] for option in options if option.startswith(typed.lower())),
        None,
    )
