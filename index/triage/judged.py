"""A project's decisions as arrays, and whether they tell that its topic is running dry.

Among ten thousand, one more costs no more than among ten.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from index.indexing.contents.papers import Papers
from index.model import DECISIONS, Decision, Tally
from index.store.arrayfile import Array
from index.store.runs import mask_of

NOT_INDEXED = -1  # another exact id of a paper, or under `--from` a paper from elsewhere
_KINDS = {decision: number for number, decision in enumerate(DECISIONS)}

WINDOW = 10  # decisions in each figure of the hit rate
MOST_WINDOWS = 6
FEWEST_SKIPS = 30  # in a row, for a dry spell
DRY_SHARE = 0.28  # of all the decisions, likewise
FEWEST_WANTED = 8  # With fewer, a dry spell more likely means that the topic was never found.


class Judged(NamedTuple):
    """Oldest first."""

    ids: Array  # (decisions,)
    docs: Array  # (decisions,)
    kinds: Array  # (decisions,): places in `DECISIONS`

    @property
    def is_wanted(self) -> Array:
        wanted: Array = self.kinds != _KINDS["skip"]
        return wanted

    def where(self, keep: Array) -> "Judged":
        return Judged(self.ids[keep], self.docs[keep], self.kinds[keep])

    def is_in(self, mask: Array) -> Array:
        """(decisions,), from a mask of the documents."""
        return np.append(mask, False)[self.docs]

    def mask(self, size: int) -> Array:
        """(documents,)"""
        return mask_of(self.docs[self.docs != NOT_INDEXED], size)


NOTHING_JUDGED = Judged(np.empty(0, object), np.empty(0, np.intp), np.empty(0, np.intp))


def tally(kinds: Array) -> Tally:
    """`kinds` are places in `DECISIONS`, oldest first."""
    is_wanted = kinds != _KINDS["skip"]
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


class JudgedCache:
    def __init__(self, papers: Papers) -> None:
        self._papers = papers
        self._ids: list[str] = []
        self._decisions: list[Decision] = []
        self._judged = NOTHING_JUDGED

    def of(self, by_id: Mapping[str, Decision]) -> Judged:
        """The same object for as long as they are the same."""
        ids, decisions = list(by_id), list(by_id.values())
        same = min(len(ids), len(self._ids))
        if ids[:same] != self._ids[:same] or decisions[:same] != self._decisions[:same]:
            same = 0
        if not same == len(ids) == len(self._ids):
            later = self._looked_up(ids[same:], decisions[same:])
            pairs = zip(self._judged, later, strict=True)
            self._judged = Judged(*(np.concatenate([old[:same], new]) for old, new in pairs))
        self._ids, self._decisions = ids, decisions
        return self._judged

    def _looked_up(self, ids: list[str], decisions: list[Decision]) -> Judged:
        docs = np.flatnonzero(self._papers.marked_with(ids))
        doc_of = dict(zip(self._papers.exact_ids(docs), docs.tolist(), strict=True))
        return Judged(
            np.array(ids, object),
            np.array([doc_of.get(id, NOT_INDEXED) for id in ids], np.intp),
            np.array([_KINDS[decision] for decision in decisions], np.intp),
        )
