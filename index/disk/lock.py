"""Makes writers take turns. The system drops a lock with its process, so a crash leaves none."""

import errno
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

FOR_EVER = -1
RETRY_SECONDS = 0.003  # Short, or a busy writer starves the others.

NO_LOCKS = "its file system has no file locks; set PAPERPANE_HOME to a folder on one that has"
_NO_LOCKS_ERRORS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)


@contextmanager
def locked(
    path: Path, *, wait_seconds: float = FOR_EVER, on_wait: Callable[[], None] = lambda: None
) -> Iterator[None]:
    """Holds the lock file against other threads and processes.

    Raises an `OSError` whose reason is fit for the user: `TimeoutError` when the wait is over.
    """
    from filelock import FileLock, Timeout  # Slow to import, and most starts write nothing.

    # A soft lock would outlive a crash, and SQLite needs real locks in any case.
    lock = FileLock(path, mode=0o600, poll_interval=RETRY_SECONDS, fallback_to_soft=False)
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
            raise OSError(error.errno, NO_LOCKS) from error
        raise
    try:
        yield
    finally:
        lock.release()
