"""Keeps marks with their paper when its abstract or its title is edited."""

from index.errors import Problem
from index.indexing.identity.orphans import orphans
from index.indexing.identity.same_abstract import keep_marks_with_titles
from index.indexing.identity.successors import Successors
from index.marks.store import MarkStore
from index.search.papers import Papers
from index.search.searcher import Searcher
from index.store.snapshot import Snapshot


def relink_marks(snapshot: Snapshot, marks: MarkStore, before: Papers | None) -> None:
    """Link the marks that have lost their paper to its edited version, where there is one.

    `before` is the library as it stood before this update, where that is known.
    """
    searcher = Searcher(snapshot)
    try:
        if before:
            keep_marks_with_titles(searcher.papers, marks, before)
        _link_successors(searcher, marks, before)
    except Problem as problem:  # The papers can be read even if the marks cannot be written.
        marks.warnings.append(f"Marks could not follow the papers that changed: {problem}")


def _link_successors(searcher: Searcher, marks: MarkStore, before: Papers | None) -> None:
    lost = orphans(searcher.papers, marks, searcher.papers.present)
    if not lost:
        return
    successors = Successors(searcher, before, marks.marked_ids(), marks.aliases())
    for copy in marks.snapshots(sorted(lost)):
        if successor := successors.of(copy):
            marks.link(successor.id, copy.id)
