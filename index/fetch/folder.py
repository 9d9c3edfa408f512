"""The folder of fetched lists: its ledger, and the staging by which only whole files get there."""

import json
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from statistics import mode
from typing import Any, NamedTuple

from index.disk.json_file import JsonFile
from index.disk.whole_file import writing_whole
from index.errors import Problem, cause
from index.fetch.download import OnBytes, Unavailable
from index.home import make_private
from index.model import FIELDS, Options, Record, is_known
from index.sources.read import UnreadableFile, read
from index.sources.report import Report
from index.text.safe import safe_line

ABANDONED_SECONDS = 24 * 3600

_STAGING_PREFIX = ".fetching-"
_PAPERS_BETWEEN_CANCEL_CHECKS = 200


@dataclass
class Outcome:
    """What one step of a fetch has left in the folder."""

    sources: list[Path] = field(default_factory=list)  # for the library to hold
    changed: list[Path] = field(default_factory=list)  # files
    papers: int = 0  # in those; from arXiv, only the new ones
    is_arxiv: bool = False
    remarks: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    is_unpublished: bool = False  # No host has it, and none failed.


class Ledger(NamedTuple):
    """What has been fetched, as far as the copies' names do not say it: `fetched.json`."""

    addresses: dict[str, str]  # by the name of its copy, each address that was given by itself
    conditions: dict[str, dict[str, str]]  # by address, the headers that ask whether it has changed
    arxiv_days: dict[str, date]  # by category, the day up to which nothing is missing


def read_ledger(folder: Path) -> Ledger:
    return _ledger_file(folder).read() or Ledger({}, {}, {})


@contextmanager
def editing_ledger(folder: Path) -> Iterator[Ledger]:
    file = _ledger_file(folder)
    with file.locked():
        ledger = read_ledger(folder)
        yield ledger
        days = {category: day.isoformat() for category, day in ledger.arxiv_days.items()}
        file.write(ledger._asdict() | {"arxiv_days": days})


def _ledger_file(folder: Path) -> JsonFile[Ledger]:
    return JsonFile(folder.with_suffix(".json"), 1, _ledger_in, cure="delete it")


def _ledger_in(content: Any) -> Ledger:
    days = dict(content["arxiv_days"]).items()
    return Ledger(
        addresses={name: str(url) for name, url in dict(content["addresses"]).items()},
        conditions={url: dict(headers) for url, headers in dict(content["conditions"]).items()},
        arxiv_days={category: date.fromisoformat(day) for category, day in days},
    )


@contextmanager
def staging_folder(folder: Path) -> Iterator[Path]:
    """One inside `folder`, so that a rename can put a download in place."""
    try:
        make_private(folder)
        for other in folder.glob(f"{_STAGING_PREFIX}*"):
            with suppress(OSError):  # An old one is a killed fetch's. A recent one may be in use.
                if time.time() - other.stat().st_mtime > ABANDONED_SECONDS:
                    shutil.rmtree(other)
        with tempfile.TemporaryDirectory(prefix=_STAGING_PREFIX, dir=folder) as staging:
            yield Path(staging)
    except (BrokenPipeError, InterruptedError):  # They come of `progress`, not of the disk.
        raise
    except OSError as error:
        raise Problem(safe_line(f"{folder}: cannot save the download: {cause(error)}")) from error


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


def records_in(path: Path) -> list[Record]:
    """Rejected ones too. Empty where the file is missing or cannot be read."""
    try:
        return list(read(path, Options(everything=True), Report()))
    except UnreadableFile:
        return []


def write_records(path: Path, records: Iterable[Record], *, append: bool = False) -> None:
    """As JSON Lines, which are read as any other source is. Whole or not at all."""
    with writing_whole(path) as draft:
        if append and path.exists():
            shutil.copyfile(path, draft)
        with draft.open("a", encoding="ascii") as file:
            for record in records:
                values = {name: getattr(record, name) for name in ("title", "abstract", *FIELDS)}
                known = {name: value for name, value in values.items() if is_known(value)}
                file.write(json.dumps(known) + "\n")
