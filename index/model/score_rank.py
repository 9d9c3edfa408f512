"""A review score beside those of the other papers."""

from typing import NamedTuple


class ScoreRank(NamedTuple):
    """Where a score stands among those of its venue and year. Each share counts its equals."""

    as_high: float
    as_low: float
