"""Answers the reader's requests, and notices when the last answer is out of date."""

from contextlib import suppress
from typing import TYPE_CHECKING

from index.browse.basis import Basis
from index.browse.scopes import may_filter_by_marks
from index.browse.view import Found, View, Viewer
from index.errors import Problem
from index.model import Request
from index.state.snapshot import Snapshot
from index.state.store import StateStore
from index.upkeep.live_index import LiveIndex

if TYPE_CHECKING:
    from index.browse.overview import Overview


class Browser:
    """`view` keeps what does not change from one keystroke to the next, and is for one thread."""

    def __init__(self, index: LiveIndex, store: StateStore) -> None:
        self._index = index
        self._store = store
        self._basis: Basis | None = None
        self._last: tuple[Request, Found] | None = None

    def has_changed(self) -> bool:
        """Whether the papers, the marks or the saved searches differ from the last view's."""
        if self._basis is None or not self._has_same_papers(self._basis):
            return True
        then, now = self._basis.interest.marks, self._store.snapshot()
        return now is not then and _as_shown(now) != _as_shown(then)

    def view(self, request: Request, rows_in_sight: int = 0) -> View:
        """That many papers are read at once, so that drawing them waits for no disk."""
        with self._index.reading():
            viewer = Viewer(self._renew_basis())
            view = viewer.view(request, self._found(request, viewer), self._index)
            list(view.listing.top(rows_in_sight))
            return view

    def recounted(self, view: View) -> View | None:
        """With the latest marks in its counts. None if its list no longer fits them."""
        with self._index.reading():
            basis = self._renew_basis()
            if basis.searcher.papers is not view.listing.results.papers:
                return None
            viewer = Viewer(basis)
            return viewer.recounted(view, self._found(view.request, viewer))

    def overview(self, view: View, name: str = "") -> "Overview":
        """The map of a list, which is called so."""
        from index.browse.overview import Overview  # The first list should not wait for it.

        if not len(view.listing):
            raise Problem("No papers are listed")
        return Overview(view, name, self._index)

    def _has_same_papers(self, basis: Basis) -> bool:
        searcher = self._index.searcher
        with suppress(Problem), self._index.reading():
            return basis.searcher is searcher and basis.new is searcher.papers.new
        return True  # until the index is rebuilt

    def _found(self, request: Request, viewer: Viewer) -> Found:
        """A mark, or another shelf, does not run the search again."""
        search = Request(request.query, like=request.like, brief=request.brief, part=request.part)
        if self._last is None or self._last[0] != search:
            self._last = search, viewer.find(search)
        return self._last[1]

    def _renew_basis(self) -> Basis:
        basis = self._basis
        marks = self._store.snapshot()
        if basis is None or not self._has_same_papers(basis):
            searcher = self._index.searcher
            basis = Basis(searcher, self._index.interest_in(searcher.papers, marks))
            self._last = None
        elif marks is not basis.interest.marks:
            basis = basis.with_marks_of(self._index.interest_in(basis.searcher.papers, marks))
            if self._last and (self._last[0].brief or may_filter_by_marks(self._last[0].query)):
                self._last = None
        self._basis = basis
        return basis


def _as_shown(marks: Snapshot) -> object:
    return marks.by_id, marks.saved_searches, marks.project, marks.brief
