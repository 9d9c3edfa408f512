"""Tells from the decisions so far whether a topic is running dry."""

from collections import Counter

import numpy as np

from index.model import DECISIONS, Tally
from index.store.arrayfile import Array

WINDOW = 10  # decisions in each figure of the hit rate
MOST_WINDOWS = 6
FEWEST_SKIPS = 30  # in a row, for a dry spell
DRY_SHARE = 0.28  # of all the decisions, likewise
FEWEST_WANTED = 8  # With fewer, a dry spell more likely means that the topic was never found.


def tally(kinds: Array) -> Tally:
    """`kinds` are places in `DECISIONS`, oldest first."""
    is_wanted = kinds != DECISIONS.index("skip")
    wanted = np.flatnonzero(is_wanted)
    skips = len(kinds) - 1 - int(wanted.max(initial=-1))
    is_dry = skips >= max(FEWEST_SKIPS, DRY_SHARE * len(kinds))
    return Tally(
        counts=+Counter(dict(zip(DECISIONS, np.bincount(kinds).tolist(), strict=False))),
        window=WINDOW,
        hit_rates=_hit_rates(is_wanted),
        skips_in_a_row=skips,
        is_time_to_stop=is_dry and len(wanted) >= FEWEST_WANTED,
        needs_other_words=skips >= FEWEST_SKIPS and len(wanted) < FEWEST_WANTED,
    )


def _hit_rates(is_wanted: Array) -> list[int]:
    """Windows are counted back from the latest decision, so that each is whole."""
    windows = min(len(is_wanted) // WINDOW, MOST_WINDOWS)
    latest = is_wanted[len(is_wanted) - windows * WINDOW :]
    rates: list[int] = latest.reshape(windows, WINDOW).sum(axis=1).tolist()
    return rates
