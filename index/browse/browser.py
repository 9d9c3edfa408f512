"""Answers the reader's requests, and notices when the last answer is out of date."""

from contextlib import suppress
from typing import TYPE_CHECKING

from index.browse.marked_papers import MarkedPapers
from index.browse.scopes import may_filter_by_marks
from index.browse.view import Found, View, Viewer
from index.errors import Problem
from index.model import Request
from index.state.snapshot import Snapshot
from index.state.store import StateStore
from index.updating.live_index import LiveIndex

if TYPE_CHECKING:
    from index.browse.overview import Overview


class Browser:
    """`view` keeps what does not change from one keystroke to the next, and is for one thread."""

    def __init__(self, index: LiveIndex, store: StateStore) -> None:
        self._index = index
        self._store = store
        self._marked: MarkedPapers | None = None
        self._last: tuple[Request, Found] | None = None

    def has_changed(self) -> bool:
        """Whether the papers, the marks or the saved searches differ from the last view's."""
        if self._marked is None or not self._has_same_papers(self._marked):
            return True
        then, now = self._marked.interest.marks, self._store.snapshot()
        return now is not then and _as_shown(now) != _as_shown(then)

    def view(self, request: Request, rows_in_sight: int = 0) -> View:
        """That many papers are read at once, so that drawing them waits for no disk."""
        with self._index.reading():
            viewer = Viewer(self._renew_marked())
            view = viewer.view(request, self._found(request, viewer), self._index)
            list(view.listing.top(rows_in_sight))
            return view

    def recounted(self, view: View) -> View | None:
        """With the latest marks in its counts. None if its list no longer fits them."""
        with self._index.reading():
            marked = self._renew_marked()
            if marked.searcher.papers is not view.listing.results.papers:
                return None
            viewer = Viewer(marked)
            return viewer.recounted(view, self._found(view.request, viewer))

    def overview(self, view: View, name: str = "") -> "Overview":
        """The map of a list, which is called so."""
        from index.browse.overview import Overview  # The first list should not wait for it.

        if not len(view.listing):
            raise Problem("No papers are listed")
        return Overview(view, name, self._index)

    def _has_same_papers(self, marked: MarkedPapers) -> bool:
        searcher = self._index.searcher
        with suppress(Problem), self._index.reading():
            return marked.searcher is searcher and marked.new is searcher.papers.new
        return True  # until the index is rebuilt

    def _found(self, request: Request, viewer: Viewer) -> Found:
        """A mark, or another shelf, does not run the search again."""
        search = Request(request.query, like=request.like, brief=request.brief, part=request.part)
        if self._last is None or self._last[0] != search:
            self._last = search, viewer.find(search)
        return self._last[1]

    def _renew_marked(self) -> MarkedPapers:
        marked = self._marked
        marks = self._store.snapshot()
        if marked is None or not self._has_same_papers(marked):
            searcher = self._index.searcher
            marked = MarkedPapers(searcher, self._index.interest_in(searcher.papers, marks))
            self._last = None
        elif marks is not marked.interest.marks:
            marked = marked.with_marks_of(self._index.interest_in(marked.searcher.papers, marks))
            if self._last and (self._last[0].brief or may_filter_by_marks(self._last[0].query)):
                self._last = None
        self._marked = marked
        return marked


def _as_shown(marks: Snapshot) -> object:
    return marks.by_id, marks.saved_searches, marks.project, marks.brief
