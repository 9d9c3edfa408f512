"""Keeps marks with their paper when its abstract is edited or its source goes."""

import numpy as np

from index.errors import Problem
from index.indexing.documents import document
from index.indexing.identity.orphans import orphans
from index.indexing.identity.same_abstract import keep_marks_with_titles
from index.indexing.identity.successors import Successors
from index.indexing.parts import Part
from index.marks.store import MarkStore
from index.model import Record
from index.search.papers import GONE, Papers
from index.search.searcher import Searcher
from index.store.bulk import write_segment
from index.store.writer import Writer

NO_KEY = "0"  # A paper that is gone takes no part in merging.


def relink_marks(writer: Writer, marks: MarkStore, before: Papers | None) -> None:
    """Link each orphan's marks to its edited version, or else index the copy that the marks keep.

    `before` is the library as it stood before this update, where that is known.
    """
    searcher = Searcher(writer.snapshot)
    try:
        if before:
            keep_marks_with_titles(searcher.papers, marks, before)
        _link_successors(searcher, marks, before)
    except Problem as problem:  # The papers can be read even if the marks cannot be written.
        marks.warnings.append(f"Marks could not follow the papers that changed: {problem}")
    _index_gone_papers(writer, searcher.papers, marks)


def _link_successors(searcher: Searcher, marks: MarkStore, before: Papers | None) -> None:
    lost = orphans(searcher.papers, marks, searcher.papers.present)
    if not lost:
        return
    successors = Successors(searcher, before, marks.marked_ids(), marks.aliases())
    for copy in marks.snapshots(sorted(lost)):
        if successor := successors.of(copy):
            marks.link(successor.id, copy.id)


def _index_gone_papers(writer: Writer, papers: Papers, marks: MarkStore) -> None:
    """So that `is:kept` still finds a paper that no file holds."""
    gone = marks.snapshots(sorted(orphans(papers, marks, papers.present)))
    indexed = np.flatnonzero(writer.snapshot.live & ~papers.present)
    if sorted(papers.ids(indexed)) == [paper.id for paper in gone]:
        return
    documents = []
    for position, paper in enumerate(gone):
        part = Part(GONE, position, paper.id, Record(paper.raw))
        documents.append(document(paper, NO_KEY, [part]))
    segments = [write_segment(writer.folder, writer.schema, documents)] if documents else []
    writer.commit(segments, indexed.tolist())
