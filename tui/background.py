"""All that the reader does off its UI thread.

a screen --request--> a worker --answer--> the screen
the library's watcher --news--> the app --> the reader's screen
"""

import gc
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from index.library import Library
from index.model import Progress
from tui.worker import Callback, Worker, way_back

if TYPE_CHECKING:
    from index.library import Watcher

T = TypeVar("T")

OBJECTS_BETWEEN_COLLECTIONS = 20_000  # At Python's 700, every key collects several times.


class Background:
    def __init__(self, library: Library, on_error: Callable[[Exception], None]) -> None:
        self._library = library
        self._on_error = on_error
        self._is_opening = False
        self.watcher: Watcher | None = None  # once the library is open
        # An overview can take seconds, and must hold up neither typing nor triage.
        self.searches = Worker(on_error)
        self.rankings = Worker(on_error)
        self.overviews = Worker(on_error)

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

        def deliver(answer: T) -> None:
            try:
                then(answer)
            except Exception as error:
                self._on_error(error)

        def serve() -> None:
            try:
                call_on_loop(partial(deliver, work()))
            except Exception as error:
                call_on_loop(partial(self._on_error, error))

        threading.Thread(target=serve).start()

    def stop(self) -> None:
        for worker in (self.searches, self.rankings, self.overviews):
            worker.close()
        if self.watcher:
            self.watcher.stop()
