"""Fetches one list into a folder.

The earlier copy is replaced only by a whole one with papers in it. `progress` starts again from 0
for each file, and may raise to cancel.
"""

import filecmp
import gzip
import shutil
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from index.disk.whole_file import put_in_place
from index.fetch.download import OnBytes, Transfer, Unavailable, Unchanged, download
from index.fetch.folder import (
    Outcome,
    editing_ledger,
    read_ledger,
    records_in,
    staging_folder,
    whole_records,
    write_records,
)
from index.fetch.names import name_for
from index.model import EntryType, Record
from index.model.ids import essence
from index.sources.detect import SourceFormat
from index.sources.report import Report
from index.sources.textfile import GZIP_MAGIC

# A notice in plain text, or an error page, might pass for a list in the others.
_CONFERENCE_FORMATS = (SourceFormat.JSON, SourceFormat.JSON_LINES, SourceFormat.XML)
_COMPRESSION_LEVEL = 4


class RemoteList(NamedTuple):
    url: str
    save: Callable[[str, Path, Transfer], None] = download


def fetch_url(url: str, folder: Path, progress: OnBytes) -> Outcome:
    copy = folder / name_for(url)
    outcome = fetch_list(RemoteList(url), copy, progress, is_conference=False)
    with editing_ledger(folder) as ledger:
        ledger.addresses[copy.name] = url
    return outcome


def fetch_list(
    remote: RemoteList, copy: Path, progress: OnBytes, *, is_conference: bool
) -> Outcome:
    folder = copy.parent
    with staging_folder(folder) as staging:
        conditions = read_ledger(folder).conditions.get(remote.url, {}) if copy.exists() else {}
        transfer = Transfer(progress, conditions)
        new = staging / copy.name  # It is read under that name, which may give its venue and year.
        try:
            remote.save(remote.url, new, transfer)
        except Unchanged:
            return Outcome(files_of(copy))
        report = Report()
        deque(whole_records(remote.url, new, transfer.progress, report), maxlen=0)
        if is_conference and report.format not in _CONFERENCE_FORMATS:
            raise Unavailable(remote.url, "not a list of papers")
        if new.suffix == ".gz":
            _compress(new)
        outcome = Outcome(files_of(copy))
        if not copy.exists() or not filecmp.cmp(new, copy, shallow=False):
            # Whoever keeps a list of their own may well mean to drop a paper from it.
            remarks = _carry_over(copy, new, with_dropped_papers=is_conference)
            put_in_place(new, copy)
            outcome = Outcome(files_of(copy), [copy], report.read, remarks=remarks)
    if transfer.conditions != conditions:
        with editing_ledger(folder) as ledger:
            ledger.conditions[remote.url] = transfer.conditions
    return outcome


def files_of(copy: Path) -> list[Path]:
    kept = _kept_file_of(copy)
    return [copy, kept] if kept.exists() else [copy]


def _kept_file_of(copy: Path) -> Path:
    """For what the list had, and has lost since."""
    return copy.with_name(f"{copy.name}.kept")


def _compress(path: Path) -> None:
    """The same list gives the same bytes, by which an unchanged one is known."""
    with path.open("rb") as plain:
        if plain.peek().startswith(GZIP_MAGIC):
            return
        packed = path.with_name("packed")
        with gzip.GzipFile(packed, "wb", _COMPRESSION_LEVEL, mtime=0) as file:
            shutil.copyfileobj(plain, file)
    packed.replace(path)


def _carry_over(copy: Path, new: Path, *, with_dropped_papers: bool) -> list[str]:
    """What the copy had and the new one lacks goes to a file beside it, with a remark."""
    kept = _kept_file_of(copy)
    had = records_in(copy) + records_in(kept)
    lost = list(_lost(had, records_in(new), with_dropped_papers)) if had else []
    if not lost:
        return []
    write_records(kept, lost)
    lack = f"{copy.name} now lacks all or part of {len(lost):,} of its papers"
    return [f"{lack}; {kept.name} keeps what is missing"]


def _lost(had: list[Record], new: list[Record], with_dropped_papers: bool) -> Iterator[Record]:
    by_sign: dict[str, Record] = {}
    for record in sorted(new, key=lambda record: bool(record.abstract)):  # The fuller one wins.
        by_sign |= dict.fromkeys(_signs(record), record)
    for old in sorted(had, key=lambda record: not record.abstract):
        if old.entry_type == EntryType.UNPUBLISHED:
            continue
        now = next((by_sign[sign] for sign in _signs(old) if sign in by_sign), None)
        if now is None and with_dropped_papers:
            carried = old
        elif now and old.abstract and not now.abstract and now.entry_type != EntryType.UNPUBLISHED:
            carried = replace(now, abstract=old.abstract)
        else:
            continue
        by_sign |= dict.fromkeys(_signs(carried), carried)
        yield carried


def _signs(record: Record) -> list[str]:
    """By which a paper is known again after a change to another of them."""
    signs = (essence(record.abstract), essence(record.title or ""), record.url)
    return [sign for sign in signs if sign]
