"""Where a value lies in a JSON file, and what the objects around it say of its venue."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from index.sources import limits
from index.sources.entry import TooLarge, VenueHint
from index.sources.normalize.fields import layout_of, value_at
from index.sources.normalize.values import text_of, year_of
from index.sources.normalize.venues import edition_of, known_venue

_LONGEST_KEY = 40
_LONGEST_VENUE = 300


class JsonLocation(NamedTuple):
    where: str = ""
    header: VenueHint = VenueHint()
    depth: int = 0

    def element(self, number: int) -> "JsonLocation":
        return JsonLocation(self.followed_by(f"record {number}"), self.header, self.depth + 1)

    def member(self, key: str) -> "JsonLocation":
        """Lists may be keyed by their venue: {"ICML 2024": [...]}."""
        header = self.header
        if len(key) < _LONGEST_KEY and known_venue(key):
            edition = edition_of(key)
            header = edition._replace(year=edition.year or header.year)
        return JsonLocation(self.followed_by(key[:_LONGEST_KEY]), header, self.depth + 1)

    def inside(self, wrapper: Mapping[str, Any]) -> "JsonLocation":
        """A wrapper may name the venue beside its list: {"venue": "ICML", "papers": [...]}."""
        edition = edition_of(_venue_named_by(wrapper))
        header = VenueHint(
            venue=edition.venue or self.header.venue,
            year=_year_named_by(wrapper) or edition.year or self.header.year,
            track=edition.track or self.header.track,
        )
        return self._replace(header=header)

    def followed_by(self, step: str) -> str:
        return f"{self.where}, {step}" if self.where else step

    def check_depth(self) -> None:
        if self.depth > limits.DEPTH:
            raise TooLarge(limits.TOO_DEEP)


def _venue_named_by(wrapper: Mapping[str, Any]) -> str:
    for place in layout_of(tuple(wrapper)).venue:
        if venue := text_of(value_at(wrapper, place)):
            return venue[:_LONGEST_VENUE]
    for key in ("title", "name"):
        name = text_of(wrapper.get(key))[:_LONGEST_VENUE]
        if known_venue(name):
            return name
    return ""


def _year_named_by(wrapper: Mapping[str, Any]) -> int | None:
    for place in layout_of(tuple(wrapper)).year:
        if year := year_of(value_at(wrapper, place)):
            return year
    return None
