"""Brings the index up to date with the files, and then with the user's state.

It can be stopped at any point: what was committed is not done again.
"""

import os
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from index.errors import Problem
from index.identity.exact_ids import exact_id
from index.identity.groups import Groups
from index.identity.links import holders_of_shared
from index.indexing.batches import Batches
from index.indexing.contents.manifest import IndexedFile, Manifest, is_this_version
from index.indexing.contents.papers import Papers
from index.indexing.estimates import renew_estimates
from index.indexing.following.follow import Following, dropped_papers
from index.indexing.following.gone_papers import drop_outdated_exports, index_gone_papers
from index.indexing.merge import lone_paper
from index.indexing.parts import Part, fingerprint
from index.indexing.survey import Survey, WantedFile
from index.indexing.user_state import UserState
from index.model import Progress, Record
from index.model.ids import id_from_number, paper_id
from index.sources.decisions import Refusals
from index.sources.read import UnreadableFile, read
from index.sources.report import Report
from index.state import earlier_files
from index.state.exchange.lines import offer_in
from index.state.exchange.restoring import restore
from index.store.runs import differs_from_previous, slots_among
from index.store.snapshot import Snapshot
from index.store.writer import Writer
from index.text.safe import safe_line

RECORDS_A_REPORT = 250
READING_SHARE = 0.9  # of the progress bar; merging takes the rest

OnProgress = Callable[[Progress], None]


def update(writer: Writer, survey: Survey, user: UserState, on_progress: OnProgress) -> None:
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


def settle(writer: Writer, before: Papers, survey: Survey, user: UserState) -> str:
    """All that is done about the user's state, in the order that it must.

    Returns the loose ends that are left, or nothing if it must be done again.
    """
    papers = Papers(writer.snapshot)
    first_new = before.snapshot.size if before.manifest.complete else 0
    try:
        earlier_files.take_in(user.store)
    except Problem as problem:
        user.store.warn(str(problem))
    is_done = False
    try:
        # First, so that an export's older marks meet the later ones of a revised paper.
        later_ids = Following(papers, user).run(first_new, dropped_papers(before, papers))
        if user.seen:
            user.seen.pass_on(later_ids)
        if exports := user.untaken_exports(papers.manifest):
            _take_exports(exports, survey, user)
            Following(papers, user).run(first_new, ())
        is_done = True
    except Problem as problem:  # The papers can be read even if the marks cannot be written.
        user.store.warn(f"Marks could not follow the papers that changed: {problem}")
    drop_outdated_exports(writer, user.store)
    index_gone_papers(writer, user.store, before, of_all=user.holds_all_marked)
    return user.loose_ends(Papers(writer.snapshot)) if is_done else ""


def _take_exports(exports: list[IndexedFile], survey: Survey, user: UserState) -> None:
    wanted = {str(file.path): file for file in survey.files}
    for export in exports:
        path, options, _ = wanted[export.path]
        try:
            lines = [
                (lone_paper(record, export.path), record.backup)
                for record in read(path, options, Report())
                if record.backup and not offer_in(record.backup).is_empty
            ]
            if summary := restore(user.store, lines, options).summary():
                user.store.warn(f"Marks from {path.name}: {summary}")
            user.remember_taken(export)
        except Problem as problem:
            user.store.warn(f"The marks in {path} are not restored yet: {problem}")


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
    def __init__(self, writer: Writer, user: UserState, on_progress: OnProgress) -> None:
        self._writer = writer
        self._user = user
        self._on_progress = on_progress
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

        self._writer.commit(metadata=manifest.to_metadata())
        paths = {file.number: file.path for file in manifest.files}
        refusals = Refusals(file.refusals for file in files.values())
        with Batches(self._writer, paths) as batches:
            for number in [*manifest.removed, *changed]:
                batches.unconfirm(number)
            for number, wanted in changed.items():
                files[number] = self._read(wanted, number, batches, refusals)
                if files[number].refusals:
                    refusals = Refusals(file.refusals for file in files.values())
                self._bytes_read += _size(wanted)
            batches.drop_unconfirmed()
            self._on_progress(Progress("Finishing", READING_SHARE, self._papers_read))
            for keys in _linked_families(self._writer.snapshot, first_unsettled):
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
        is_export = False
        marks: dict[str, object] = {}
        indexed = 0
        try:
            for record in read(file.path, file.options, report, refusals):
                if indexed % RECORDS_A_REPORT == 0:
                    self._report_progress(file, report.fraction)
                key = paper_id(record)
                batches.add(Part(number, indexed, fingerprint(record, indexed), key, record))
                is_export = is_export or record.backup is not None
                if record.backup and not self._user.is_whole_library:
                    marks |= _exported_marks(record)
                indexed += 1
                self._papers_read += 1
        except UnreadableFile as problem:
            if indexed:  # A file that is refused late is still refused whole.
                batches.finish()
                batches.unconfirm(number)
            return unread._replace(error=str(problem))

        undecided = sorted(report.decisions.undecided)
        return unread._replace(
            refusals=report.decisions.refusals(),
            undecided=undecided,
            overruled_by=refusals.checksum(undecided),
            is_export=is_export,
            marks=marks,
            format=report.format,
            account_json=report.account_json(),
            indexed=indexed,
        )

    def _report_progress(self, file: WantedFile, fraction_of_file: float) -> None:
        done = self._bytes_read + fraction_of_file * _size(file)
        fraction = READING_SHARE * done / self._bytes_to_read
        label = f"Indexing {safe_line(file.path.name)}"
        self._on_progress(Progress(label, fraction, self._papers_read))


def _exported_marks(record: Record) -> dict[str, object]:
    marks = offer_in(record.backup).marks
    return {exact_id(record): [marks.decision, marks.note, marks.tags]} if marks.is_marked else {}


def _linked_families(snapshot: Snapshot, first_new: int) -> list[list[str]]:
    """The keys of families that were built apart and yet are linked, in groups to judge as one.

    The documents before `first_new` are settled among themselves.
    """
    links, docs = snapshot.listed("links")
    if first_new:
        slots = slots_among(links, links[docs >= first_new])
        links, docs = links[slots], docs[slots]
    is_live = snapshot.live[docs]
    links, docs = links[is_live], docs[is_live]
    in_order = np.sort(links)
    shared = slots_among(links, in_order[~differs_from_previous(in_order)])

    links_by_doc = defaultdict(list)
    for link, doc in zip(links[shared].tolist(), docs[shared].tolist(), strict=True):
        links_by_doc[doc].append(link)
    families = snapshot.column("family")
    key_of = {doc: id_from_number(families.item(doc)) for doc in links_by_doc}
    groups = Groups(key_of.values())
    for holders in holders_of_shared(links_by_doc):
        groups.join(map(key_of.__getitem__, holders))
    return [group for group in groups.all() if len(group) > 1]
