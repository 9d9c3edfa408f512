"""How far along a record's paper was, and so which of a work's editions it is cited under."""

from enum import IntEnum, auto

from index.model import EntryType, Record
from index.model.ids import essence
from index.sources.normalize.known_venues import VENUES, facts_of, is_preprint_server
from index.text.terms.acronyms import spells

_SERIES = "proceedings of machine learning research"  # It prints dozens of conferences.


class Standing(IntEnum):
    NO_VENUE = auto()
    SUBMITTED = auto()
    PREPRINT = auto()
    WORKSHOP = auto()
    PUBLISHED = auto()

    @property
    def is_draft(self) -> bool:
        return self in (Standing.SUBMITTED, Standing.PREPRINT)


def standing_of(record: Record) -> Standing:
    if record.is_venue_guessed or not record.venue:
        return Standing.NO_VENUE
    is_cited_as_eprint = record.entry_type == EntryType.MISC and record.arxiv
    if is_cited_as_eprint or is_preprint_server(record.venue):
        return Standing.PREPRINT
    if record.entry_type == EntryType.UNPUBLISHED:
        return Standing.SUBMITTED
    return Standing.WORKSHOP if record.track == "Workshop" else Standing.PUBLISHED


def edition_rank(record: Record) -> tuple[Standing, bool, int, int, int, str]:
    """The highest leads: a known venue before another, then the later one, then the fuller name."""
    month = facts_of(record.venue).month
    venue = record.venue
    return standing_of(record), venue in VENUES, record.year or 0, month, len(venue), venue


def may_be_one_venue(one: str, other: str) -> bool:
    """`Eur J Med Genet` has the letters of the full name, in their order."""
    if one in VENUES and other in VENUES:
        return one == other
    if _SERIES in (one.lower(), other.lower()):
        return True
    shorter, longer = sorted([essence(one), essence(other)], key=len)
    return spells(longer, shorter)
