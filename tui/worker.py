"""A thread for slow work, on which the latest request wins: an earlier one is dropped, or its answer is."""

import asyncio
import contextvars
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class _Job(NamedTuple):
    work: Callable[[], Any]
    then: Callable[[Any], None]
    context: contextvars.Context
    loop: asyncio.AbstractEventLoop


class Worker:
    """A daemon thread, so that quitting never waits for it."""

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self._on_error = on_error
        self._latest: _Job | None = None
        self._wake = threading.Event()
        self._idle = asyncio.Event()
        self._idle.set()
        self._closed = False
        self._thread: threading.Thread | None = None

    def submit(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """`then` runs on the caller's event loop."""
        if self._closed:
            return
        self._latest = _Job(work, then, contextvars.copy_context(), asyncio.get_running_loop())
        self._idle.clear()
        self._wake.set()
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, daemon=True)
            self._thread.start()

    @property
    def is_idle(self) -> bool:
        return self._idle.is_set()

    async def settled(self) -> None:
        while not self.is_idle:
            await self._idle.wait()

    def close(self) -> None:
        self._closed, self._latest = True, None
        self._wake.set()
        self._idle.set()

    def _serve(self) -> None:
        done = None
        while self._wake.wait() and not self._closed:
            self._wake.clear()
            if (job := self._latest) is None or job is done:
                continue
            done = job
            try:
                then, answer = job.then, job.work()
            except Exception as error:
                then, answer = self._on_error, error
            with suppress(RuntimeError):  # The loop has closed.
                job.loop.call_soon_threadsafe(self._deliver, job, then, answer, context=job.context)

    def _deliver(self, job: _Job, then: Callable[[Any], None], answer: Any) -> None:
        if job is self._latest:
            self._idle.set()
            try:
                then(answer)
            except Exception as error:
                self._on_error(error)
