"""Makes writers take turns. The system drops a lock with its process, so a crash leaves none."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from index.disk.whole_file import PRIVATE

FOR_EVER = -1
RETRY_SECONDS = 0.003  # Short, or a busy writer starves the others.
PATIENT_RETRY_SECONDS = 0.05  # With no limit, the wait may be for a whole import.

NO_LOCKS = "its file system has no file locks; set PAPERPANE_HOME to a folder on one that has"
_NO_LOCKS_ERRORS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)


class NoLocks(OSError):
    """Its reason is `NO_LOCKS`."""


@contextmanager
def locked(
    path: Path, *, wait_seconds: float = FOR_EVER, on_wait: Callable[[], None] = lambda: None
) -> Iterator[None]:
    """Holds the lock file against other threads and processes.

    Raises an `OSError` whose reason is fit for the user: `TimeoutError` when the wait is over.
    """
    from filelock import FileLock, Timeout  # Slow to import, and most starts write nothing.

    retry = PATIENT_RETRY_SECONDS if wait_seconds == FOR_EVER else RETRY_SECONDS
    # A soft lock would outlive a crash, and SQLite needs real locks in any case.
    lock = FileLock(path, mode=PRIVATE, poll_interval=retry, fallback_to_soft=False)
    try:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            on_wait()
            lock.acquire(wait_seconds)
    except Timeout as error:
        raise TimeoutError(errno.ETIMEDOUT, "another program has it locked") from error
    except OSError as error:
        if error.errno in _NO_LOCKS_ERRORS:
            raise NoLocks(error.errno, NO_LOCKS) from error
        raise
    try:
        yield
    finally:
        lock.release()


def require_locks(path: Path) -> None:
    """Raises `NoLocks` unless SQLite's kind of lock works on this lock file. Never waits.

    SQLite itself reports missing locks as a busy database or a failing disk. Do not pass a
    database: closing the file here would drop the locks that this process holds on it.
    """
    if sys.platform == "win32":
        return
    import fcntl

    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_CREAT, PRIVATE)
        with os.fdopen(descriptor, "rb") as file:
            fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        if error.errno in _NO_LOCKS_ERRORS:
            raise NoLocks(error.errno, NO_LOCKS) from error
