"""What a record's own fields say of its venue, year and track, and of whether it was accepted."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from index.sources.entry import VenueHint
from index.sources.normalize import tracks
from index.sources.normalize.fields import (
    FieldLayout,
    FieldPaths,
    first_parsed,
    layout_of,
    value_at,
)
from index.sources.normalize.known_venues import VENUES
from index.sources.normalize.values import is_nothing, text_of, year_of
from index.sources.normalize.venues import edition_of

_LONGEST_VALUE = 300
_SLUG = re.compile(r"[a-z0-9]{3,8}")
OPENREVIEW_PATH = re.compile(r"\S+/\S+/\S+|OpenReview\.net\S*")


class StatedVenue(NamedTuple):
    venue: str
    year: int | None
    track: str | None
    refusal: str | None
    """Why the venue turned the paper down, if it did."""


def stated_venue(
    fields: Mapping[str, object], layout: FieldLayout, title: str | None
) -> StatedVenue:
    """A whole conference repeats a handful of values, so the answer for each set is cached."""
    values = tuple(map(fields.get, layout.venue_keys))
    if title not in values and all(map(_is_cacheable, values)):
        return _read_cached(layout.venue_keys, values)
    return _read(fields, layout, title)


def _is_cacheable(value: object) -> bool:
    if type(value) is str:
        return len(value) < _LONGEST_VALUE
    return type(value) is int


@lru_cache(maxsize=1024)
def _read_cached(keys: tuple[str, ...], values: tuple[object, ...]) -> StatedVenue:
    fields = dict(zip(keys, values, strict=True))
    return _read(fields, layout_of(keys), title=None)


def _read(fields: Mapping[str, object], layout: FieldLayout, title: str | None) -> StatedVenue:
    names = texts_at(fields, layout.venue + layout.venue_id)
    statuses = texts_at(fields, layout.status)
    edition = _best_edition(names, title, has_venue_id=bool(layout.venue_id))
    return StatedVenue(
        venue=edition.venue,
        year=first_parsed(fields, layout.year, year_of) or edition.year,
        track=_track(fields, layout, statuses, edition.track),
        refusal=_refusal(statuses, names),
    )


def texts_at(fields: Mapping[str, object], paths: FieldPaths) -> list[str]:
    texts = []
    for path in paths:
        if text := text_of(value_at(fields, path)):
            texts.append(text[:_LONGEST_VALUE])
    return texts


def _best_edition(names: list[str], title: str | None, *, has_venue_id: bool) -> VenueHint:
    """A known venue in any of the venue fields, or else the first that holds a name."""
    best = VenueHint()
    for name in names:
        if name == title or names_no_venue(name):
            continue
        edition = edition_of(name)
        if edition.venue in VENUES:
            if has_venue_id and not edition.year:
                return edition._replace(year=_first_year(names))
            return edition
        is_name = edition.year or not OPENREVIEW_PATH.fullmatch(name)
        if is_name and not best.venue:
            best = edition
    if len(names) > 1 and _SLUG.fullmatch(best.venue):  # beside the full name
        return best._replace(venue=best.venue.upper())
    return best


def names_no_venue(text: str) -> bool:
    return is_nothing(text) or text == "misc"


def _first_year(names: list[str]) -> int | None:
    for name in names:
        if year := edition_of(name).year:
            return year
    return None


def _track(
    fields: Mapping[str, object],
    layout: FieldLayout,
    statuses: list[str],
    track_in_venue: str | None,
) -> str | None:
    stated = texts_at(fields, layout.track)
    has_other_clues = statuses or layout.event_type or len(stated) > 1
    if not has_other_clues:
        return _first_tidy_track(stated) or track_in_venue

    # A type ("article", "Session 1A") or a status ("to read") is no track unless it is one of ours.
    texts = statuses + stated + texts_at(fields, layout.event_type)
    mentioned = {tracks.track_in(text) for text in texts}
    for track in tracks.TRACKS:
        if track in mentioned or track == track_in_venue:
            return track
    if not stated or any(map(tracks.refusal_in, statuses)):
        return None
    # Beside a track, a status is a conference's own word for the paper: "Highlight", "Long".
    return _first_tidy_track(statuses + stated)


def _first_tidy_track(texts: list[str]) -> str | None:
    for text in texts:
        if track := tracks.tidy_track(text):
            return track
    return None


def _refusal(statuses: list[str], venue_names: list[str]) -> str | None:
    for status in statuses:
        if refusal := tracks.refusal_in(status):
            return refusal
    # The id comes last and is the more exact: "Submitted to ICLR 2024" has the id
    # "ICLR.cc/2024/Conference/Rejected_Submission".
    for name in reversed(venue_names):
        if refusal := tracks.refusal_in_venue(name):
            return refusal
    return None
