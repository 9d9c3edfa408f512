"""What a map is made of: regions, and for each a page that says what is in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from index.model import Paper
from index.store.arrayfile import Array

NO_DOCS: Array = np.empty(0, np.intp)
OTHER = "Other"


class Years(NamedTuple):
    """The two that are compared."""

    before: int
    now: int


class Trend(NamedTuple):
    """An area's shares of the papers of the two years. The earlier one is an estimate."""

    before: float
    now: float

    @property
    def is_rising(self) -> bool:
        return self.now > self.before


class Comparison(NamedTuple):
    years: Years
    now: Array  # the listed papers of the latest year, from the venues that have an earlier one
    before: Array

    def is_now(self, docs: Array) -> Array:
        """(docs,)"""
        return np.isin(docs, self.now)

    def growth(self, now: Array, before: Array) -> Array:
        """From counts of papers in the two years: by what factor their share has grown."""
        return (now + 0.5) / (before + 0.5) * len(self.before) / len(self.now)

    def surprise(self, now: Array, before: Array) -> Array:
        """Likewise: by how many standard errors `now` is above what chance would give."""
        share = len(self.now) / (len(self.now) + len(self.before))
        both = np.maximum(now + before, 1)
        errors: Array = (now - both * share) / np.sqrt(both * share * (1 - share))
        return errors


class Peers(NamedTuple):
    """The papers of the two years that one and the same rule puts in a region."""

    comparison: Comparison
    before: Array
    now: Array


@dataclass(frozen=True, eq=False)
class Region:
    """Some papers of the list."""

    name: str
    docs: Array
    is_area: bool = False
    is_remainder: bool = False  # what fits none of the regions beside it
    own_levels: int = 0  # how many levels of the venue's own areas lead to it
    peers: Peers | None = None
    trend: Trend | None = None
    picks: Sequence[Paper] = ()  # They head its list, even those that are not among its `docs`.

    def __len__(self) -> int:
        return len(self.docs)


class Rise(NamedTuple):
    """A phrase that more papers use than the year before."""

    region: Region  # those that use it now
    papers_before: int


class Share(NamedTuple):
    """The listed papers of one venue."""

    region: Region
    of: int  # papers in the library


@dataclass(frozen=True)
class Page:
    region: Region
    start_here: Sequence[Paper] = ()
    years: Sequence[Region] = ()  # the oldest first, with their key papers as picks
    own_areas: Sequence[Region] = ()  # the venue's
    topics: Sequence[Region] = ()  # areas of the whole list, or subtopics of a region
    rising: Sequence[Rise] = ()
    authors: Sequence[Region] = ()
    venues: Sequence[Share] = ()

    @property
    def own_areas_hold_most(self) -> bool:
        return 2 * sum(map(len, self.own_areas)) >= len(self.region)


def largest_first(regions: Sequence[Region]) -> list[Region]:
    """A remainder comes last, and an empty one not at all."""
    filled = [region for region in regions if len(region)]
    return sorted(filled, key=lambda region: (region.is_remainder, -len(region), region.name))
