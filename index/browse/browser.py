"""Answers the reader's requests, and notices when the last answer is out of date."""

from contextlib import suppress
from typing import TYPE_CHECKING

from index.browse.basis import Basis
from index.browse.view import View, Viewer
from index.errors import Problem
from index.model import Request
from index.state.store import MarkStore
from index.upkeep.live_index import LiveIndex

if TYPE_CHECKING:
    from index.browse.overview import Overview


class Browser:
    """`view` keeps what does not change from one keystroke to the next, and is for one thread."""

    def __init__(self, index: LiveIndex, store: MarkStore) -> None:
        self._index = index
        self._store = store
        self._basis: Basis | None = None
        self._saved_searches: dict[str, str] = {}

    def has_changed(self) -> bool:
        """Whether the papers, the marks or the saved searches differ from the last view's."""
        if self._basis is None or not self._has_same_papers(self._basis):
            return True
        marks = self._store.all()
        if marks is not self._basis.marks and marks != self._basis.marks:
            return True
        return self._store.saved_searches() != self._saved_searches

    def view(self, request: Request, rows_in_sight: int = 0) -> View:
        """That many papers are read at once, so that drawing them waits for no disk."""
        with self._index.reading():
            basis = self._renew_basis()
            view = Viewer(basis, self._saved_searches).view(request, self._index, self._store)
            list(view.listing.top(rows_in_sight))
            return view

    def overview(self, view: View, name: str = "") -> "Overview":
        """The map of a list, which is called so."""
        from index.browse.overview import Overview  # The first list should not wait for it.

        if not len(view.listing):
            raise Problem("No papers are listed")
        return Overview(view, name, self._index, self._store)

    def _has_same_papers(self, basis: Basis) -> bool:
        searcher = self._index.searcher
        with suppress(Problem), self._index.reading():
            return basis.searcher is searcher and basis.new is searcher.papers.new
        return True  # until the index is rebuilt

    def _renew_basis(self) -> Basis:
        basis = self._basis
        marks = self._store.all()
        if basis is None or not self._has_same_papers(basis):
            searcher = self._index.searcher
            basis = Basis(searcher, self._index.interest_in(searcher.papers), marks)
        elif marks is not basis.marks:
            basis = basis.with_marks(marks)
        self._basis = basis
        self._saved_searches = self._store.saved_searches()
        return basis
