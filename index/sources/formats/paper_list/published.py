"""Where and when a paper appeared, from the parts of its lines that say so."""

import re

from index.sources.entry import VenueHint
from index.sources.formats.line_kinds.tagger import LineKind
from index.sources.formats.paper_list.line import Line
from index.sources.normalize.venues import edition_mentioned, known_venue
from index.text.identifiers import arxiv_id_in

_BADGE = re.compile(r"/badge/([^/()]+)-\w+")
_YEAR_IN_BRACKETS = re.compile(r"(?<=\W )\(\d{4}\)")
_VENUE_NAME = re.compile(
    r"""
    (?: (?:[Ii]n|Accepted[ ]\w\w) :? [ *]+ )? (?: Proc(?:eedings|\.)[ ] (?:of[ ])? (?:the[ ])? )?
    (?P<name> .+? )
    (?: [ ,.:(*'’-]* (?: (?<=\D\D)\d+(?![\dsnrt]) | \b(?:pp|pages|vol|volume)\b | \* ) .* )?
    """,
    re.VERBOSE,
)


def published_in(lines: list[Line], address: str | None, above: VenueHint) -> dict[str, object]:
    """A year beside a venue is the venue's. Any other is a date, and yields to a heading's."""
    venues = [text for line in lines for text in line.texts(LineKind.VENUE)]
    badges = [badge for line in lines for badge in _BADGE.findall(line.source)]
    venues += filter(known_venue, badges)
    dates = [text for line in lines for text in line.texts(LineKind.DATE)]
    dates += [found[0] for line in lines if (found := _YEAR_IN_BRACKETS.search(line.marked.text))]
    year = _first_year(venues + dates)
    known = [text for text in venues if known_venue(text) not in ("", "arXiv")]
    preprints = [text for text in venues if known_venue(text) == "arXiv"]
    unknown = [text for text in venues if not known_venue(text)]
    if known:
        return {"venue": known[0], "year": _first_year(known[:1]) or year}
    if unknown and year:
        return {"venue": venue_name(unknown[0]), "year": year}
    arxiv_id = arxiv_id_in(" ".join([address or "", *preprints]))
    if not year and not above.year and arxiv_id and arxiv_id[0].isdigit():
        year = 2000 + int(arxiv_id[:2])
    is_preprint = preprints and (_first_year(preprints) or not address)  # Else it is a button.
    return {"date": year, "eprint": arxiv_id, "venue": "arXiv" if is_preprint else None}


def venue_name(text: str) -> str:
    """Without the words that lead to it, and the volume, pages and year after it."""
    found = _VENUE_NAME.fullmatch(text)
    return found["name"] if found else text


def _first_year(texts: list[str]) -> int | None:
    return next(filter(None, (edition_mentioned(text).year for text in texts)), None)
