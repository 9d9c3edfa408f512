"""What interests a project: learned from its decisions, and from what it was started from."""

import threading
from typing import NamedTuple

import numpy as np

from index.model import DECISIONS, Brief, Decision, Sort
from index.search.papers import Papers, searchable_text
from index.search.results import Results
from index.search.searcher import MOST_SIMILAR
from index.state.store import MarkStore
from index.store.arrayfile import Array
from index.triage.judged import NOT_INDEXED, NOTHING_JUDGED, Judged, JudgedCache
from index.triage.learner import Learner, Taste
from index.triage.ridge import Example

TARGETS: dict[Decision, float] = {"keep": 1.0, "maybe": 0.5, "skip": 0.0}
MOST_EXAMPLES = 150  # the latest of the wanted papers, and as many of the skipped ones
NOTHING_KEPT = "nothing is kept yet, so these are in the search's own order"


class _Learned(NamedTuple):
    judged: Judged
    brief: Brief
    taste: Taste | None


class Interest:
    """For one commit of the index. Threads may share it."""

    def __init__(self, papers: Papers, store: MarkStore) -> None:
        self.papers = papers
        self._store = store
        self._learner = Learner(papers)
        self._judged = JudgedCache(papers)
        self._learned: _Learned | None = None
        self._mutex = threading.RLock()

    def judged(self) -> Judged:
        with self._mutex:
            return self._judged.of(self._store.decisions())

    def has_taste(self) -> bool:
        return bool(self.judged().is_wanted.any() or self._store.brief().texts)

    def known(self) -> Array:
        """(documents,): those that are judged, or cited by what the project was started from."""
        judged = self.judged().mask(self.papers.snapshot.size)
        known: Array = judged | self.papers.mask_of(self._store.brief().cited)
        return known

    def rank(self, pool: Results, by: Judged | None = None, prior: Array | None = None) -> Results:
        """By all the decisions, or by some. In the pool's own order until a paper is wanted."""
        with self._mutex:
            taste = self._taste(self.judged() if by is None else by, self._store.brief())
            return taste.rank(pool, prior) if taste else pool

    def in_order(self, results: Results, sort: Sort) -> Results:
        if sort != "interest":
            return results.sorted_by(sort)
        ranked = self.rank(results)
        return results.with_note(NOTHING_KEPT) if ranked is results else ranked

    def closest_to(self, brief: Brief, pool: Results, most: int | None = MOST_SIMILAR) -> Results:
        """Without what it cites and what is judged. The decisions have no say in the order."""
        unknown = pool.narrowed(~self.known() & ~self.papers.mask_of(brief.cited))
        with self._mutex:
            taste = self._taste(NOTHING_JUDGED, brief)
            ranked = taste.rank(unknown) if taste else unknown
        closest = ranked.narrowed_to_best(most).sorted_by("match")
        if cited := np.count_nonzero(self.papers.mask_of(brief.cited)):
            return closest.with_note(f"without the {cited:,} that it cites")
        return closest

    def _taste(self, judged: Judged, brief: Brief) -> Taste | None:
        learned = self._learned
        if learned is None or learned.judged is not judged or learned.brief != brief:
            self._learned = learned = _Learned(judged, brief, self._learn(judged, brief))
        return learned.taste

    def _learn(self, judged: Judged, brief: Brief) -> Taste | None:
        """Skips alone say little."""
        wanted = [Example(text, TARGETS["keep"]) for text in brief.texts]
        wanted += self._latest(judged, judged.is_wanted)
        if not wanted:
            return None
        known = judged.mask(self.papers.snapshot.size) | self.papers.mask_of(brief.cited)
        return self._learner.learn(wanted + self._latest(judged, ~judged.is_wanted), known)

    def _latest(self, judged: Judged, among: Array) -> list[Example]:
        latest = judged.where(np.flatnonzero(among)[-MOST_EXAMPLES:])
        copies = self._copies(latest.ids[latest.docs == NOT_INDEXED].tolist())
        examples = []
        for id, doc, kind in zip(*(column.tolist() for column in latest), strict=True):
            if doc != NOT_INDEXED or id in copies:
                examples.append(Example(copies.get(id, doc), TARGETS[DECISIONS[kind]]))
        return examples

    def _copies(self, ids: list[str]) -> dict[str, str]:
        """The texts of those that the index lacks under any of their ids."""
        if not ids:
            return {}
        aliases = self._store.aliases()
        indexed = self.papers.held_among([*ids, *aliases], self.papers.snapshot.live)
        lacking = set(ids) - aliases.keys() - {aliases.get(id, id) for id in indexed}
        return {copy.id: searchable_text(copy) for copy in self._store.snapshots(lacking)}
