"""What interests a project: learned from its decisions, and from what it was started from."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

import numpy as np

from index.drafts.background import with_background
from index.indexing.contents.papers import Papers, searchable_text
from index.model import DECISIONS, Brief, Decision, Sort
from index.search.results import Results
from index.search.searcher import MOST_SIMILAR
from index.state.snapshot import Snapshot
from index.state.store import StateStore
from index.store.arrayfile import Array
from index.triage.judged import NOT_INDEXED, NOTHING_JUDGED, Judged, JudgedCache
from index.triage.learner import Example, Features, Taste, learn

TARGETS: dict[Decision, float] = {"keep": 1.0, "maybe": 0.5, "skip": 0.0}
MOST_EXAMPLES = 150  # the latest of the wanted papers, and as many of the skipped ones
MOST_REMEMBERED = 6000  # papers
NOTHING_KEPT = "nothing is kept yet, so these are in the search's own order"


class _Learned(NamedTuple):
    judged: Judged
    brief: Brief
    taste: Taste | None


class Learning:
    """What has been read and learned from one commit of the index. Threads may share it."""

    def __init__(self, papers: Papers, store: StateStore) -> None:
        self.papers = papers
        self._mutex = threading.Lock()
        self._store = store
        self._features = Features(papers)
        self._judged = JudgedCache(papers)
        self._learned: _Learned | None = None

    def judged(self, marks: Snapshot) -> Judged:
        with self._mutex:
            return self._judged.of(marks.decisions)

    @contextmanager
    def taste(self, judged: Judged, brief: Brief, marks: Snapshot) -> Iterator[Taste | None]:
        """For one thread at a time, since ranking adds to the features."""
        with self._mutex:
            learned = self._learned
            if learned is None or learned.judged is not judged or learned.brief != brief:
                learned = self._learned = _Learned(judged, brief, self._learn(judged, brief, marks))
            yield learned.taste

    def _learn(self, judged: Judged, brief: Brief, marks: Snapshot) -> Taste | None:
        """Skips alone say little."""
        wanted = [Example(text, TARGETS["keep"]) for text in brief.texts]
        wanted += self._latest(judged, judged.is_wanted, marks)
        if not wanted:
            return None
        known = judged.mask(self.papers.snapshot.size) | self.papers.mask_of(brief.cited)
        if len(self._features.rows) > MOST_REMEMBERED:
            self._features = Features(self.papers)
        return learn(wanted + self._latest(judged, ~judged.is_wanted, marks), known, self._features)

    def _latest(self, judged: Judged, among: Array, marks: Snapshot) -> list[Example]:
        latest = judged.where(np.flatnonzero(among)[-MOST_EXAMPLES:])
        texts = self._copied_texts(latest.ids[latest.docs == NOT_INDEXED].tolist(), marks)
        examples = []
        for id, doc, kind in zip(*(column.tolist() for column in latest), strict=True):
            if doc != NOT_INDEXED or id in texts:
                examples.append(Example(texts.get(id, doc), TARGETS[DECISIONS[kind]]))
        return examples

    def _copied_texts(self, ids: list[str], marks: Snapshot) -> dict[str, str]:
        """Of the papers that the index lacks, each under one of its exact ids."""
        firsts = [id for id in ids if marks.ids_of(id)[0] == id]
        if not firsts:
            return {}
        lacking = self.papers.lacking(firsts, marks.ids_of, self.papers.snapshot.live)
        copied = self._store.copied_papers(lacking)
        return {id: searchable_text(paper) for id, paper in copied.items()}


class Interest:
    """By one snapshot of the marks."""

    def __init__(self, learning: Learning, marks: Snapshot) -> None:
        self.papers = learning.papers
        self.marks = marks
        self._learning = learning

    @cached_property
    def judged(self) -> Judged:
        return self._learning.judged(self.marks)

    def has_taste(self) -> bool:
        return bool(self.judged.is_wanted.any() or self.marks.brief.texts)

    def known(self) -> Array:
        """(documents,): those that are judged, or cited by what the project was started from."""
        judged = self.judged.mask(self.papers.snapshot.size)
        return judged | self.papers.mask_of(self.marks.brief.cited)

    def rank(self, pool: Results, by: Judged | None = None, prior: Array | None = None) -> Results:
        """By all the decisions, or by some. In the pool's own order until a paper is wanted."""
        judged = self.judged if by is None else by
        with self._learning.taste(judged, self.marks.brief, self.marks) as taste:
            return taste.rank(pool, prior) if taste else pool

    def digest(self, pool: Results) -> Results | None:
        """Only the unjudged papers that are like the wanted ones. None until a paper is wanted."""
        with self._learning.taste(self.judged, self.marks.brief, self.marks) as taste:
            if taste is None:
                return None
            ranked = taste.rank(pool.narrowed(~self.known()))
            alike = ranked.narrowed(taste.alike(ranked))
        if others := len(ranked) - len(alike):
            return alike.with_note(f"left out {others:,} unlike what you kept")
        return alike

    def in_order(self, results: Results, sort: Sort) -> Results:
        if sort != "interest":
            return results.sorted_by(sort)
        ranked = self.rank(results)
        return results.with_note(NOTHING_KEPT) if ranked is results else ranked

    def closest_to(self, brief: Brief, pool: Results, most: int | None = MOST_SIMILAR) -> Results:
        """Without what it cites and what is judged. The decisions have no say in the order."""
        is_cited = self.papers.mask_of(brief.cited)
        unknown = pool.narrowed(~self.known() & ~is_cited)
        with self._learning.taste(NOTHING_JUDGED, brief, self.marks) as taste:
            ranked = taste.rank(unknown) if taste else unknown
        if brief.drafts:
            ranked = with_background(ranked, brief.drafts)
        closest = ranked.narrowed_to_best(most).sorted_by("match")
        if cited := np.count_nonzero(is_cited):
            return closest.with_note(f"without the {cited:,} that it cites")
        return closest
