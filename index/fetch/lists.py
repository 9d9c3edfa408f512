"""Fetches a conference or an address into a folder.

The earlier copy is replaced only by a whole one with papers in it. `progress` starts again from 0
for each file, and may raise to cancel.
"""

from pathlib import Path

from index.disk.whole_file import put_in_place
from index.errors import Problem
from index.fetch.download import OnBytes
from index.fetch.failures import Unavailable
from index.fetch.hosts import RemoteList, conference_lists, single_file
from index.fetch.mirrors import in_effect
from index.fetch.names import name_for, slug_of
from index.fetch.staging import StagedList, stage, staging_folder
from index.model import Mirrors, Options
from index.sources.detect import SourceFormat
from index.sources.read import read
from index.sources.report import Report

_CONFERENCE_FORMATS = (SourceFormat.JSON, SourceFormat.JSON_LINES)


def fetch_conference(
    venue: str, year: int, folder: Path, mirrors: Mirrors, progress: OnBytes
) -> Path:
    slug = slug_of(venue)
    if not 1900 < year < 2100:
        raise Problem(f"{year} is not a year, such as 2026")
    remotes = conference_lists(slug, year, in_effect(mirrors))
    target = folder / f"{slug}{year}.json"
    with staging_folder(folder) as staging:
        best = _stage_best(remotes, staging, target, progress)
        put_in_place(best.path, target)
    return target


def fetch_url(url: str, folder: Path, progress: OnBytes) -> Path:
    url = url.strip()
    target = folder / name_for(url)
    with staging_folder(folder) as staging:
        staged = stage(single_file(url), staging, target.name, progress)
        put_in_place(staged.path, target)
    return target


def _stage_best(
    remotes: list[RemoteList], staging: Path, target: Path, progress: OnBytes
) -> StagedList:
    """The first list that has abstracts. Failing that, the first of bare titles."""
    problems: list[Unavailable] = []
    titles_only: StagedList | None = None
    for remote in remotes:
        try:
            staged = stage(remote, staging, target.name, progress)
        except Unavailable as problem:
            problems.append(problem)
            continue
        # A notice in plain text would pass for a venue list.
        if staged.report.format not in _CONFERENCE_FORMATS:
            problems.append(Unavailable(remote.url, "not a list of papers"))
        elif staged.report.with_abstract:
            return staged
        elif titles_only is None:
            titles_only = staged
    if titles_only:
        if not _holds_abstracts(target):
            return titles_only
        kept = Unavailable(titles_only.url, "has no abstracts, so the earlier copy is kept")
        problems.insert(0, kept)
    raise Problem("; ".join(map(str, problems)))


def _holds_abstracts(path: Path) -> bool:
    try:
        records = read(path, Options(), Report())
        return any(record.abstract for record in records)
    except Problem:
        return False
