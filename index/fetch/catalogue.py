"""The main venues, and the years in which each host has them. A new one is a row."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

RECENT_YEARS = 2  # For these a conference's site is worth asking: the others lag by months.
CLASSICS = "classics"
NEVER = 10_000
YEARLY_GROWTH = 1.2
SIZE_OF_LEGACY = 2
SIZE_OF_ALL = "about 250,000 papers, 350 MB to download and 1.2 GB on disk"


class Host(StrEnum):
    """In the order in which they are asked. The values are part of the files' names."""

    MLANTHOLOGY = auto()
    ANTHOLOGY = auto()  # the ACL's
    SITE = auto()
    PAPERCOPILOT = auto()


class Venue(NamedTuple):
    """For each host, the first year of which it has a list.

    With NEVER it is asked only for a year that the user names, and with None not at all.
    """

    mlanthology: int | None = None
    anthology: int | None = None
    papercopilot: int = NEVER
    has_legacy: bool = False  # ML Anthology's one file of the years before
    has_site: bool = False  # with a mirror of the venue's name
    step: int = 1  # years between two editions


# By the name in the hosts' addresses.
MAIN_VENUES = {
    "neurips": Venue(mlanthology=1987, papercopilot=1987, has_site=True),
    "icml": Venue(mlanthology=2013, papercopilot=2013, has_legacy=True, has_site=True),
    "iclr": Venue(mlanthology=2018, papercopilot=2013, has_legacy=True, has_site=True),
    "cvpr": Venue(mlanthology=2013, papercopilot=2013, has_legacy=True, has_site=True),
    "iccv": Venue(mlanthology=2013, papercopilot=2013, has_legacy=True, step=2),
    "eccv": Venue(mlanthology=2018, papercopilot=2018, has_legacy=True, has_site=True, step=2),
    "wacv": Venue(mlanthology=2020, papercopilot=2020, has_legacy=True),
    "aaai": Venue(mlanthology=NEVER, papercopilot=2021, has_legacy=True),
    "ijcai": Venue(mlanthology=NEVER, papercopilot=2020, has_legacy=True),
    "aistats": Venue(mlanthology=2019, papercopilot=1995, has_legacy=True),
    "uai": Venue(mlanthology=2019, papercopilot=2019, has_legacy=True),
    "colt": Venue(mlanthology=2019, papercopilot=2011, has_legacy=True),
    "alt": Venue(mlanthology=2017, papercopilot=2025, has_legacy=True),
    "corl": Venue(mlanthology=2017, papercopilot=2021),
    "jmlr": Venue(mlanthology=2000),
    "tmlr": Venue(mlanthology=2022),
    "colm": Venue(papercopilot=2024),
    "acl": Venue(anthology=1979, papercopilot=2021),
    "emnlp": Venue(anthology=2007, papercopilot=2021),
    "naacl": Venue(anthology=2001, papercopilot=2021),
    "eacl": Venue(anthology=1983),
    "coling": Venue(anthology=1965, papercopilot=2020),
    "tacl": Venue(anthology=2013),
}
_ANY_OTHER = Venue(mlanthology=NEVER, anthology=NEVER, has_legacy=True)


class Conference(NamedTuple):
    slug: str
    year: int | None  # None for all the years in its legacy file

    @property
    def venue(self) -> Venue:
        return MAIN_VENUES.get(self.slug, _ANY_OTHER)

    def possible_hosts(self) -> list[Host]:
        """For one that is asked for by name, whatever years the table gives."""
        is_possible = {
            Host.MLANTHOLOGY: self.venue.mlanthology,
            Host.ANTHOLOGY: self.year and self.venue.anthology,
            Host.SITE: self.year and self.venue.has_site,
            Host.PAPERCOPILOT: self.year,
        }
        return [host for host in Host if is_possible[host]]

    def likely_hosts(self, this_year: int) -> list[Host]:
        if self.year is None:
            return [Host.MLANTHOLOGY]
        first_years = {
            Host.MLANTHOLOGY: self.venue.mlanthology,
            Host.ANTHOLOGY: self.venue.anthology,
            Host.SITE: this_year - RECENT_YEARS + 1 if self.venue.has_site else None,
            Host.PAPERCOPILOT: self.venue.papercopilot,
        }
        return [host for host in Host if self.year >= (first_years[host] or NEVER)]

    def likely_size(self, this_year: int) -> float:
        """Against an edition of this year."""
        return YEARLY_GROWTH ** (self.year - this_year) if self.year else SIZE_OF_LEGACY

    def __str__(self) -> str:
        if self.slug == CLASSICS:
            return self.slug
        return f"{self.slug} {self.year or 'archive'}"


# ML Anthology's lists of these hold rejected papers too, and only Paper Copilot's say which.
WITH_REJECTED_PAPERS = (Conference("iclr", 2020),)


def whole_field(this_year: int) -> Iterator[Conference]:
    """The latest first, so that a reader that is open has them soonest."""
    editions = []
    for slug, venue in MAIN_VENUES.items():
        first = min(venue.mlanthology or NEVER, venue.anthology or NEVER, venue.papercopilot)
        editions += [(year, slug) for year in range(first, this_year + 1, venue.step)]
    for year, slug in sorted(editions, key=lambda edition: -edition[0]):
        yield Conference(slug, year)
    yield from (Conference(slug, None) for slug, venue in MAIN_VENUES.items() if venue.has_legacy)
    yield Conference(CLASSICS, None)
