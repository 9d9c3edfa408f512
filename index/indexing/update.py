"""Brings the index up to date with the files. It can be stopped at any point: what was committed is not done again.

Every record's fingerprint is a term in the index, so reading a changed file shows which records are new, which are
unchanged and, by what is left over, which have gone.
"""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from index.errors import Problem
from index.indexing.batches import Batches
from index.indexing.documents import LENT, Part, record_values
from index.indexing.identity.borrow_titles import lent_titles
from index.indexing.identity.relink_marks import follow_marks
from index.indexing.survey import INDEX_VERSION, File, Source, Survey, indexed_sources
from index.marks.store import MarkStore
from index.model import Paper, Progress
from index.model.ids import ID_LENGTH, paper_id, short_hash
from index.search.papers import Papers
from index.search.schema import PART
from index.sources.read import read
from index.sources.report import Report
from index.store.writer import Writer
from index.text.safe import safe_line

RECORDS_A_REPORT = 250
READING_SHARE = 0.9  # of the progress bar; merging takes the rest


def update(
    writer: Writer, survey: Survey, marks: MarkStore, report: Callable[[Progress], None]
) -> None:
    if writer.snapshot.commit.notes.get("version") != INDEX_VERSION:
        writer.clear()
    notes = writer.snapshot.commit.notes
    # Half an import cannot tell which papers stood side by side before it began.
    before = Papers(writer.snapshot) if notes.get("complete") else None
    if not survey.is_indexed(notes):
        _Update(writer, survey, marks, report).run()
    follow_marks(writer, marks, before)
    with suppress(OSError):  # Merging needs room for a second copy, and only makes searches faster.
        writer.merge()
    if not (notes := writer.snapshot.commit.notes)["complete"]:
        writer.sweep()
        writer.commit(notes=notes | {"complete": True, "removed": []})


def _unread(number: int, file: File) -> Source:
    return Source(
        number=number,
        path=str(file.path),
        signature=None,
        format="",
        read=0,
        with_abstract=0,
        indexed=0,
        skipped=[],
        skip_count=0,
        error=None,
    )


class _Update:
    def __init__(
        self, writer: Writer, survey: Survey, marks: MarkStore, report: Callable[[Progress], None]
    ) -> None:
        self._writer, self._marks, self._report = writer, marks, report
        notes = writer.snapshot.commit.notes
        before = {source["path"]: source for source in indexed_sources(notes)}
        self._last_number: int = notes.get("last_number", 0)
        self._sources: list[Source] = []
        self._changed: list[tuple[File, Source]] = []
        places, last_place = {path: place for place, path in enumerate(before)}, 0
        for file in survey.files:
            place = places.get(str(file.path), -1)
            # The first source leads a merge, so a file that has fallen behind another is read as a new one.
            if place >= last_place or file.signature is None:
                source, last_place = before.pop(str(file.path)), max(place, last_place)
            else:
                self._last_number += 1
                source = _unread(self._last_number, file)
            if file.signature not in (None, source["signature"]):
                source = _unread(source["number"], file)
                self._changed.append((file, source))
            self._sources.append(source)
        self._removed: list[int] = [
            *notes.get("removed", ()),
            *(source["number"] for source in before.values()),
        ]
        # Indexed parts of changed and removed files that this reading has not met yet, with their papers' keys.
        self._unconfirmed: dict[str, int] = {}
        self._papers_read = 0

    def _notes(self) -> dict[str, Any]:
        return {
            "version": INDEX_VERSION,
            "complete": False,
            "last_number": self._last_number,
            "sources": [dict(source) for source in self._sources],
            "removed": self._removed,
        }

    def run(self) -> None:
        writer = self._writer
        for number in [*self._removed, *(source["number"] for _, source in self._changed)]:
            self._doubt(number)
        writer.commit(notes=self._notes())

        paths = {source["number"]: source["path"] for source in self._sources}
        sizes = np.array(
            [file.signature[0] + 1 if file.signature else 1 for file, _ in self._changed]
        )
        with Batches(writer, paths, self._still_holds) as batches:
            for (file, source), size, done in zip(
                self._changed, sizes, np.cumsum(sizes) - sizes, strict=True
            ):
                self._read(
                    file, source, batches, float(done / sizes.sum()), float(size / sizes.sum())
                )
            self._drop_unconfirmed(batches)
            self._report(Progress("Finishing", READING_SHARE, self._papers_read))
            self._lend_titles(batches)
        writer.commit(notes=self._notes())

    def _lend_titles(self, batches: Batches) -> None:
        """Every loan is decided anew, as any file may have brought a closer lender, a rival or a title of its own."""
        for source in self._sources:
            self._doubt(source["number"], LENT)
        borrowers = np.array(list(self._unconfirmed.values()), np.uint64)
        loans = [
            loan
            for loan in lent_titles(Papers(self._writer.snapshot), borrowers)
            if self._is_new(loan[1])
        ]
        for id, part in loans:
            batches.remake(id, part)
        self._drop_unconfirmed(batches)

    def _drop_unconfirmed(self, batches: Batches) -> None:
        for key in set(self._unconfirmed.values()):
            batches.remake(f"{key:0{ID_LENGTH}x}")
        batches.finish()

    def _is_new(self, part: Part) -> bool:
        """Confirms the part if the index already holds it."""
        return self._unconfirmed.pop(part.term, None) is None

    def _doubt(self, number: int, kind: str = "") -> None:
        """Count as unconfirmed every indexed part of a source whose fingerprint starts with `kind`."""
        snapshot = self._writer.snapshot
        for terms, docs, slots in snapshot.term_of_each(PART, f"{number}/{kind}"):
            live = snapshot.live[docs]
            keys = snapshot.column("key")[docs[live]].tolist()
            self._unconfirmed.update(
                zip(map(terms.__getitem__, slots[live].tolist()), keys, strict=True)
            )

    def _still_holds(self, part: Part) -> bool:
        """An unconfirmed part is dropped; should the file turn out to hold it further on, it counts as new."""
        return self._unconfirmed.pop(part.term, None) is None

    def _read(
        self, file: File, source: Source, batches: Batches, start: float, share: float
    ) -> None:
        if os.path.isdir(file.path):  # noqa: PTH112 - Path.is_dir raises where a folder above may not be read.
            source.update(
                {"signature": file.signature, "error": safe_line(f"{file.path}: permission denied")}
            )
            return
        report = Report()
        backups = []
        label = f"Indexing {safe_line(file.path.name)}"
        records = enumerate(read(file.path, file.options, report))
        while True:
            try:
                position, record = next(records)
            except StopIteration:
                break
            except Problem as problem:
                if source["indexed"]:  # A file that is refused late is still refused whole.
                    batches.finish()
                    self._doubt(source["number"])
                source.update({"signature": file.signature, "indexed": 0, "error": str(problem)})
                return
            if position % RECORDS_A_REPORT == 0:
                self._report(
                    Progress(
                        label, READING_SHARE * (start + share * report.fraction), self._papers_read
                    )
                )
            self._papers_read += 1
            source["indexed"] += 1
            fingerprint = short_hash(f"{position}{record.abstract}{record_values(record)[1:]}")
            part = Part(source["number"], position, fingerprint, record)
            if record.backup is not None:
                backups.append((part, record.backup))
            if self._is_new(part):
                batches.remake(paper_id(record), part)
        if backups:
            batches.finish()
        source.update(
            {
                "signature": file.signature if self._restore(file, backups) else None,
                "format": report.format,
                "read": report.read,
                "with_abstract": report.with_abstract,
                "skipped": [list(skip) for skip in report.skipped],
                "skip_count": report.skip_count,
            }
        )

    def _restore(self, file: File, backups: list[tuple[Part, Mapping[str, Any]]]) -> bool:
        """Bring in the marks of an export, and say whether that is done or must be tried again at the next start."""
        if not backups:
            return True
        # The papers are found by their parts: ids in a file are not to be trusted.
        papers = Papers(self._writer.snapshot)
        entries: list[tuple[Paper, Mapping[str, Any]]] = []
        for part, line in backups:
            docs = papers.snapshot.postings(PART, part.term)[0]
            entries += [(papers.at(doc), line) for doc in docs[papers.snapshot.live[docs]].tolist()]
        try:
            self._marks.restore(entries)
        except Problem as problem:
            self._marks.warnings.append(
                safe_line(f"The marks in {file.path} are not restored yet: {problem}")
            )
            return False
        return True
