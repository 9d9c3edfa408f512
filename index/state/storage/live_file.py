"""`marks.db` itself: whether it exists yet, how it is opened, and whose turn it is to write."""

import sqlite3
import threading
from collections.abc import Hashable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from index.disk.lock import locked, require_locks
from index.state.storage import backups, files
from index.state.storage.failures import MarksDamaged

WAIT_SECONDS = 15.0


class LiveFile:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "marks.db"
        self._lock_file = folder / "marks.lock"
        self._next_in_line = threading.Lock()

    def is_unused(self) -> bool:
        """Whether nothing was ever saved. A file that is missing beside its backups is lost."""
        # In this order because a first write makes the file and then its backup.
        return not backups.best_first(self.folder) and not self.exists()

    def exists(self) -> bool:
        """Raises where that cannot be told, as in a folder that may not be entered."""
        try:
            self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return False
        return True

    def fingerprint(self) -> Hashable:
        """Differs once the file is written, replaced or lost, which an open connection may miss."""
        return files.fingerprint(self.path) or tuple(backups.best_first(self.folder))

    def create(self) -> None:
        with closing(files.empty()) as nothing:
            files.write_copy(nothing, self.path)

    def open(self) -> sqlite3.Connection:
        if not self.exists():
            raise MarksDamaged
        require_locks(self._lock_file)
        return files.open_current(self.path)

    @contextmanager
    def writers_lock(self) -> Iterator[None]:
        """One thread of one process at a time changes the file and its backups."""
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        require_locks(self._lock_file)
        with ExitStack() as held:
            # A thread that saves back to back would otherwise take the lock again at once.
            with self._next_in_line:
                held.enter_context(locked(self._lock_file, wait_seconds=WAIT_SECONDS))
            yield
