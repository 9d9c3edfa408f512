"""Fetches a conference or an address into a folder. The earlier copy is replaced only by a whole one with papers in it.

`progress(done, total)` starts again from 0 for each file, and may raise to cancel.
"""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from index.errors import Problem, cause
from index.fetch.download import OnBytes, Unavailable, download
from index.fetch.mirrors import in_effect
from index.fetch.names import name_for, slug_of
from index.fetch.site import download_site_list, events_address
from index.model import Mirrors, Options
from index.sources.read import read
from index.sources.report import Report
from index.text.safe import safe_line

FIRST_SITE_YEAR = 2020
ABANDONED_SECONDS = 24 * 3600

_STAGING = ".fetching-"
_RECORDS_BETWEEN_CANCEL_CHECKS = 200
# How a report says that a file broke off. From disk the part before is worth having; here it would replace the whole.
_BROKEN_OFF = ("the rest of the file", "cut off")

Getter = Callable[[Path, OnBytes], None]


class _Cancelled(Exception):
    """Carries what `progress` raised past the handlers for a bad address or a full disk."""


def fetch_conference(
    venue: str, year: int, folder: Path, mirrors: Mirrors, progress: OnBytes
) -> Path:
    slug = slug_of(venue)
    if not 1900 < year < 2100:
        raise Problem(f"{year} is not a year, such as 2026")
    target = folder / f"{slug}{year}.json"
    problems: list[Problem] = []
    with _staging(folder) as staging:
        titles_only: tuple[str, Path] | None = None
        for url, get in _lists(slug, year, in_effect(mirrors)):
            staged = Path(tempfile.mkdtemp(dir=staging)) / target.name
            try:
                report = _get_checked(url, get, staged, progress)
            except Unavailable as problem:
                problems.append(problem)
                continue
            if not report.format.startswith(
                "json"
            ):  # A plain-text notice would pass for a venue list.
                problems.append(Unavailable(url, "not a list of papers"))
            elif report.with_abstract:
                return _install(staged, target)
            else:
                titles_only = titles_only or (url, staged)
        if titles_only:
            if not _holds_abstracts(target):
                return _install(titles_only[1], target)
            problems.insert(
                0, Unavailable(titles_only[0], "has no abstracts, so the earlier copy is kept")
            )
    raise Problem("; ".join(map(str, problems)))


def fetch_url(url: str, folder: Path, progress: OnBytes) -> Path:
    url = url.strip()
    name = name_for(url)
    with _staging(folder) as staging:
        _get_checked(url, partial(download, url), staging / name, progress)
        return _install(staging / name, folder / name)


def _lists(slug: str, year: int, mirrors: Mirrors) -> list[tuple[str, Getter]]:
    """The better list first."""
    theirs = "nips" if slug == "neurips" else slug
    url = f"{mirrors.papercopilot}/{theirs}/{theirs}{year}.json"
    lists: list[tuple[str, Getter]] = [(url, partial(download, url))]
    if base := {"icml": mirrors.icml, "iclr": mirrors.iclr, "neurips": mirrors.neurips}.get(slug):
        # A conference's own list is the authority, and Paper Copilot keeps its largest files in Git LFS.
        url = events_address(base, slug, year)
        lists.insert(
            0 if year >= FIRST_SITE_YEAR else 1, (url, partial(download_site_list, base, url))
        )
    return lists


def _get_checked(url: str, get: Getter, staged: Path, progress: OnBytes) -> Report:
    latest: tuple[int, int | None] = (0, None)

    def remember(done: int, total: int | None) -> None:
        nonlocal latest
        latest = (done, total)
        try:
            progress(done, total)
        except Exception as signal:
            raise _Cancelled(signal) from None

    get(staged, remember)
    report, papers = Report(), 0
    for papers in _count_papers(url, staged, report):
        if not papers % _RECORDS_BETWEEN_CANCEL_CHECKS:
            remember(*latest)
    for skip in report.skipped:
        if any(words in f"{skip.where}: {skip.reason}" for words in _BROKEN_OFF):
            raise Unavailable(url, f"not a whole file: {skip.reason}")
    if not papers:
        raise Unavailable(url, "no accepted papers in it")
    return report


def _count_papers(url: str, staged: Path, report: Report) -> Iterator[int]:
    try:
        for number, _ in enumerate(read(staged, Options(), report), 1):
            yield number
    except Problem as problem:
        raise Unavailable(url, str(problem).removeprefix(safe_line(f"{staged}:"))) from None


def _holds_abstracts(path: Path) -> bool:
    try:
        return any(record.abstract for record in read(path, Options(), Report()))
    except Problem:
        return False


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """A folder on the same disk, where a download can have its final name and be read under it."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for left in folder.glob(f"{_STAGING}*"):  # By a fetch that was killed.
            with suppress(OSError):
                if time.time() - left.stat().st_mtime > ABANDONED_SECONDS:
                    shutil.rmtree(left)
        with tempfile.TemporaryDirectory(prefix=_STAGING, dir=folder) as staging:
            yield Path(staging)
    except _Cancelled as cancelled:
        raise cancelled.args[0] from None
    except OSError as error:
        raise Problem(safe_line(f"{folder}: cannot save the download: {cause(error)}")) from error


def _install(staged: Path, target: Path) -> Path:
    with staged.open("r+b") as file:
        os.fsync(file.fileno())
    return staged.replace(target)
