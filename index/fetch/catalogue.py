"""The hosts, and the years in which each has the main venues. A new one is a row."""

import os
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from index.model import Mirrors
from index.sources.normalize.known_venues import ACRONYMS, VENUES

RECENT_YEARS = 2  # For these a conference's site is worth asking: the others lag by months.
CLASSICS = "classics"
NEVER = 10_000
YEARLY_GROWTH = 1.2
SIZE_OF_LEGACY = 2
SIZE_OF_ALL = "about 250,000 papers, 350 MB to download and 1.2 GB on disk"


class Host(StrEnum):
    """The values are part of the files' names."""

    MLANTHOLOGY = auto()
    ANTHOLOGY = auto()  # the ACL's
    SITE = auto()
    PAPERCOPILOT = auto()


class Coverage(NamedTuple):
    """For each host, the first year of which it has a list.

    With NEVER it is asked only for a year that the user names, and with None not at all.
    """

    mlanthology: int | None = None
    anthology: int | None = None
    papercopilot: int = NEVER
    has_legacy: bool = False  # ML Anthology's one file of the years before


# By the name in the hosts' addresses.
MAIN_VENUES = {
    "neurips": Coverage(mlanthology=1987, papercopilot=1987),
    "icml": Coverage(mlanthology=2013, papercopilot=2013, has_legacy=True),
    "iclr": Coverage(mlanthology=2018, papercopilot=2013, has_legacy=True),
    "cvpr": Coverage(mlanthology=2013, papercopilot=2013, has_legacy=True),
    "iccv": Coverage(mlanthology=2013, papercopilot=2013, has_legacy=True),
    "eccv": Coverage(mlanthology=2018, papercopilot=2018, has_legacy=True),
    "wacv": Coverage(mlanthology=2020, papercopilot=2020, has_legacy=True),
    "aaai": Coverage(mlanthology=NEVER, papercopilot=2021, has_legacy=True),
    "ijcai": Coverage(mlanthology=NEVER, papercopilot=2020, has_legacy=True),
    "aistats": Coverage(mlanthology=2019, papercopilot=1995, has_legacy=True),
    "uai": Coverage(mlanthology=2019, papercopilot=2019, has_legacy=True),
    "colt": Coverage(mlanthology=2019, papercopilot=2011, has_legacy=True),
    "alt": Coverage(mlanthology=2017, papercopilot=2025, has_legacy=True),
    "corl": Coverage(mlanthology=2017, papercopilot=2021),
    "jmlr": Coverage(mlanthology=2000),
    "tmlr": Coverage(mlanthology=2022),
    "colm": Coverage(papercopilot=2024),
    "acl": Coverage(anthology=1979, papercopilot=2021),
    "emnlp": Coverage(anthology=2007, papercopilot=2021),
    "naacl": Coverage(anthology=2001, papercopilot=2021),
    "eacl": Coverage(anthology=1983),
    "coling": Coverage(anthology=1965, papercopilot=2020),
    "tacl": Coverage(anthology=2013),
}
_ANY_OTHER = Coverage(mlanthology=NEVER, anthology=NEVER, has_legacy=True)
_WITH_SITES = {name.lower() for name, venue in VENUES.items() if venue.site}  # Each has a mirror.


class Conference(NamedTuple):
    slug: str
    year: int | None  # None for all the years in its legacy file

    @property
    def coverage(self) -> Coverage:
        return MAIN_VENUES.get(self.slug, _ANY_OTHER)

    @property
    def is_in_legacy_file(self) -> bool:
        first_apart = self.coverage.mlanthology or NEVER
        return self.coverage.has_legacy and 0 < (self.year or 0) < first_apart

    def hosts(self, this_year: int) -> dict[Host, bool]:
        """Those that may have it, in the order of asking, and whether the table says so."""
        if self.year is None:
            return {Host.MLANTHOLOGY: True}
        first_years = {
            Host.MLANTHOLOGY: self.coverage.mlanthology,
            Host.ANTHOLOGY: self.coverage.anthology,
            Host.SITE: this_year - RECENT_YEARS + 1 if self.slug in _WITH_SITES else None,
            Host.PAPERCOPILOT: self.coverage.papercopilot,
        }
        return {host: self.year >= first for host, first in first_years.items() if first}

    def likely_size(self, this_year: int) -> float:
        """Against an edition of this year."""
        return YEARLY_GROWTH ** (self.year - this_year) if self.year else SIZE_OF_LEGACY

    def __str__(self) -> str:
        if self.slug == CLASSICS:
            return self.slug
        return f"{self.slug} {self.year or 'archive'}"


def whole_field(this_year: int) -> Iterator[Conference]:
    """The latest first, so that a reader that is open has them soonest."""
    editions = []
    for slug, held in MAIN_VENUES.items():
        first = min(held.mlanthology or NEVER, held.anthology or NEVER, held.papercopilot)
        step = 2 if VENUES[ACRONYMS[slug]].biennial_since else 1
        editions += [(year, slug) for year in range(first, this_year + 1, step)]
    for year, slug in sorted(editions, key=lambda edition: -edition[0]):
        yield Conference(slug, year)
    yield from (Conference(slug, None) for slug, held in MAIN_VENUES.items() if held.has_legacy)
    yield Conference(CLASSICS, None)


def in_effect(mirrors: Mirrors) -> Mirrors:
    """With PAPERPANE_FETCH_ICML and its like laid over them, and no closing slashes."""
    bases = {}
    for name, configured in mirrors._asdict().items():
        base = os.environ.get(f"PAPERPANE_FETCH_{name.upper()}") or configured
        bases[name] = base.strip().rstrip("/")
    return Mirrors(**bases)
