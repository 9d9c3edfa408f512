"""Saves on a thread of its own. A change costs several disk syncs, each of which can be slow."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor


class BackgroundSaver:
    """For one value that keeps changing: a save that has not begun gives way to a later one."""

    def __init__(self) -> None:
        self._thread: ThreadPoolExecutor | None = None
        self._latest: Future[None] | None = None

    def submit(self, save: Callable[[], None]) -> "Future[None]":
        from concurrent.futures import ThreadPoolExecutor  # The commands start sooner without.

        if self._thread is None:
            self._thread = ThreadPoolExecutor(max_workers=1)
        if self._latest:
            self._latest.cancel()
        self._latest = self._thread.submit(save)
        return self._latest

    def finish(self) -> BaseException | None:
        """Wait for the latest save. Returns why it failed, if it did."""
        if self._thread is None or self._latest is None:
            return None
        self._thread.shutdown()
        self._thread = None
        return self._latest.exception()
