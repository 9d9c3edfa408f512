"""Tells from the decisions so far whether a topic is running dry."""

from collections import Counter
from collections.abc import Sequence

from index.model import Decision, Tally

WINDOW = 10  # decisions in each figure of the hit rate
MOST_WINDOWS = 6
SKIPS_TO_STOP = 25  # in a row


def tally(decisions: Sequence[Decision]) -> Tally:
    """The decisions are given oldest first."""
    skips = _skips_in_a_row(decisions)
    return Tally(
        counts=Counter(decisions),
        window=WINDOW,
        hit_rates=_hit_rates(decisions),
        skips_in_a_row=skips,
        is_time_to_stop=skips >= SKIPS_TO_STOP,
    )


def _hit_rates(decisions: Sequence[Decision]) -> list[int]:
    """Windows are counted back from the latest decision, so that each is whole."""
    windows = min(len(decisions) // WINDOW, MOST_WINDOWS)
    first = len(decisions) - windows * WINDOW
    rates = []
    for start in range(first, len(decisions), WINDOW):
        skipped = decisions[start : start + WINDOW].count("skip")
        rates.append(WINDOW - skipped)
    return rates


def _skips_in_a_row(decisions: Sequence[Decision]) -> int:
    skips = 0
    for decision in reversed(decisions):
        if decision != "skip":
            break
        skips += 1
    return skips
