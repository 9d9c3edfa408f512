"""Builds and commits batches of papers, on other cores once there is more than one batch."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from index.errors import Problem
from index.indexing.documents import Family, Part, build_segment, stored_parts
from index.store.codec import ArraySegment
from index.store.writer import Writer

BATCH_PAPERS = 4000
BATCH_CHARACTERS = 6_000_000
MOST_WORKERS = 2  # Each takes about 150 MB.


class _Job(NamedTuple):
    keys: set[str]
    replaced: list[int]
    segment: "Future[ArraySegment | None]"


def _serve_parent() -> None:
    """A worker leaves ctrl+c to its parent, and never outlives the parent, even a killed one."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000)  # A batch is millions of small objects and next to no cycles.

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits this, so that ctrl+c cannot make it print a traceback while it is still starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Batches:
    def __init__(
        self, writer: Writer, paths: Mapping[int, str], still_holds: Callable[[Part], bool]
    ) -> None:
        """`still_holds` says whether a part that is already indexed stays when its paper is made again."""
        self._writer, self._paths, self._still_holds = writer, paths, still_holds
        self._waiting: dict[str, list[Part]] = {}
        self._characters = 0
        self._jobs: deque[_Job] = deque()
        self._workers = min(MOST_WORKERS, os.cpu_count() or 1)
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> "Batches":
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        if isinstance(error, BrokenProcessPool):
            raise Problem(
                f"{self._writer.folder}: a process that was indexing was killed; try again"
            ) from error

    def remake(self, key: str, *parts: Part) -> None:
        """Make the papers with this id again, with any new parts."""
        self._waiting.setdefault(key, []).extend(parts)
        self._characters += sum(len(part.record.abstract) for part in parts)
        if len(self._waiting) >= BATCH_PAPERS or self._characters >= BATCH_CHARACTERS:
            self._start()

    def finish(self) -> None:
        while self._waiting or self._jobs:
            if self._pool and self._waiting:
                self._start()
            elif self._waiting:
                families, replaced = self._take(set(self._waiting))
                self._commit(build_segment(self._writer.folder, families, self._paths), replaced)
            else:
                self._land()

    def _start(self) -> None:
        # A paper that is being built must land before more can be merged into it.
        while True:
            ready = set(self._waiting).difference(*(job.keys for job in self._jobs))
            if len(self._jobs) <= self._workers and len(ready) * 2 >= len(self._waiting):
                break
            self._land()
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                self._workers, multiprocessing.get_context("spawn"), _serve_parent
            )
        families, replaced = self._take(ready)
        with _interrupts_held():
            segment = self._pool.submit(build_segment, self._writer.folder, families, self._paths)
        self._jobs.append(_Job(ready, replaced, segment))
        while self._jobs and self._jobs[0].segment.done():
            self._land()

    def _take(self, keys: set[str]) -> tuple[list[Family], list[int]]:
        families = {key: self._waiting.pop(key) for key in list(self._waiting) if key in keys}
        self._characters = 0
        snapshot = self._writer.snapshot
        replaced = snapshot.holding("key", np.array([int(key, 16) for key in families], np.uint64))
        by_number = {int(key, 16): parts for key, parts in families.items()}
        for doc, key in zip(
            replaced.tolist(), snapshot.column("key")[replaced].tolist(), strict=True
        ):
            by_number[key] += filter(self._still_holds, stored_parts(snapshot.stored(doc)))
        return list(families.items()), replaced.tolist()

    def _land(self) -> None:
        job = self._jobs.popleft()
        self._commit(job.segment.result(), job.replaced)

    def _commit(self, segment: ArraySegment | None, replaced: list[int]) -> None:
        self._writer.commit([segment] if segment else [], replaced)
