"""Keeps marks with their paper when it is revised, or joined by another version of it."""

from collections.abc import Callable, Mapping

from index.errors import Problem
from index.indexing.identity.former_ids import Heir
from index.indexing.identity.orphans import unlinked_twins
from index.indexing.identity.successors import Successors
from index.indexing.identity.traded_ids import follow_traded_ids
from index.search.papers import Papers
from index.search.searcher import Searcher
from index.state.store import MarkStore


def relink_marks(
    papers: Papers,
    marks: MarkStore,
    heirs: Mapping[str, Heir],
    before: Papers | None,
    lost: Callable[[], set[str]],
) -> None:
    """`before` is the library as it stood before this update, where that is known.

    `lost` gives the marked ids that have no paper by now, and are worth looking for.
    """
    try:
        follow_traded_ids(papers, marks, lost(), before)
        marks.link(unlinked_twins(papers, marks))
        with_marks = heirs.keys() & marks.own().keys()
        marks.link([(heirs[id].id, id) for id in sorted(with_marks) if not heirs[id].is_by_trade])
        _link_successors(papers, marks, lost(), before)
    except Problem as problem:  # The papers can be read even if the marks cannot be written.
        marks.warnings.append(f"Marks could not follow the papers that changed: {problem}")


def _link_successors(
    papers: Papers, marks: MarkStore, lost: set[str], before: Papers | None
) -> None:
    if not lost:
        return
    successors = Successors(Searcher(papers), before, marks.marked_ids(), marks.aliases())
    found = {copy.id: successors.of(copy) for copy in marks.snapshots(sorted(lost))}
    marks.link([(successor.id, id) for id, successor in found.items() if successor])
