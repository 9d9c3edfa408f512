"""Downloads a list beside its final place and reads it there, before it may replace anything."""

import gzip
import shutil
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import mode

from index.errors import Problem, cause
from index.fetch.download import OnBytes, Transfer
from index.fetch.failures import Unavailable
from index.fetch.hosts import RemoteList
from index.home import make_private
from index.model import Options, Record
from index.sources.read import UnreadableFile, read
from index.sources.report import Report
from index.sources.unpacked import GZIP_MAGIC
from index.text.safe import safe_line

ABANDONED_SECONDS = 24 * 3600

_COMPRESSION_LEVEL = 4
_PREFIX = ".fetching-"
_PAPERS_BETWEEN_CANCEL_CHECKS = 200


@dataclass(frozen=True, slots=True)
class StagedList:
    """A whole download that holds papers."""

    path: Path
    report: Report


class _Cancelled(Exception):
    """Carries what `progress` raised past the handlers for a bad address or a full disk."""

    def __init__(self, raised: Exception) -> None:
        self.raised = raised


def cancellable(progress: OnBytes) -> OnBytes:
    """For use inside `staging_folder`."""

    def relay(done: int, total: int | None) -> None:
        try:
            progress(done, total)
        except Exception as raised:
            raise _Cancelled(raised) from None

    return relay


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


def stage(remote: RemoteList, staging: Path, name: str, transfer: Transfer) -> StagedList:
    """The file is read under its final `name`, which may give its venue and year."""
    path = staging / name
    remote.save(path, transfer)
    report = Report()
    deque(whole_records(remote.url, path, transfer.progress, report), maxlen=0)
    if path.suffix == ".gz":
        _compress(path)
    return StagedList(path, report)


def _compress(path: Path) -> None:
    """The same list gives the same bytes, by which an unchanged one is known."""
    with path.open("rb") as plain:
        if plain.peek().startswith(GZIP_MAGIC):
            return
        packed = path.with_name("packed")
        with gzip.GzipFile(packed, "wb", _COMPRESSION_LEVEL, mtime=0) as file:
            shutil.copyfileobj(plain, file)
    packed.replace(path)


def _clear_abandoned(folder: Path) -> None:
    """Removes what a killed fetch left. A recent folder may belong to one that is running."""
    for staging in folder.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            age = time.time() - staging.stat().st_mtime
            if age > ABANDONED_SECONDS:
                shutil.rmtree(staging)


def whole_records(url: str, path: Path, progress: OnBytes, report: Report) -> Iterator[Record]:
    """Raises in the end if the download has no papers, or is only part of a file."""
    size = path.stat().st_size
    papers = 0
    try:
        for papers, record in enumerate(read(path, Options(), report), start=1):
            if papers % _PAPERS_BETWEEN_CANCEL_CHECKS == 0:
                progress(size, size)
            yield record
    except UnreadableFile as error:
        # The user knows the file by its address, and never sees the staged path.
        raise Unavailable(url, error.reason) from None
    if report.early_end:  # Such a file must not replace a whole one.
        raise Unavailable(url, f"not a whole file: {report.early_end}")
    if not papers:
        reason = mode(skip.reason for skip in report.skipped)
        raise Unavailable(url, f"no accepted papers in it, but papers that are {reason}")
