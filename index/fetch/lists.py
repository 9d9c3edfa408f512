"""Fetches one list into a folder.

The earlier copy is replaced only by a whole one with papers in it. `progress` starts again from 0
for each file, and may raise to cancel.
"""

import filecmp
from pathlib import Path
from typing import NamedTuple

from index.disk.whole_file import put_in_place
from index.fetch.carry_over import carry_over, kept_file_of
from index.fetch.download import OnBytes, Transfer
from index.fetch.failures import Unavailable, Unchanged
from index.fetch.hosts import RemoteList, single_file
from index.fetch.ledger import editing_ledger, read_ledger
from index.fetch.names import name_for
from index.fetch.staging import cancellable, stage, staging_folder
from index.sources.detect import SourceFormat

# A notice in plain text, or an error page, might pass for a list in the others.
_CONFERENCE_FORMATS = (SourceFormat.JSON, SourceFormat.JSON_LINES, SourceFormat.XML)


class Copy(NamedTuple):
    path: Path
    has_changed: bool = False
    papers: int = 0  # if it has changed
    carried_over: int = 0

    @property
    def paths(self) -> list[Path]:
        kept = kept_file_of(self.path)
        return [self.path, kept] if kept.exists() else [self.path]


def fetch_url(url: str, folder: Path, progress: OnBytes) -> Copy:
    copy = fetch_list(single_file(url), folder / name_for(url), progress, is_conference=False)
    with editing_ledger(folder) as ledger:
        ledger.addresses[copy.path.name] = url
    return copy


def fetch_list(remote: RemoteList, target: Path, progress: OnBytes, *, is_conference: bool) -> Copy:
    folder = target.parent
    with staging_folder(folder) as staging:
        conditions = read_ledger(folder).conditions.get(remote.url, {}) if target.exists() else {}
        transfer = Transfer(cancellable(progress), conditions)
        try:
            staged = stage(remote, staging, target.name, transfer)
        except Unchanged:
            return Copy(target)
        if is_conference and staged.report.format not in _CONFERENCE_FORMATS:
            raise Unavailable(remote.url, "not a list of papers")
        copy = Copy(target)
        if not target.exists() or not filecmp.cmp(staged.path, target, shallow=False):
            # Whoever keeps a list of their own may well mean to drop a paper from it.
            carried_over = carry_over(target, staged.path, with_dropped_papers=is_conference)
            put_in_place(staged.path, target)
            copy = Copy(target, True, staged.report.read, carried_over)
    if transfer.conditions != conditions:
        with editing_ledger(folder) as ledger:
            ledger.conditions[remote.url] = transfer.conditions
    return copy
