"""The reader's hold on the library: opens it off the UI thread, keeps it current, and tells the screen what changed.

screen --ask(request)--> search thread --View--> screen
importer process --commits--> index on disk --poll--> ask again
"""

import asyncio
import contextvars
import gc
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from index.errors import IndexDamaged, Problem
from index.home import Home
from index.model import Progress
from tui.worker import Worker

if TYPE_CHECKING:
    from index.browse import Browser, View
    from index.library import Library
    from index.marks.store import MarkStore
    from index.model import Request
    from tui.importer import Importer

MOST_REBUILDS = 3


class Listener(Protocol):
    def library_opened(self) -> None: ...
    def library_changed(self) -> None: ...
    def status_changed(self, message: str = "") -> None: ...
    def failed(self, error: Exception) -> None: ...


class Session:
    library: "Library"
    browser: "Browser"
    listener: Listener

    def __init__(self, home: Home, only: Sequence[Path], marks: "MarkStore") -> None:
        self.home, self.only, self.marks = home, only, marks
        self.searches = Worker(self.handle)
        # An overview can take seconds, and must hold up neither typing nor triage.
        self.rankings = Worker(self.handle)
        self.overviews = Worker(self.handle)
        self.is_open = False
        self.is_sample = False
        self.progress: Progress | None = None
        self._warnings: list[str] = []
        self._troubles: list[str] = []  # of this run, as against those that the library remembers
        self._importer: Importer | None = None
        self._rebuilds = 0
        self._seen: tuple[Any, ...] = ()

    @property
    def warnings(self) -> list[str]:
        return [*self.marks.warnings, *self._troubles, *self._warnings]

    def open(self, listener: Listener) -> None:
        """Only the first call counts."""
        if hasattr(self, "listener"):
            return
        self.listener = listener

        def load() -> bool:
            from index.browse import (
                Browser,  # NumPy and Whoosh: the first frame does not wait for them.
            )
            from index.library import Library

            self.library = Library(self.home, self.only, marks=self.marks)
            self.browser = Browser(self.library)
            with suppress(IndexDamaged):  # The importer meets the same damage, and mends it.
                self.library.refresh()
                self._take_stock()
                return self.library.is_current()
            return False

        def loaded(is_current: bool) -> None:
            gc.freeze()
            gc.enable()
            self.is_open = True
            if not is_current:
                self.start_import()
            listener.library_opened()

        self.searches.submit(load, loaded)

    def _take_stock(self) -> None:
        self._warnings, self.is_sample = self.library.warnings(), self.library.is_sample

    def stop_work(self) -> None:
        """Releases whatever waits for an answer, now or later."""
        for worker in (self.searches, self.rankings, self.overviews):
            worker.close()

    def close(self) -> None:
        self.stop_work()
        if self._importer:
            self._importer.stop()
        self.marks.close()

    def ask(self, request: "Request", then: Callable[["View"], None]) -> None:
        self._seen = self._state()
        self.searches.submit(lambda: self.browser.view(request), then)

    def _state(self) -> tuple[Any, ...]:
        return self.library.searcher, self.marks.all(), self.marks.saved_searches()

    def poll(self) -> None:
        """Notice what other processes did: marks, and commits to the index."""
        if not self.is_open:
            return
        try:
            if self.library.refresh():
                self._take_stock()
                if not (self._importer or self.library.sources() or self.library.is_current()):
                    self.start_import()  # Somebody has cleared the cache.
        except (IndexDamaged, Problem) as error:
            self.handle(error)
        if self._state() != self._seen:
            self.listener.library_changed()

    def handle(self, error: Exception) -> None:
        if isinstance(error, IndexDamaged) and self._rebuilds < MOST_REBUILDS:
            if self._importer is None:
                self._rebuilds += 1
                self.start_import(rebuild=True)
                self.listener.status_changed(
                    f"The index is damaged ({error}); rebuilding it from the sources"
                )
        elif isinstance(error, Problem) and self.is_open:
            self.listener.status_changed(str(error))
        else:
            self.listener.failed(error)

    def start_import(self, *, rebuild: bool = False, fetch: str | None = None) -> None:
        from tui.importer import Importer

        if self._importer:
            raise Problem("An import is running; try again when it has finished")
        if moved := self.library.prepare_to_write():
            self._troubles.append(moved)
        loop, context = asyncio.get_running_loop(), contextvars.copy_context()

        def on_loop(callback: Callable[[Any], None]) -> Callable[[Any], None]:
            def call(value: Any) -> None:
                with suppress(RuntimeError):  # The loop has closed.
                    loop.call_soon_threadsafe(callback, value, context=context)

            return call

        def report(progress: Progress) -> None:
            self.progress = progress
            self.listener.status_changed()

        def done(problem: str | None) -> None:
            self._importer = self.progress = None
            if problem and not fetch:
                self._troubles.append(problem)
            self._seen = ()
            self.poll()
            self.listener.status_changed(problem or (f"Fetched {fetch}" if fetch else ""))

        job = {
            "home": self.home,
            "only": self.only,
            "folder": self.library.folder,
            "rebuild": rebuild,
            "fetch": fetch,
        }
        self.progress = Progress(f"Downloading {fetch}" if fetch else "Indexing", 0)
        self._importer = Importer(job, on_loop(report), on_loop(done))
