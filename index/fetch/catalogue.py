"""The venues that can be fetched, and the hosts that have each. A new one is a row."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

RECENT_YEARS = 2  # An archive has no areas or scores, and lags by months.


class Host(StrEnum):
    """In the order in which they are asked. The values are part of the files' names."""

    MLANTHOLOGY = auto()
    ANTHOLOGY = auto()  # the ACL's
    SITE = auto()
    PAPERCOPILOT = auto()


class Venue(NamedTuple):
    hosts: tuple[Host, ...]
    all_from: int | None = None  # the first year that `fetch all` takes
    step: int = 1  # years between two editions
    letter: str = ""  # what the ACL Anthology called it before 2020


_COPILOT = (Host.PAPERCOPILOT,)
_ML = (Host.MLANTHOLOGY, Host.PAPERCOPILOT)
_ML_WITH_SITE = (Host.MLANTHOLOGY, Host.SITE, Host.PAPERCOPILOT)
_LANGUAGE = (Host.ANTHOLOGY, Host.PAPERCOPILOT)

# By the name in the hosts' addresses. A venue with a site has a mirror of that name.
VENUES = {
    "neurips": Venue(_ML_WITH_SITE, 2013),
    "icml": Venue(_ML_WITH_SITE, 2013),
    "iclr": Venue(_ML_WITH_SITE, 2018),
    "cvpr": Venue(_ML_WITH_SITE, 2015),
    "iccv": Venue(_ML, 2015, step=2),
    "eccv": Venue(_ML_WITH_SITE, 2018, step=2),
    "acl": Venue(_LANGUAGE, 2017, letter="P"),
    "emnlp": Venue(_LANGUAGE, 2017, letter="D"),
    "naacl": Venue(_LANGUAGE, 2018, letter="N"),
    "aistats": Venue(_ML, 2019),
    "uai": Venue(_ML, 2019),
    "colt": Venue((Host.MLANTHOLOGY,), 2019),
    "corl": Venue(_ML, 2017),
    "colm": Venue(_COPILOT, 2024),
    "tmlr": Venue((Host.MLANTHOLOGY,), 2022),
    "jmlr": Venue((Host.MLANTHOLOGY,)),
    "alt": Venue((Host.MLANTHOLOGY,)),
    "wacv": Venue(_ML),
    "eacl": Venue((Host.ANTHOLOGY,), letter="E"),
    "coling": Venue(_LANGUAGE, letter="C"),
    "tacl": Venue((Host.ANTHOLOGY,), letter="Q"),
    "findings": Venue((Host.ANTHOLOGY,)),
}


class Conference(NamedTuple):
    slug: str
    year: int

    @property
    def venue(self) -> Venue:
        """Paper Copilot has more than are listed here."""
        return VENUES.get(self.slug, Venue(_COPILOT))

    def is_recent(self, this_year: int) -> bool:
        return self.year > this_year - RECENT_YEARS

    def __str__(self) -> str:
        return f"{self.slug} {self.year}"


def whole_field(this_year: int) -> Iterator[Conference]:
    """The latest first, so that a reader that is open has them soonest."""
    for year in range(this_year, 0, -1):
        for slug, venue in VENUES.items():
            if venue.all_from and year in range(venue.all_from, this_year + 1, venue.step):
                yield Conference(slug, year)
