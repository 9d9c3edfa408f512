"""All that the reader does off its UI thread.

a screen --request--> a worker --answer--> the screen
the library's watcher --news--> the app --> the reader's screen
"""

import asyncio
import contextvars
import gc
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, TypeVar

from index.library import Library
from index.model import Progress

if TYPE_CHECKING:
    from index.library import Watcher

T = TypeVar("T")

Callback = Callable[[], None]
OnError = Callable[[Exception], None]

OBJECTS_BETWEEN_COLLECTIONS = 20_000  # At Python's 700, every key collects several times.


def way_back() -> Callable[[Callback], None]:
    """Call this on the event loop. With the result, any thread can run a callback there."""
    loop = asyncio.get_running_loop()
    context = contextvars.copy_context()  # Textual finds the running app in it.

    def call_on_loop(callback: Callback) -> None:
        with suppress(RuntimeError):  # The loop has closed, so the reader is ending.
            loop.call_soon_threadsafe(callback, context=context)

    return call_on_loop


def _attempt(work: Callable[[], T], then: Callable[[T], None], on_error: OnError) -> Callback:
    """Does the work. What it returns is for the event loop, to hand on the answer or the error."""
    try:
        answer = work()
    except Exception as error:
        return partial(on_error, error)

    def hand_on() -> None:
        try:
            then(answer)
        except Exception as error:
            on_error(error)

    return hand_on


class Worker:
    """A thread on which the latest request wins. It is a daemon, so quitting never waits for it.

    An earlier request is dropped if it has not begun, and otherwise its answer is. Textual's
    exclusive workers will not do: they are not cancelled, so the stalest answer can land last.
    """

    def __init__(self, on_error: OnError) -> None:
        self._on_error = on_error
        self._requests: SimpleQueue[Callback | None] = SimpleQueue()  # None ends the thread.
        self._latest: Callback | None = None
        self._idle = asyncio.Event()
        self._idle.set()
        self._is_closed = False
        threading.Thread(target=self._serve, daemon=True).start()

    def submit(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """`then` runs on the caller's event loop."""
        if self._is_closed:
            return
        call_on_loop = way_back()

        def request() -> None:
            call_on_loop(partial(self._land, request, _attempt(work, then, self._on_error)))

        self._latest = request
        self._idle.clear()
        self._requests.put(request)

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
        self._requests.put(None)
        self._idle.set()

    def _serve(self) -> None:
        while request := self._requests.get():
            if request is self._latest:
                request()

    def _land(self, request: Callback, hand_on: Callback) -> None:
        if request is self._latest:
            self._idle.set()
            hand_on()


class Background:
    def __init__(self, library: Library, on_error: OnError) -> None:
        self._library = library
        self._on_error = on_error
        self._is_opening = False
        self.watcher: Watcher | None = None  # once the library is open
        # A map can take seconds, and must hold up neither typing nor triage.
        self.searches = Worker(on_error)
        self.rankings = Worker(on_error)
        self.maps = Worker(on_error)

    @property
    def is_open(self) -> bool:
        return self.watcher is not None

    @property
    def progress(self) -> Progress | None:
        """None unless an import is running."""
        return self.watcher.progress if self.watcher else None

    def open_library(self, on_open: Callback, on_news: Callback) -> None:
        """Only the first call counts. Keys that need results wait for it as for any search."""
        if self._is_opening:
            return
        self._is_opening = True
        call_on_loop = way_back()

        def open() -> "Watcher":
            watcher = self._library.watch(partial(call_on_loop, on_news))
            watcher.open()
            return watcher

        def opened(watcher: "Watcher") -> None:
            # The command turned collection off for the imports, which are over.
            gc.freeze()
            gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
            gc.enable()
            self.watcher = watcher
            on_open()
            on_news()

        self.searches.submit(open, opened)

    def run(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """On a thread of its own: a copy or an export must be neither dropped nor waited for."""
        call_on_loop = way_back()

        def serve() -> None:
            call_on_loop(_attempt(work, then, self._on_error))

        threading.Thread(target=serve).start()

    def stop(self) -> None:
        for worker in (self.searches, self.rankings, self.maps):
            worker.close()
        if self.watcher:
            self.watcher.stop()
