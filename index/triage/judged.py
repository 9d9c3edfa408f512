"""A project's decisions as arrays. Among ten thousand, one more costs no more than among ten."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from index.indexing.contents.papers import Papers
from index.model import DECISIONS, Decision
from index.store.arrayfile import Array

NOT_INDEXED = -1  # another exact id of a paper, or under `--from` a paper from elsewhere
_KINDS = {decision: number for number, decision in enumerate(DECISIONS)}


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
        found: Array = np.append(mask, False)[self.docs]
        return found

    def mask(self, size: int) -> Array:
        """(documents,)"""
        mask = np.zeros(size, bool)
        mask[self.docs[self.docs != NOT_INDEXED]] = True
        return mask


NOTHING_JUDGED = Judged(np.empty(0, object), np.empty(0, np.intp), np.empty(0, np.intp))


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
