"""The processes that build segments on the other cores."""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress

WORKERS = min(2, os.cpu_count() or 1)  # Each takes about 170 MB.


def start_pool() -> Executor:
    return ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _prepare_worker)


@contextmanager
def interrupts_held() -> Iterator[None]:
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
