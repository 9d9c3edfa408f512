"""Brings the index up to date with the files.

It can be stopped at any point: what was committed is not done again.
"""

import json
import os
from collections.abc import Callable
from contextlib import suppress

from index.errors import Problem
from index.identity.exact_ids import exact_id
from index.indexing.batches import Batches
from index.indexing.contents.manifest import IndexedFile, Manifest, is_this_version
from index.indexing.contents.papers import Papers
from index.indexing.following.settled import UsersSide
from index.indexing.following.settling import settle
from index.indexing.importance.estimate import renew_estimates
from index.indexing.linked_families import linked_families
from index.indexing.parts import Part, fingerprint
from index.indexing.survey import Survey, WantedFile
from index.indexing.unconfirmed import Unconfirmed
from index.model import Progress
from index.model.ids import paper_id
from index.sources.decisions import Refusals
from index.sources.read import read
from index.sources.report import Report
from index.state.exchange.lines import offer_in
from index.store.writer import Writer
from index.text.safe import safe_line

RECORDS_A_REPORT = 250
READING_SHARE = 0.9  # of the progress bar; merging takes the rest

OnProgress = Callable[[Progress], None]


def update(writer: Writer, survey: Survey, user: UsersSide, on_progress: OnProgress) -> None:
    if not is_this_version(writer.snapshot.commit.metadata):
        writer.clear()
    before = Papers(writer.snapshot)
    manifest = before.manifest
    if user.seen:
        user.seen.begin_with(before)
    if not survey.matches(manifest):
        manifest = _Update(writer, user, on_progress).run(survey, manifest)
        if (again := _with_overruled_unread(manifest, survey)) != manifest:
            manifest = _Update(writer, user, on_progress).run(survey, again)
    loose_ends = settle(writer, before, survey, user)
    with suppress(OSError):  # Merging needs room for a second copy, and only makes searches faster.
        writer.merge()
    renew_estimates(writer)
    finished = manifest._replace(complete=True, removed=[], loose_ends=loose_ends)
    if finished != manifest:
        writer.sweep()
        writer.commit(metadata=finished.to_metadata())
    if user.seen:
        user.seen.begin_with(Papers(writer.snapshot))


def _planned(survey: Survey, before: Manifest) -> Manifest:
    """The survey's files, with their old numbers where they keep them. Changed ones are unread."""
    left_over = {file.path: file for file in before.files}
    old_places = {path: place for place, path in enumerate(left_over)}
    last_number = before.last_number
    last_place = 0
    files = []
    for wanted in survey.files:
        path = str(wanted.path)
        place = old_places.get(path, -1)
        # The first source leads a merge, so a file that has fallen behind another counts as new.
        if place >= last_place or wanted.signature is None:
            file = left_over.pop(path)
            last_place = max(place, last_place)
        else:
            last_number += 1
            file = IndexedFile(last_number, path)
        files.append(IndexedFile(file.number, path) if wanted.differs_from(file) else file)
    removed = [file.number for file in left_over.values()]
    return Manifest(files, last_number, [*before.removed, *removed])


def _with_overruled_unread(manifest: Manifest, survey: Survey) -> Manifest:
    """A file is read again where the refusals that bear on it have changed since it was read."""
    refusals = Refusals(file.refusals for file in manifest.files)
    files = []
    for wanted, file in zip(survey.files, manifest.files, strict=True):
        is_outdated = wanted.signature and file.overruled_by != refusals.checksum(file.undecided)
        files.append(file._replace(signature=None) if is_outdated else file)
    return manifest._replace(files=files)


def _size(file: WantedFile) -> int:
    """Never 0, so that every file has a share of the progress bar."""
    return file.signature.size + 1 if file.signature else 1


class _Update:
    def __init__(self, writer: Writer, user: UsersSide, on_progress: OnProgress) -> None:
        self._writer = writer
        self._user = user
        self._on_progress = on_progress
        self._unconfirmed = Unconfirmed()
        self._papers_read = 0
        self._bytes_read = 0
        self._bytes_to_read = 0

    def run(self, survey: Survey, before: Manifest) -> Manifest:
        manifest = _planned(survey, before)
        first_unsettled = self._writer.snapshot.size if before.complete else 0
        files = {file.number: file for file in manifest.files}
        changed: dict[int, WantedFile] = {}
        for wanted, file in zip(survey.files, manifest.files, strict=True):
            if wanted.differs_from(file):
                changed[file.number] = wanted
        self._bytes_to_read = sum(map(_size, changed.values()))

        for number in [*manifest.removed, *changed]:
            self._unconfirmed.add_file(self._writer.snapshot, number)
        self._writer.commit(metadata=manifest.to_metadata())

        paths = {file.number: file.path for file in manifest.files}
        refusals = Refusals(file.refusals for file in files.values())
        with Batches(self._writer, paths, self._unconfirmed) as batches:
            for number, wanted in changed.items():
                files[number] = self._read(wanted, number, batches, refusals)
                if files[number].refusals:
                    refusals = Refusals(file.refusals for file in files.values())
                self._bytes_read += _size(wanted)
            self._drop_unconfirmed(batches)
            self._on_progress(Progress("Finishing", READING_SHARE, self._papers_read))
            for keys in linked_families(self._writer.snapshot, first_unsettled):
                batches.remake(keys)
            batches.finish()

        manifest = manifest._replace(files=list(files.values()))
        self._writer.commit(metadata=manifest.to_metadata())
        return manifest

    def _read(
        self, file: WantedFile, number: int, batches: Batches, refusals: Refusals
    ) -> IndexedFile:
        unread = IndexedFile(number, str(file.path), file.signature)
        # Path.is_dir raises where a folder above may not be read.
        if os.path.isdir(file.path):  # noqa: PTH112
            return unread._replace(error=safe_line(f"{file.path}: permission denied"))

        report = Report()
        records = read(file.path, file.options, report, refusals)
        is_export = False
        on_show = {}
        indexed = 0
        while True:
            try:
                record = next(records, None)
            except Problem as problem:
                if indexed:  # A file that is refused late is still refused whole.
                    batches.finish()
                    self._unconfirmed.add_file(self._writer.snapshot, number)
                return unread._replace(error=str(problem))
            if record is None:
                break
            if indexed % RECORDS_A_REPORT == 0:
                self._report_progress(file, report.fraction)
            part = Part(number, indexed, fingerprint(record, indexed), paper_id(record), record)
            is_indexed_already = self._unconfirmed.remove(part)
            if not is_indexed_already:
                batches.add(part)
            is_export = is_export or record.backup is not None
            if (
                record.backup
                and not self._user.is_whole_library
                and (marks := offer_in(record.backup).marks).is_marked
            ):
                on_show[exact_id(record)] = [marks.decision, marks.note, marks.tags]
            indexed += 1
            self._papers_read += 1

        undecided = sorted(report.decisions.undecided)
        return unread._replace(
            refusals=report.decisions.refusals(),
            undecided=undecided,
            overruled_by=refusals.checksum(undecided),
            is_export=is_export,
            marks=on_show,
            format=report.format,
            encoding=report.encoding,
            as_read=report.as_read,
            read=report.read,
            with_abstract=report.with_abstract,
            indexed=indexed,
            skipped_json=json.dumps(report.skipped),
            skip_count=report.skip_count,
            first=report.first,
            lacking=dict(+report.lacking),
        )

    def _report_progress(self, file: WantedFile, fraction_of_file: float) -> None:
        done = self._bytes_read + fraction_of_file * _size(file)
        fraction = READING_SHARE * done / self._bytes_to_read
        label = f"Indexing {safe_line(file.path.name)}"
        self._on_progress(Progress(label, fraction, self._papers_read))

    def _drop_unconfirmed(self, batches: Batches) -> None:
        for key in self._unconfirmed.family_keys():
            batches.remake([key])
        batches.finish()
