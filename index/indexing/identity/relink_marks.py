"""Keeps marks with their paper when it is revised, or joined by another version of it."""

from collections.abc import Mapping

from index.errors import Problem
from index.indexing.identity.orphans import orphans, unlinked_twins
from index.indexing.identity.successors import Successors
from index.indexing.identity.traded_ids import follow_traded_ids, may_trade_ids
from index.marks.store import MarkStore
from index.search.papers import Papers
from index.search.searcher import Searcher
from index.store.snapshot import Snapshot


def relink_marks(
    snapshot: Snapshot, marks: MarkStore, heirs: Mapping[str, str], before: Papers | None
) -> None:
    """`before` is the library as it stood before this update, where that is known."""
    searcher = Searcher(snapshot)
    papers = searcher.papers
    try:
        follow_traded_ids(papers, marks, before)
        marks.link(unlinked_twins(papers, marks))
        if before:
            _link_heirs(papers, marks, heirs, before)
        _link_successors(searcher, marks, before)
    except Problem as problem:  # The papers can be read even if the marks cannot be written.
        marks.warnings.append(f"Marks could not follow the papers that changed: {problem}")


def _link_heirs(papers: Papers, marks: MarkStore, heirs: Mapping[str, str], before: Papers) -> None:
    links = []
    for id in heirs.keys() & marks.all().keys():
        was, heir = before.with_id(id), papers.with_id(heirs[id])
        if was and heir and not may_trade_ids(was, heir):
            links.append((heirs[id], id))
    marks.link(links)


def _link_successors(searcher: Searcher, marks: MarkStore, before: Papers | None) -> None:
    lost = orphans(searcher.papers, marks, searcher.papers.present)
    if not lost:
        return
    successors = Successors(searcher, before, marks.marked_ids(), marks.aliases())
    found = {copy.id: successors.of(copy) for copy in marks.snapshots(sorted(lost))}
    marks.link([(successor.id, id) for id, successor in found.items() if successor])
