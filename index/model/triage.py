"""How a triage is going."""

from collections import Counter
from typing import NamedTuple

from index.model.marks import Decision


class Tally(NamedTuple):
    counts: Counter[Decision]
    window: int  # decisions in each figure of `hit_rates`
    hit_rates: list[int]  # papers kept or deferred in each of the latest windows, oldest first
    skips_in_a_row: int
    is_time_to_stop: bool
    needs_other_words: bool  # Many were skipped, but too few kept to judge by.
