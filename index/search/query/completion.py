"""Completes the field name or the value that a query ends in."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import AREA
from index.model import Marks, tags_among
from index.search.query.filters import HAS_VALUES, IS_VALUES
from index.search.query.syntax import quote
from index.search.query.tree import QueryField
from index.text.terms.analysis import words

_ENDING = re.compile(
    r"""(?: ^ | [\s(-] )
        (?: (?P<field> [a-zA-Z]+ ) : (?P<value> "[^"]* | [^\s"()]* )
          | (?P<word> [a-z]{2,} )
        ) $
    """,
    re.VERBOSE,
)


def complete(query: str, papers: Papers, marks: Iterable[Marks]) -> str | None:
    """The whole query with its ending completed, where that only adds to it."""
    ending = _ENDING.search(query)
    if ending is None:
        return None
    if field := ending["field"]:
        typed = ending["value"]
        options = [quote(value).lower() for value in _values(field.lower(), papers, marks)]
    else:
        typed = ending["word"]
        options = [f"{name}:" for name in QueryField]
    fitting = [option for option in options if option.startswith(typed.lower())]
    if not fitting or typed.lower() in fitting:
        return None
    return query + fitting[0][len(typed) :]


def _values(field: str, papers: Papers, marks: Iterable[Marks]) -> Iterable[str]:
    facets = papers.facets
    match field:
        case QueryField.VENUE:
            return facets.venues
        case QueryField.YEAR:
            years = {str(edition.year) for edition in facets.editions if edition.year}
            return sorted(years, reverse=True)
        case QueryField.TRACK:
            return facets.tracks
        case QueryField.SOURCE:
            return [PurePath(file.path).name for file in papers.manifest.files]
        case QueryField.AREA:
            return [word for area in papers.snapshot.terms(AREA) for word in words(area)]
        case QueryField.HAS:
            return HAS_VALUES
        case QueryField.IS:
            return IS_VALUES
        case QueryField.TAG:
            return tags_among(marks)
    return []
