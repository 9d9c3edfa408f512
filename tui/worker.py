"""A thread for slow work, on which the latest request wins.

An earlier request is dropped if it has not begun, and otherwise its answer is. Textual's exclusive
workers will not do: they are not cancelled, so the stalest answer can land last.
"""

import asyncio
import contextvars
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

Callback = Callable[[], None]


def way_back() -> Callable[[Callback], None]:
    """Call this on the event loop. With the result, any thread can run a callback there."""
    loop = asyncio.get_running_loop()
    context = contextvars.copy_context()  # Textual finds the running app in it.

    def call_on_loop(callback: Callback) -> None:
        with suppress(RuntimeError):  # The loop has closed, so the reader is ending.
            loop.call_soon_threadsafe(callback, context=context)

    return call_on_loop


class _Submitted(NamedTuple):
    work: Callable[[], Any]
    then: Callable[[Any], None]
    call_on_loop: Callable[[Callback], None]


class Worker:
    """A daemon thread, so that quitting never waits for it."""

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self._on_error = on_error
        self._latest: _Submitted | None = None
        self._wake = threading.Event()
        self._idle = asyncio.Event()
        self._idle.set()
        self._is_closed = False
        self._thread: threading.Thread | None = None

    def submit(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """`then` runs on the caller's event loop."""
        if self._is_closed:
            return
        self._latest = _Submitted(work, then, way_back())
        self._idle.clear()
        self._wake.set()
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, daemon=True)
            self._thread.start()

    @property
    def is_idle(self) -> bool:
        return self._idle.is_set()

    async def settled(self) -> None:
        """Until the latest answer has landed, and any that it asked for in turn."""
        while not self.is_idle:
            await self._idle.wait()

    def close(self) -> None:
        """Also releases whoever waits for an answer."""
        self._is_closed = True
        self._latest = None
        self._wake.set()
        self._idle.set()

    def _serve(self) -> None:
        served = None
        while not self._is_closed:
            self._wake.wait()
            self._wake.clear()
            request = self._latest
            if request is None or request is served:
                continue
            served = request
            try:
                outcome = partial(request.then, request.work())
            except Exception as error:
                outcome = partial(self._on_error, error)
            request.call_on_loop(partial(self._deliver, request, outcome))

    def _deliver(self, request: _Submitted, outcome: Callback) -> None:
        if request is not self._latest:
            return
        self._idle.set()
        try:
            outcome()
        except Exception as error:
            self._on_error(error)
