"""Builds and commits batches of papers, on other cores once there is more than one batch."""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import NamedTuple

import numpy as np

from index.errors import Problem
from index.indexing.contents.schema import PART, part_prefix
from index.indexing.documents import build_segment
from index.indexing.parts import Part, stored_parts
from index.model.ids import id_as_number, id_from_number
from index.store.codec import ArraySegment
from index.store.writer import Writer

BATCH_PAPERS = 2000
BATCH_CHARACTERS = 3_000_000
WORKERS = min(2, os.cpu_count() or 1)  # Each takes about 170 MB.


class _Job(NamedTuple):
    """A batch of whole families, which a worker is building."""

    keys: set[str]  # of its parts, and of those that were dropped
    replaced: list[int]  # the documents that these families have in the index so far
    segments: "Future[list[ArraySegment]]"


class Batches:
    """The indexed parts of a file that has changed are unconfirmed until they are read again.

    Every part's fingerprint is a term in the index, so that takes no comparing of texts.
    """

    def __init__(self, writer: Writer, paths: Mapping[int, str]) -> None:
        self._writer = writer
        self._paths = paths
        self._unconfirmed: dict[str, int] = {}  # by a part's term: its family's key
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

    def unconfirm(self, source: int) -> None:
        """All that the index holds of a file."""
        snapshot = self._writer.snapshot
        for terms, docs, term_numbers in snapshot.postings_by_term(PART, part_prefix(source)):
            live = snapshot.live[docs]
            keys = snapshot.column("family")[docs[live]]
            for term_number, key in zip(term_numbers[live].tolist(), keys.tolist(), strict=True):
                self._unconfirmed[terms[term_number]] = key

    def drop_unconfirmed(self) -> None:
        for key in set(self._unconfirmed.values()):
            self.remake([id_from_number(key)])
        self.finish()

    def add(self, part: Part) -> None:
        """One that is indexed already is only confirmed."""
        if part.term in self._unconfirmed:
            del self._unconfirmed[part.term]
            return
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
            parts, _, replaced = self._take(set(self._waiting))
            self._writer.commit(build_segment(self._writer.folder, parts, self._paths), replaced)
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
        parts, keys, replaced = self._take(self._ready_keys())
        with _interrupts_held():
            segments = self._pool.submit(build_segment, self._writer.folder, parts, self._paths)
        self._jobs.append(_Job(keys, replaced, segments))
        while self._jobs and self._jobs[0].segments.done():
            self._commit_oldest_job()

    def _ready_keys(self) -> set[str]:
        """A family that is being built must be committed before more can be merged into it."""
        ready = set(self._waiting)
        for job in self._jobs:
            ready -= job.keys
        return ready

    def _take(self, keys: set[str]) -> tuple[list[Part], set[str], list[int]]:
        """A job's parts, keys and replaced documents: these keys' families, old parts and new."""
        parts = [part for key in keys for part in self._waiting.pop(key)]
        self._waiting_characters = 0

        snapshot = self._writer.snapshot
        holders = snapshot.docs_listing("keys", np.fromiter(map(id_as_number, keys), np.uint64))
        families = snapshot.column("family")[holders]
        replaced: list[int] = snapshot.docs_with_hashes("family", families).tolist()
        for doc in replaced:
            for part in stored_parts(snapshot.stored(doc)):
                keys.add(part.key)
                if part.term in self._unconfirmed:
                    # Should its file turn out to hold it further on, it counts as new.
                    del self._unconfirmed[part.term]
                else:
                    parts.append(part)
        return parts, keys, replaced

    def _commit_oldest_job(self) -> None:
        job = self._jobs.popleft()
        self._writer.commit(job.segments.result(), job.replaced)


def start_pool() -> Executor:
    return ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _prepare_worker)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started in here inherits this, so ctrl+c cannot give a traceback while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def free_memory() -> None:
    """Parsers' buffers and earlier commits' arrays are few objects, but large."""
    gc.collect()
    with suppress(AttributeError, TypeError):  # Only glibc has it, and it keeps what was freed.
        ctypes.CDLL(None).malloc_trim(0)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles ctrl+c.
    gc.set_threshold(100_000)  # A batch is millions of small objects and next to no cycles.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Even with a parent that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
