"""What the reader lists: the request, the ways of changing it, and keeping the lists true to it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from index.errors import Problem
from index.model import EVERYTHING, Paper, Place, Request, Scope
from index.text.safe import safe_line
from tui.context import Context
from tui.labels import short_name
from tui.reader.result_list import ResultList
from tui.reader.venue_list import VenueList

if TYPE_CHECKING:
    from index.library import View

UNREAD = "is:unread"


class _Fork(NamedTuple):
    """A place that was branched off from."""

    place: Place
    on_return: Callable[[], None] | None


class Navigator:
    def __init__(
        self, context: Context, on_query: Callable[[str], None], on_answer: Callable[[], None]
    ) -> None:
        self.venues = VenueList()
        self.results = ResultList(context.library)
        self.request = Request()
        self.view: View | None = None  # the latest answer, which may be to an earlier request
        self._context = context
        self._searches = context.background.searches
        self._on_query = on_query
        self._on_answer = on_answer
        self._trail: list[_Fork] = []
        self._opening_place: Place | None = None  # sought as papers arrive, until the user acts
        self._missed_id: str | None = None  # Half an import has dropped it from under the cursor.
        self._resting_place: Place | None = None
        self._saved_place: Place | None = None
        self._counts_are_due = False
        self._reload_is_due = False

    @property
    def home_place(self) -> Place:
        """Where to open next time: the latest place that a search finds again."""
        places = [*(fork.place for fork in self._trail), Place(self.request, self._current_id())]
        return [place for place in places if place.request.is_a_search][-1]

    @property
    def has_branched_off(self) -> bool:
        return bool(self._trail)

    def current_paper(self) -> Paper:
        if self.view and self.view.request != self.request:  # The search for it has failed.
            raise Problem("The list is not ready; try again in a moment")
        if paper := self.results.paper:
            return paper
        raise Problem("No paper is selected")

    def listed(self) -> "View":
        if self.view is None or not len(self.view.listing):
            raise Problem("No papers are listed")
        return self.view

    def list_name(self) -> str:
        request = self.listed().request
        parts = []
        if self.venues.shelf and request.scope != EVERYTHING:
            parts.append(self.venues.shelf.label)
        if request.part:
            parts.append(request.part.name)
        if request.query.strip():
            parts.append(request.query)
        if request.like:
            parts.append(f"like {short_name(request.like)}")
        if request.brief:
            parts.append(f"like {request.brief.name}")
        return safe_line(" · ".join(parts)) or "All"

    def save_place_if_resting(self) -> None:
        """Called regularly, because a reader that is killed gets no chance to save."""
        if self.home_place == self._resting_place:
            self.save_place()
        self._resting_place = self.home_place

    def save_place(self) -> None:
        # An index that is still being built may lack the saved place: no reason to forget it.
        is_seeking = self._opening_place and self._context.background.progress
        if self.view and not is_seeking and self.home_place != self._saved_place:
            self._saved_place = self.home_place
            self._context.library.memory.remember_place(self._saved_place)

    def open_at(self, place: Place) -> None:
        self._opening_place = place
        self.go_to(place)

    def start_over(self, place: Place) -> None:
        self._trail.clear()
        self.go_to(place)

    def user_has_acted(self) -> None:
        self._opening_place = None
        self._missed_id = None

    def go_to(self, place: Place) -> None:
        self._ask(place.request, partial(self._show, paper_id=place.paper_id))

    def show_undone(self, paper_id: str | None) -> None:
        """A list of the unread stays: reading is not undone, so a search could miss the paper."""
        view = self.view
        is_of_unread = view and view.request == self.request and UNREAD in view.whole_query.lower()
        if view and is_of_unread and paper_id and view.listing.row_of(paper_id) is not None:
            self._show(view, paper_id)
            self.recount()
        else:
            self.go_to(Place(self.request, paper_id))

    def search(self, query: str) -> None:
        if not self.request.part:
            self._trail.clear()
        # A chosen order is for one search. Under another, it would bury the paper that is meant.
        is_same_search = query.split()[:1] == self.request.query.split()[:1]
        sort = self.request.sort if is_same_search else None
        self.go_to(Place(self.request._replace(query=query, sort=sort, like=None, brief=None)))

    def enter(self, scope: Scope) -> None:
        if scope != self.request.scope:
            self.go_to(Place(self.request._replace(scope=scope)))

    def toggle_fold(self, scope: Scope) -> None:
        self._ask(self.request._replace(toggled=self.request.toggled ^ {scope}))

    def next_sort(self) -> None:
        if self.view is None:
            return
        natural = self.view.natural_sort
        sorts = self.view.sorts
        current = self.view.listing.sort
        following = sorts.index(current) + 1 if current in sorts else 0
        sort = sorts[following % len(sorts)]
        # The natural order is left unset, so that it follows the query.
        self.go_to(Place(self.request._replace(sort=None if sort == natural else sort)))

    def branch_off(self, place: Place, on_return: Callable[[], None] | None = None) -> None:
        """To another list, such that `back` returns to the paper under the cursor."""
        self._trail.append(_Fork(Place(self.request, self._current_id()), on_return))
        self.go_to(Place(place.request._replace(toggled=self.request.toggled), place.paper_id))

    def back(self) -> None:
        """To where the list branched off, or else clear the search, or else the scope."""
        is_narrowed_part = self.request.part and self.request.query
        if self._trail and not is_narrowed_part:
            place, on_return = self._trail.pop()
            self.go_to(place)
            if on_return:
                on_return()
        elif self.request.query:
            self.go_to(Place(self.request._replace(query="")))
        else:
            self.enter(EVERYTHING)

    def distrust_view(self) -> None:
        """After an import, even one that changed nothing: the last search may have failed."""
        self._reload_is_due = True

    def reload_if_changed(self) -> None:
        """Take up changes made elsewhere. A search that is under way is left to land first."""
        if not self._searches.is_idle:
            return
        if not self._reload_is_due and not self._context.library.browser.has_changed():
            return
        self._reload_is_due = False
        if self._opening_place:
            self.go_to(self._opening_place)
        else:
            self._ask(self.request)

    def recount(self) -> None:
        """Update the counts but not the list: a paper just judged must stay under the cursor."""
        view = self.view
        self._counts_are_due = not self._searches.is_idle  # Asking would displace that search.
        if self._counts_are_due:
            return
        if view and view.request == self.request:
            browser = self._context.library.browser
            self._searches.submit(partial(browser.recounted, view), self._show_counts)
        else:
            self._ask(self.request)

    def _ask(self, request: Request, then: Callable[["View"], None] | None = None) -> None:
        """Without `then`, the cursor stays on its paper."""
        self.request = request
        self._on_query(request.query)
        if self._context.background.is_open:
            self._counts_are_due = False
            library, rows = self._context.library, self.results.page
            then = then or self._show_keeping_cursor
            self._searches.submit(lambda: library.browser.view(request, rows), then)

    def _current_id(self) -> str | None:
        paper = self.results.paper
        return paper.id if paper else None

    def _show_keeping_cursor(self, view: "View") -> None:
        paper_id = self._missed_id or self._current_id()
        is_missed = paper_id and view.listing.row_of(paper_id) is None
        self._missed_id = paper_id if is_missed else None
        self._show(view, paper_id, otherwise=self.results.cursor)

    def _show(self, view: "View", paper_id: str | None, otherwise: int = 0) -> None:
        """The cursor goes to that paper if it is listed, and `otherwise` to that row."""
        row = view.listing.row_of(paper_id) if paper_id else None
        self.view = view
        self.request = view.request
        cursor = otherwise if row is None else row
        self.results.show(view.listing, cursor, view.common)
        self._show_shelves(view)

    def _show_counts(self, view: "View | None") -> None:
        if view:
            self.view = view
            self._show_shelves(view)
        else:  # The list no longer fits the counts: its shelf has gone, or the index has changed.
            self._ask(self.request)

    def _show_shelves(self, view: "View") -> None:
        self.venues.show(view.shelves, view.request.scope)
        self._on_answer()
        if self._counts_are_due:
            self.recount()
