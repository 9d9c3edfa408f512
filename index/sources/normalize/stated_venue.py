"""What a record's own fields say of its venue, year and track, and of whether it was accepted."""

import re
from functools import lru_cache
from typing import NamedTuple

from index.sources.entry import VenueHint
from index.sources.normalize import tracks
from index.sources.normalize.fields import Fields
from index.sources.normalize.known_venues import VENUES
from index.sources.normalize.values import first_found, is_nothing, year_of
from index.sources.normalize.venues import edition_of

_TELLING = ("venue", "venue id", "year", "status", "track", "event type")
_LONGEST_CACHED = 300
_SLUG = re.compile(r"[a-z0-9]{3,8}")
OPENREVIEW_PATH = re.compile(r"\S+/\S+/\S+|OpenReview\.net\S*")


class StatedVenue(NamedTuple):
    venue: str
    year: int | None
    track: str | None
    refusal: str | None
    """Why the venue turned the paper down, if it did."""


def stated_venue(fields: Fields, title: str | None) -> StatedVenue:
    """A whole conference repeats a handful of values, so the answer for each set is cached."""
    telling = {path.key: fields.raw[path.key] for name in _TELLING for path in fields.paths[name]}
    if title not in telling.values() and all(map(_is_cacheable, telling.values())):
        return _read_cached(tuple(telling.items()))
    return _read(fields, title)


def _is_cacheable(value: object) -> bool:
    return type(value) is int or (type(value) is str and len(value) < _LONGEST_CACHED)


@lru_cache(maxsize=1024)
def _read_cached(telling: tuple[tuple[str, object], ...]) -> StatedVenue:
    return _read(Fields(dict(telling)), title=None)


def _read(fields: Fields, title: str | None) -> StatedVenue:
    names = fields.texts("venue", "venue id")
    statuses = fields.texts("status")
    edition = _best_edition(names, title, has_venue_id=bool(fields.paths["venue id"]))
    return StatedVenue(
        venue=edition.venue,
        year=fields.first("year", year_of) or edition.year,
        track=_track(fields, statuses, edition.track),
        refusal=_refusal(statuses, names),
    )


def _best_edition(names: list[str], title: str | None, *, has_venue_id: bool) -> VenueHint:
    """A known venue in any of the venue fields, or else the first that holds a name."""
    best = VenueHint()
    for name in names:
        if name == title or names_no_venue(name):
            continue
        edition = edition_of(name)
        if edition.venue in VENUES:
            if has_venue_id and not edition.year:
                return edition._replace(year=first_found(lambda name: edition_of(name).year, names))
            return edition
        is_name = edition.year or not OPENREVIEW_PATH.fullmatch(name)
        if is_name and not best.venue:
            best = edition
    if len(names) > 1 and _SLUG.fullmatch(best.venue):  # beside the full name
        return best._replace(venue=best.venue.upper())
    return best


def names_no_venue(text: str) -> bool:
    return is_nothing(text) or text == "misc"


def _track(fields: Fields, statuses: list[str], track_in_venue: str | None) -> str | None:
    stated = fields.texts("track")
    has_other_clues = statuses or fields.paths["event type"] or len(stated) > 1
    if not has_other_clues:
        return first_found(tracks.tidy_track, stated) or track_in_venue

    # A type ("article", "Session 1A") or a status ("to read") is no track unless it is one of ours.
    mentioned = set(map(tracks.track_in, statuses + stated + fields.texts("event type")))
    for track in tracks.TRACKS:
        if track in mentioned or track == track_in_venue:
            return track
    if not stated or any(map(tracks.refusal_in, statuses)):
        return None
    # Beside a track, a status is a conference's own word for the paper: "Highlight", "Long".
    return first_found(tracks.tidy_track, statuses + stated)


def _refusal(statuses: list[str], venue_names: list[str]) -> str | None:
    """The id comes last among the names, and is the more exact.

    "Submitted to ICLR 2024" has the id "ICLR.cc/2024/Conference/Rejected_Submission".
    """
    in_status = first_found(tracks.refusal_in, statuses)
    return in_status or first_found(tracks.refusal_in_venue, reversed(venue_names))
