"""Indexes the marked papers that no file holds any more, so that `is:kept` still finds them."""

import numpy as np

from index.indexing.documents import document, segment_of
from index.indexing.identity.former_ids import with_linked_ids
from index.indexing.parts import Part
from index.model import Paper, Record
from index.search.papers import GONE, Papers
from index.state.store import MarkStore
from index.store.writer import Writer

NO_KEY = "0"  # A paper that is gone takes no part in merging.


def index_gone_papers(writer: Writer, marks: MarkStore, lost: set[str], before: Papers) -> None:
    """From the copies that the marks keep. The user is told of those that have only just left."""
    papers = Papers(writer.snapshot)
    gone = marks.snapshots(sorted(lost))
    _tell_of_leaving(gone, marks, before)
    indexed = np.flatnonzero(writer.snapshot.live & ~papers.present)
    if sorted(papers.ids(indexed)) == [paper.id for paper in gone]:
        return
    documents = []
    for position, paper in enumerate(gone):
        record = Record(paper.raw, url=paper.url, pdf=paper.pdf, doi=paper.doi, arxiv=paper.arxiv)
        part = Part(GONE, position, paper.id, NO_KEY, record)
        documents.append(document(paper, [part], NO_KEY, links=()))
    segment = segment_of(writer.folder, documents)
    writer.commit([segment] if segment else [], indexed.tolist())


def _tell_of_leaving(gone: list[Paper], marks: MarkStore, before: Papers) -> None:
    ids = with_linked_ids({paper.id for paper in gone}, marks.aliases())
    count = np.count_nonzero(before.mask_of(ids) & before.present)
    if count:
        subject = "1 marked paper is" if count == 1 else f"{count:,} marked papers are"
        marks.warnings.append(f"{subject} in no source any more, but still found by is:marked")
