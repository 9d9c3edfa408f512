"""The phrases of one to three stems in every paper, as numbers, read back from the index."""

from typing import NamedTuple

import numpy as np

from index.indexing.contents.schema import TEXT, TITLE
from index.store.arrayfile import Array
from index.store.runs import differs_from_previous, run_indices, run_starts
from index.store.snapshot import Snapshot
from index.text.terms.analysis import is_content

STEM_BITS = 16
LONGEST_PHRASE = 3  # stems
PAPER_BITS = 13
MOST_PAPERS = 1 << PAPER_BITS  # at a time, so that a phrase and its paper fit in one number
NO_STEM = 0  # a stop word, a number, or a stem too rare to have a number


class Uses(NamedTuple):
    """Each phrase once for each paper that has it, in the order of the phrases."""

    phrases: Array  # the stems' numbers side by side
    slots: Array  # the paper's place among those asked for
    is_in_title: Array


class Phrases:
    def __init__(self, snapshot: Snapshot) -> None:
        commonest = filter(is_content, snapshot.terms(TEXT, most=(1 << STEM_BITS) - 1))
        numbers = {stem: number for number, stem in enumerate(commonest, 1)}
        self._title_lengths = snapshot.lengths(TITLE)
        self._lengths = snapshot.lengths(TEXT).astype(np.int64) + 1  # A gap follows each paper.
        self._starts = run_starts(self._lengths)
        self._stems = np.full(self._starts[-1], NO_STEM, np.uint16)  # of paper after paper
        for found in snapshot.occurrences(TEXT):
            own = [numbers.get(term, NO_STEM) for term in found.terms]
            self._stems[self._starts[found.docs] + found.positions] = np.repeat(own, found.totals)

    def uses(self, docs: Array) -> Uses:
        """In up to MOST_PAPERS documents."""
        lengths = self._lengths[docs]
        places = run_indices(self._starts[docs], lengths)
        stems = self._stems[places]
        is_beyond_title = places >= np.repeat(
            self._starts[docs] + self._title_lengths[docs], lengths
        )
        slots = np.repeat(np.arange(len(docs), dtype=np.uint16), lengths)
        tails = slots << 1 | is_beyond_title  # A use in the title sorts first.

        keys = []
        ends = np.flatnonzero(stems != NO_STEM)
        phrases = stems[ends].astype(np.int64)
        for _ in range(LONGEST_PHRASE):
            keys.append(phrases << (PAPER_BITS + 1) | tails[ends])
            goes_on = stems[ends + 1] != NO_STEM
            ends = ends[goes_on] + 1
            phrases = phrases[goes_on] << STEM_BITS | stems[ends]

        in_order = np.sort(np.concatenate(keys))
        firsts = in_order[differs_from_previous(in_order >> 1)]
        return Uses(
            phrases=firsts >> (PAPER_BITS + 1),
            slots=((firsts >> 1) & (MOST_PAPERS - 1)).astype(np.uint16),
            is_in_title=firsts & 1 == 0,
        )
