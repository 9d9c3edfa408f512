"""How a paper is cited: what the formats share about venues, bylines and missing titles."""

import re
from enum import Enum, auto

from index.model import Paper
from index.text.safe import safe_line

UNTITLED = "Untitled; headline derived from the abstract"

_JOURNAL = re.compile(r"\b(?:journal|transactions|letters|JMLR|TMLR|TACL|TPAMI)\b", re.IGNORECASE)
_PREPRINT_SERVER = re.compile(r"\w+xiv", re.IGNORECASE)


class VenueType(Enum):
    CONFERENCE = auto()
    JOURNAL = auto()
    OTHER = auto()


def venue_type(paper: Paper) -> VenueType:
    """Papers do not record it, so it goes by the name of the venue."""
    if not paper.venue or _PREPRINT_SERVER.fullmatch(paper.venue):
        return VenueType.OTHER
    if _JOURNAL.search(paper.venue):
        return VenueType.JOURNAL
    return VenueType.CONFERENCE


def untitled_note(paper: Paper) -> str:
    """Keeps a derived headline out of the title field, where it would be cited as the title."""
    if paper.title:
        return ""
    return f"{UNTITLED}: {paper.headline}"


def authors_and_byline(paper: Paper) -> list[str]:
    """The parts of the line under a title, without those that are unknown."""
    has_commas = any("," in author for author in paper.authors)
    separator = "; " if has_commas else ", "
    authors = separator.join(paper.authors)
    parts = map(safe_line, [authors, *paper.byline])
    return [part for part in parts if part]
