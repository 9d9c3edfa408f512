"""Indexes the marked papers that no file holds any more, so that `is:kept` still finds them."""

import numpy as np

from index.indexing.documents import document, segment_of
from index.indexing.identity.orphans import orphans
from index.indexing.parts import Part
from index.marks.store import MarkStore
from index.model import Record
from index.search.papers import GONE, Papers
from index.store.writer import Writer

NO_KEY = "0"  # A paper that is gone takes no part in merging.


def index_gone_papers(writer: Writer, marks: MarkStore) -> None:
    """From the copies that the marks keep."""
    papers = Papers(writer.snapshot)
    gone = marks.snapshots(sorted(orphans(papers, marks, papers.present)))
    indexed = np.flatnonzero(writer.snapshot.live & ~papers.present)
    if sorted(papers.ids(indexed)) == [paper.id for paper in gone]:
        return
    documents = []
    for position, paper in enumerate(gone):
        part = Part(GONE, position, paper.id, Record(paper.raw))
        documents.append(document(paper, NO_KEY, [part]))
    segment = segment_of(writer.folder, documents)
    writer.commit([segment] if segment else [], indexed.tolist())
