"""Builds and commits batches of papers, on other cores once there is more than one batch."""

from collections import deque
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor, Future
from concurrent.futures.process import BrokenProcessPool
from typing import NamedTuple

import numpy as np

from index.errors import Problem
from index.indexing.documents import build_segment
from index.indexing.parts import Part, stored_parts
from index.indexing.unconfirmed import Unconfirmed
from index.indexing.workers import WORKERS, free_memory, interrupts_held, start_pool
from index.model.ids import id_as_number
from index.store.codec import ArraySegment
from index.store.writer import Writer

BATCH_PAPERS = 2000
BATCH_CHARACTERS = 3_000_000


class _Batch(NamedTuple):
    parts: list[Part]  # of whole families
    keys: set[str]  # theirs, and those of the parts that were dropped
    replaced: list[int]  # the documents that these families have in the index so far


class _Job(NamedTuple):
    """A batch that a worker is building."""

    keys: set[str]
    replaced: list[int]
    segment: "Future[ArraySegment | None]"


class Batches:
    def __init__(self, writer: Writer, paths: Mapping[int, str], unconfirmed: Unconfirmed) -> None:
        self._writer = writer
        self._paths = paths
        self._unconfirmed = unconfirmed
        self._waiting: dict[str, list[Part]] = {}  # the new parts, by key
        self._waiting_characters = 0
        self._jobs: deque[_Job] = deque()
        self._pool: Executor | None = None

    def __enter__(self) -> "Batches":
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        if isinstance(error, BrokenProcessPool):
            cause = "a process that was indexing was killed; try again"
            raise Problem(f"{self._writer.folder}: {cause}") from error

    def add(self, part: Part) -> None:
        self._waiting.setdefault(part.key, []).append(part)
        self._waiting_characters += len(part.record.abstract)
        self._start_job_if_full()

    def remake(self, keys: Iterable[str]) -> None:
        """Make the papers of the families that hold these keys again, in one batch."""
        for key in keys:
            self._waiting.setdefault(key, [])
        self._start_job_if_full()

    def finish(self) -> None:
        """Commit all that was asked for so far."""
        if self._waiting and self._pool is None:  # One small batch is not worth a process.
            batch = self._take(set(self._waiting))
            segment = build_segment(self._writer.folder, batch.parts, self._paths)
            self._commit(segment, batch.replaced)
        while self._waiting:
            self._start_job()
        while self._jobs:
            self._commit_oldest_job()

    def _start_job_if_full(self) -> None:
        if len(self._waiting) >= BATCH_PAPERS or self._waiting_characters >= BATCH_CHARACTERS:
            self._start_job()

    def _start_job(self) -> None:
        while len(self._jobs) > WORKERS or len(self._ready_keys()) * 2 < len(self._waiting):
            self._commit_oldest_job()
        free_memory()
        if self._pool is None:
            self._pool = start_pool()
        batch = self._take(self._ready_keys())
        folder = self._writer.folder
        with interrupts_held():
            segment = self._pool.submit(build_segment, folder, batch.parts, self._paths)
        self._jobs.append(_Job(batch.keys, batch.replaced, segment))
        while self._jobs and self._jobs[0].segment.done():
            self._commit_oldest_job()

    def _ready_keys(self) -> set[str]:
        """A family that is being built must be committed before more can be merged into it."""
        ready = set(self._waiting)
        for job in self._jobs:
            ready -= job.keys
        return ready

    def _take(self, keys: set[str]) -> _Batch:
        """The waiting parts of these keys, with their indexed families less unconfirmed parts."""
        parts = [part for key in keys for part in self._waiting.pop(key)]
        self._waiting_characters = 0

        snapshot = self._writer.snapshot
        holders = snapshot.docs_listing("keys", np.fromiter(map(id_as_number, keys), np.uint64))
        families = snapshot.column("family")[holders]
        replaced: list[int] = snapshot.docs_with_hashes("family", families).tolist()
        for doc in replaced:
            for part in stored_parts(snapshot.stored(doc)):
                keys.add(part.key)
                # Should its file turn out to hold a dropped part further on, it counts as new.
                is_dropped = self._unconfirmed.remove(part)
                if not is_dropped:
                    parts.append(part)
        return _Batch(parts, keys, replaced)

    def _commit_oldest_job(self) -> None:
        job = self._jobs.popleft()
        self._commit(job.segment.result(), job.replaced)

    def _commit(self, segment: ArraySegment | None, replaced: list[int]) -> None:
        added = [segment] if segment else []
        self._writer.commit(added, replaced)
