"""Keeps marks with their paper when it is revised, or joined by another version of it."""

from collections.abc import Mapping

from index.errors import Problem
from index.indexing.identity.former_ids import Heir
from index.indexing.identity.orphans import orphans, unlinked_twins
from index.indexing.identity.successors import Successors
from index.indexing.identity.traded_ids import follow_traded_ids
from index.marks.store import MarkStore
from index.search.papers import Papers
from index.search.searcher import Searcher
from index.store.snapshot import Snapshot


def relink_marks(
    snapshot: Snapshot, marks: MarkStore, heirs: Mapping[str, Heir], before: Papers | None
) -> None:
    """`before` is the library as it stood before this update, where that is known."""
    searcher = Searcher(snapshot)
    papers = searcher.papers
    try:
        follow_traded_ids(papers, marks, before)
        marks.link(unlinked_twins(papers, marks))
        with_marks = heirs.keys() & marks.all().keys()
        marks.link([(heirs[id].id, id) for id in sorted(with_marks) if not heirs[id].is_by_trade])
        _link_successors(searcher, marks, before)
    except Problem as problem:  # The papers can be read even if the marks cannot be written.
        marks.warnings.append(f"Marks could not follow the papers that changed: {problem}")


def _link_successors(searcher: Searcher, marks: MarkStore, before: Papers | None) -> None:
    lost = orphans(searcher.papers, marks, searcher.papers.present)
    if not lost:
        return
    successors = Successors(searcher, before, marks.marked_ids(), marks.aliases())
    found = {copy.id: successors.of(copy) for copy in marks.snapshots(sorted(lost))}
    marks.link([(successor.id, id) for id, successor in found.items() if successor])
