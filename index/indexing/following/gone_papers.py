"""Gives each marked paper one document: its source's, or else an export's, or else its copy's."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from index.indexing.contents.papers import GONE, Papers
from index.indexing.documents import document, segments_of
from index.indexing.parts import Part
from index.model import Paper, Record
from index.model.ids import default_keys, id_as_number
from index.sources.decisions import Refusals, as_submission
from index.state import copies
from index.state.store import StateStore
from index.store.arrayfile import Array
from index.store.per_document import Document
from index.store.writer import Writer

NO_KEY = "0"  # A paper that is gone takes no part in merging.


class _Indexed(NamedTuple):
    doc: int
    id: str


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

    refusals = Refusals(file.refusals for file in papers.manifest.files)
    current = _current_copies(papers, store, lost, refusals)
    gone = store.copied_papers(lost - current.keys())
    # Namesakes share their ids out anew, as they would in a new index.
    contested = {id for paper in gone.values() for id in paper.ids}
    rivals = {paper for paper, copy in current.items() if copy.id in contested}
    gone |= store.copied_papers(rivals)
    for id, paper in gone.items():
        if refusals.overrule(paper.as_record()):
            gone[id] = as_submission(paper)

    staying = papers.present.copy()
    staying[[current[paper].doc for paper in current.keys() - rivals]] = True
    outdated = np.flatnonzero(writer.snapshot.live & ~staying).tolist()
    arrivals = store.read(copies.arrivals)
    documents = [
        _document(paper, has_arrived=not arrivals.isdisjoint(snapshot.ids_of(paper.exact_id)))
        for paper in _with_free_ids([gone[id] for id in sorted(gone)], papers, staying)
    ]
    if documents or outdated:
        writer.commit(segments_of(writer.folder, documents), outdated)


def _current_copies(
    papers: Papers, store: StateStore, lost: set[str], refusals: Refusals
) -> dict[str, _Indexed]:
    """Those of the lost papers whose document would be the same if it were made again."""
    times, ids_of = store.read(copies.times), store.snapshot().ids_of
    docs = np.flatnonzero(papers.snapshot.live & ~papers.present)
    passed_on = papers.docs_by_id(papers.ids(docs))
    copied_at = papers.snapshot.column("copied_at")
    current: dict[str, _Indexed] = {}
    indexed = zip(docs.tolist(), papers.ids(docs), papers.exact_ids(docs), strict=True)
    for doc, id, exact_id in indexed:
        ids = ids_of(exact_id)
        is_latest = copied_at[doc] == max(times.get(each, 0) for each in ids)
        may_change_id = id in passed_on or id == exact_id
        is_current = ids[0] in lost and is_latest and not may_change_id
        if is_current and not (refusals and refusals.overrule(papers.at(doc).as_record())):
            current.setdefault(ids[0], _Indexed(doc, id))
    return current


def _document(paper: Paper, *, has_arrived: bool) -> Document:
    record = Record(paper.raw, url=paper.url, pdf=paper.pdf, doi=paper.doi, arxiv=paper.arxiv)
    position = id_as_number(paper.exact_id[:7])  # The same, whenever it is indexed.
    part = Part(GONE, position, paper.id, NO_KEY, record)
    return document(paper, [part], NO_KEY, links=(), has_arrived=has_arrived)


def _with_free_ids(gone: list[Paper], papers: Papers, staying: Array) -> list[Paper]:
    """One whose id has passed to another paper goes by its exact id."""
    taken = set(papers.docs_by_id((id for paper in gone for id in paper.ids), staying))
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
