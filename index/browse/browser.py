"""Answers the reader's requests, and notices when the last answer is out of date."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from index.browse.listing import Listing, View
from index.browse.marked_papers import MarkedPapers
from index.browse.scopes import as_listed, may_filter_by_marks
from index.browse.shelves import FEW_EDITIONS, shelves_for
from index.errors import Problem
from index.model import EVERYTHING, FOR_YOU, Request, Scope, Sort
from index.search.results import FIRST_PAGES, Results, in_part_order
from index.state.snapshot import Snapshot
from index.state.store import StateStore
from index.updating.live_index import LiveIndex

if TYPE_CHECKING:
    from index.browse.overview import Overview

LONG_LIST = 20  # papers; a few hits may share a venue by chance, and then it is news


class Found(NamedTuple):
    """What a request finds in every scope."""

    under_all: Results
    with_gone: Results  # and the marked papers that no file holds any more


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
            view = self._view(request, self._renew_marked())
            list(view.listing.top(rows_in_sight))
            return view

    def recounted(self, view: View) -> View | None:
        """With the latest marks in its counts. None if its list no longer fits them."""
        with self._index.reading():
            marked = self._renew_marked()
            if marked.searcher.papers is not view.listing.results.papers:
                return None
            shelves = shelves_for(view.request, marked, *self._found(view.request, marked))
            if not any(shelf.scope == view.request.scope for shelf in shelves):
                return None
            sorts = _sorts(marked, is_ranked="match" in view.sorts)
            project = marked.interest.marks.project
            return view._replace(shelves=shelves, sorts=sorts, project=project)

    def overview(self, view: View, name: str = "") -> "Overview":
        """The map of a list, which is called so."""
        from index.browse.overview import Overview  # The first list should not wait for it.

        if not len(view.listing):
            raise Problem("No papers are listed")
        return Overview(view, name, self._index)

    def _view(self, request: Request, marked: MarkedPapers) -> View:
        under_all, with_gone = self._found(request, marked)
        request = request._replace(scope=as_listed(request.scope, marked.paper_counts))
        shelves = shelves_for(request, marked, under_all, with_gone)
        if not any(shelf.scope == request.scope for shelf in shelves):
            request = request._replace(scope=EVERYTHING)

        asks_for_more = request.query.strip() or not request.is_a_search
        if request.scope == EVERYTHING:
            found = under_all
        elif request.scope.saved_query and not asks_for_more:
            found = marked.searcher.search(request.scope.saved_query, marked.marks)
        else:
            is_own = request.scope.decision or request.scope.tag or request.scope.saved_query
            found = (with_gone if is_own else under_all).narrowed(marked.mask(request.scope))

        common = _common_scope(request.scope, found)
        natural_sort = _natural_sort(marked, request.scope, common, found)
        results = marked.interest.in_order(found, request.sort or natural_sort)
        results.ordered(FIRST_PAGES)  # Done here, so that drawing waits for no sorting.
        return View(
            request,
            Listing(results, self._index),
            shelves,
            library_size=shelves[0].papers,
            natural_sort=natural_sort,
            sorts=_sorts(marked, is_ranked=found.sort == "match"),
            has_pdfs=marked.has_pdfs,
            project=marked.interest.marks.project,
            common=common,
        )

    def _has_same_papers(self, marked: MarkedPapers) -> bool:
        searcher = self._index.searcher
        with suppress(Problem), self._index.reading():
            return marked.searcher is searcher and marked.new is searcher.papers.new
        return True  # until the index is rebuilt

    def _found(self, request: Request, marked: MarkedPapers) -> Found:
        """A mark, or another shelf, does not run the search again."""
        search = Request(request.query, like=request.like, brief=request.brief, part=request.part)
        if self._last is None or self._last[0] != search:
            self._last = search, _find(search, marked)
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


def _find(request: Request, marked: MarkedPapers) -> Found:
    searcher = marked.searcher
    if request.like:
        similar = searcher.similar(request.like)
        return Found(similar, similar)
    if request.brief:
        closest = marked.interest.closest_to(request.brief, searcher.search("", {}))
        return Found(closest, closest)
    if request.part and not request.query.strip():
        whole_part = in_part_order(searcher.papers, request.part)
        return Found(whole_part, whole_part)
    with_gone = searcher.search(request.query, marked.marks, with_gone=True)
    if request.part:
        in_part = with_gone.narrowed(searcher.papers.mask_of(request.part.ids))
        return Found(in_part, in_part)
    under_all = with_gone.narrowed(searcher.visible(request.query))
    if len(with_gone) and not len(under_all):  # They have stood in the way of a looser search.
        under_all = searcher.search(request.query, marked.marks)
    return Found(under_all, with_gone)


def _sorts(marked: MarkedPapers, *, is_ranked: bool) -> list[Sort]:
    # A list that was not ranked has no matches to sort by.
    sorts: list[Sort] = ["match"] if is_ranked else []
    sorts += ["importance"] if marked.searcher.papers.importance.any() else []
    sorts += ["year", "oldest"] if len(marked.paper_counts) > FEW_EDITIONS else ["year"]
    sorts += ["source", *marked.known_numbers]
    return [*sorts, "interest"] if marked.has_taste else sorts


def _natural_sort(marked: MarkedPapers, scope: Scope, common: Scope, found: Results) -> Sort:
    if scope == FOR_YOU:
        return "interest"
    spans_editions = len(marked.paper_counts) > FEW_EDITIONS and not common.edition
    return "year" if found.sort == "source" and spans_editions else found.sort


def _common_scope(chosen: Scope, found: Results) -> Scope:
    if chosen.edition:
        return Scope(chosen.venue, chosen.edition)
    if len(found) >= LONG_LIST:
        editions = list(found.editions)
        venue = editions[0].venue
        if all(edition.venue == venue for edition in editions):
            return Scope(venue, editions[0] if len(editions) == 1 else None)
    return Scope(chosen.venue)
