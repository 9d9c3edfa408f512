"""Gives each marked paper one document: its source's, or else an export's, or else its copy's."""

import sqlite3
from collections import defaultdict
from dataclasses import replace

import numpy as np

from index.indexing.documents import document, segment_of
from index.indexing.parts import Part
from index.model import Paper, Record
from index.model.ids import default_keys
from index.search.papers import GONE, Papers
from index.state import copies
from index.state.store import StateStore
from index.store.writer import Writer

NO_KEY = "0"  # A paper that is gone takes no part in merging.


def drop_outdated_exports(writer: Writer, store: StateStore) -> None:
    """One may still hold a paper as it was before a correction, too different to be joined."""
    papers, snapshot = Papers(writer.snapshot), store.snapshot()
    copied_at = papers.snapshot.column("copied_at")
    by_paper = defaultdict(set)
    for id, doc in papers.docs_by_exact_id(snapshot.linked).items():
        by_paper[snapshot.ids_of(id)].add(doc)
    outdated = [
        doc
        for docs in by_paper.values()
        for doc in docs
        if copied_at[doc]
        and any(papers.own[each] or copied_at[each] > copied_at[doc] for each in docs)
    ]
    if outdated:
        writer.commit(deleted=outdated)


def index_gone_papers(writer: Writer, store: StateStore, before: Papers, *, of_all: bool) -> None:
    """Unless `of_all`, only of those that this index has had. Each takes time."""
    papers, snapshot = Papers(writer.snapshot), store.snapshot()
    lost = papers.lacking(snapshot.marked, snapshot.ids_of, papers.present)
    if not of_all:
        lost -= before.lacking(lost, snapshot.ids_of, before.snapshot.live)
    _tell_of_leaving(len(lost - before.lacking(lost, snapshot.ids_of, before.present)), store)

    def read(connection: sqlite3.Connection) -> list[Paper]:
        found = (copies.newest(connection, snapshot.ids_of(id)) for id in sorted(lost))
        return [copies.as_paper(copy) for copy in found if copy]

    gone = _with_free_ids(store.read(read), papers)
    arrivals = store.read(copies.arrivals)
    indexed = np.flatnonzero(writer.snapshot.live & ~papers.present)
    times = writer.snapshot.column("copied_at")[indexed].tolist()
    if {*zip(papers.ids(indexed), times, strict=True)} == {
        (each.id, each.copied_at) for each in gone
    }:
        return
    documents = []
    for position, paper in enumerate(gone):
        record = Record(paper.raw, url=paper.url, pdf=paper.pdf, doi=paper.doi, arxiv=paper.arxiv)
        part = Part(GONE, position, paper.id, NO_KEY, record)
        has_arrived = not arrivals.isdisjoint(snapshot.ids_of(paper.exact_id))
        documents.append(document(paper, [part], NO_KEY, links=(), has_arrived=has_arrived))
    segment = segment_of(writer.folder, documents)
    writer.commit([segment] if segment else [], indexed.tolist())


def _with_free_ids(gone: list[Paper], papers: Papers) -> list[Paper]:
    """One whose id has passed to another paper goes by its exact id."""
    taken = papers.held_among((id for paper in gone for id in paper.ids), papers.present)
    found = []
    for paper in gone:
        id, *others = [id for id in paper.ids if id not in taken] or [paper.exact_id]
        taken.update([id, *others])
        keys = paper.version_keys if id == paper.id else default_keys(paper)
        found.append(replace(paper, id=id, other_ids=tuple(others), version_keys=keys))
    return found


def _tell_of_leaving(count: int, store: StateStore) -> None:
    if count:
        subject = "1 marked paper is" if count == 1 else f"{count:,} marked papers are"
        store.warn(f"{subject} in no source any more, but still found by is:marked")
