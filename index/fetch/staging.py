"""Downloads a list beside its final place and reads it there, before it may replace anything."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from index.errors import Problem, cause
from index.fetch.download import OnBytes
from index.fetch.failures import Unavailable
from index.fetch.hosts import RemoteList
from index.home import make_private
from index.model import Options
from index.sources.read import UnreadableFile, read
from index.sources.report import Report
from index.text.safe import safe_line

ABANDONED_SECONDS = 24 * 3600

_PREFIX = ".fetching-"
_PAPERS_BETWEEN_CANCEL_CHECKS = 200


@dataclass(frozen=True, slots=True)
class StagedList:
    """A whole download that holds papers."""

    url: str
    path: Path
    report: Report


class _Cancelled(Exception):
    """Carries what `progress` raised past the handlers for a bad address or a full disk."""

    def __init__(self, raised: Exception) -> None:
        self.raised = raised


class _ProgressRelay:
    """Passes progress on, and can repeat it so that the user may cancel while a file is read."""

    def __init__(self, progress: OnBytes) -> None:
        self._progress = progress
        self._done = 0
        self._total: int | None = None

    def update(self, done: int, total: int | None) -> None:
        self._done = done
        self._total = total
        self.repeat()

    def repeat(self) -> None:
        try:
            self._progress(self._done, self._total)
        except Exception as raised:
            raise _Cancelled(raised) from None


@contextmanager
def staging_folder(folder: Path) -> Iterator[Path]:
    """A folder for `stage` inside `folder`, so that a rename can put a download in place."""
    try:
        make_private(folder)
        _clear_abandoned(folder)
        with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=folder) as staging:
            yield Path(staging)
    except _Cancelled as cancelled:
        raise cancelled.raised from None
    except OSError as error:
        message = f"{folder}: cannot save the download: {cause(error)}"
        raise Problem(safe_line(message)) from error


def stage(remote: RemoteList, staging: Path, name: str, progress: OnBytes) -> StagedList:
    """The file is read under its final `name`, which may give its venue and year."""
    own_folder = tempfile.mkdtemp(dir=staging)
    path = Path(own_folder, name)
    relay = _ProgressRelay(progress)
    remote.save(path, relay.update)
    report = _read_whole(remote.url, path, relay)
    return StagedList(remote.url, path, report)


def _clear_abandoned(folder: Path) -> None:
    """Removes what a killed fetch left. A recent folder may belong to one that is running."""
    for staging in folder.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            age = time.time() - staging.stat().st_mtime
            if age > ABANDONED_SECONDS:
                shutil.rmtree(staging)


def _read_whole(url: str, path: Path, relay: _ProgressRelay) -> Report:
    report = Report()
    papers = 0
    try:
        for papers, _record in enumerate(read(path, Options(), report), start=1):
            if papers % _PAPERS_BETWEEN_CANCEL_CHECKS == 0:
                relay.repeat()
    except UnreadableFile as error:
        # The user knows the file by its address, and never sees the staged path.
        raise Unavailable(url, error.reason) from None
    if report.early_end:  # Such a file must not replace a whole one.
        raise Unavailable(url, f"not a whole file: {report.early_end}")
    if not papers:
        raise Unavailable(url, "no accepted papers in it")
    return report
