"""What a list of papers is made of."""

from typing import NamedTuple


class Share(NamedTuple):
    """How many of one year's or one venue's papers are in the list."""

    label: str
    query: str
    papers: int
    of: int


class ScoreRank(NamedTuple):
    """Where a score stands among those of its venue and year. Each share counts its equals."""

    as_high: float
    as_low: float


class Topic(NamedTuple):
    phrase: str
    papers: int
    share: float
    share_before: float  # for a rising topic the year before, otherwise in the whole library

    @property
    def query(self) -> str:
        return f'"{self.phrase}"'


class Overview(NamedTuple):
    papers: int
    years: list[Share]
    venues: list[Share]
    topics: list[Topic]
    rising: list[Topic]
    rising_since: int | None
