"""All that the reader shows for one request: the results, and how many each other scope has."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from index.browse.listing import Listing
from index.browse.marked_papers import MarkedPapers
from index.browse.parts import in_part_order
from index.browse.scopes import as_listed, scope_query
from index.browse.venue_shelves import FEW_EDITIONS, VenueShelves
from index.model import (
    DECISION_NAMES,
    DECISION_SIGNS,
    DECISIONS,
    EVERYTHING,
    FOR_YOU,
    NEW,
    Project,
    Request,
    Scope,
    Shelf,
    Sort,
)
from index.search.results import FIRST_PAGES, Results
from index.updating.live_index import LiveIndex

LONG_LIST = 20  # papers; a few hits may share a venue by chance, and then it is news


class View(NamedTuple):
    request: Request  # as asked, except that a scope which has gone is dropped
    listing: Listing
    shelves: list[Shelf]
    library_size: int
    natural_sort: Sort  # the order of the results where the request names none
    sorts: list[Sort]  # those that mean something for this list
    has_pdfs: bool  # whether any paper in the library has one
    project: Project
    common: Scope  # the venue or edition of all that is listed, which no row need repeat

    @property
    def whole_query(self) -> str:
        """With its scope."""
        return f"{scope_query(self.request.scope)} {self.request.query}"


class Found(NamedTuple):
    """What a request finds in every scope."""

    under_all: Results
    with_gone: Results  # and the marked papers that no file holds any more


class Viewer:
    def __init__(self, marked: MarkedPapers) -> None:
        self._marked = marked

    def view(self, request: Request, everywhere: Found, index: LiveIndex) -> View:
        marked = self._marked
        under_all, with_gone = everywhere
        request = request._replace(scope=as_listed(request.scope, marked.paper_counts))
        shelves = self._shelves(request, under_all, with_gone)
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
        natural_sort = self._natural_sort(request.scope, common, found)
        results = marked.interest.in_order(found, request.sort or natural_sort)
        results.ordered(FIRST_PAGES)  # Done here, so that drawing waits for no sorting.
        return View(
            request,
            Listing(results, index),
            shelves,
            library_size=shelves[0].papers,
            natural_sort=natural_sort,
            sorts=self._sorts(is_ranked=found.sort == "match"),
            has_pdfs=marked.has_pdfs,
            project=marked.interest.marks.project,
            common=common,
        )

    def recounted(self, view: View, everywhere: Found) -> View | None:
        """With the same list. None if its shelf has gone."""
        shelves = self._shelves(view.request, *everywhere)
        if not any(shelf.scope == view.request.scope for shelf in shelves):
            return None
        sorts = self._sorts(is_ranked="match" in view.sorts)
        return view._replace(
            shelves=shelves, sorts=sorts, project=self._marked.interest.marks.project
        )

    def _natural_sort(self, scope: Scope, common: Scope, found: Results) -> Sort:
        if scope == FOR_YOU:
            return "interest"
        spans_editions = len(self._marked.paper_counts) > FEW_EDITIONS and not common.edition
        return "year" if found.sort == "source" and spans_editions else found.sort

    def find(self, request: Request) -> Found:
        searcher = self._marked.searcher
        if request.like:
            similar = searcher.similar(request.like)
            return Found(similar, similar)
        if request.brief:
            closest = self._marked.interest.closest_to(request.brief, searcher.search("", {}))
            return Found(closest, closest)
        if request.part and not request.query.strip():
            whole_part = in_part_order(searcher.papers, request.part)
            return Found(whole_part, whole_part)
        with_gone = searcher.search(request.query, self._marked.marks, with_gone=True)
        if request.part:
            in_part = with_gone.narrowed(searcher.papers.mask_of(request.part.ids))
            return Found(in_part, in_part)
        under_all = with_gone.narrowed(searcher.visible(request.query))
        if len(with_gone) and not len(under_all):  # They have stood in the way of a looser search.
            under_all = searcher.search(request.query, self._marked.marks)
        return Found(under_all, with_gone)

    def _sorts(self, *, is_ranked: bool) -> list[Sort]:
        # A list that was not ranked has no matches to sort by.
        sorts: list[Sort] = ["match"] if is_ranked else []
        sorts += ["importance"] if self._marked.searcher.papers.importance.any() else []
        sorts += ["year", "oldest"] if len(self._marked.paper_counts) > FEW_EDITIONS else ["year"]
        sorts += ["source", *self._marked.known_numbers]
        return [*sorts, "interest"] if self._marked.has_taste else sorts

    def _shelves(self, request: Request, under_all: Results, with_gone: Results) -> list[Shelf]:
        papers = self._marked.paper_counts
        read = self._marked.read_counts
        everything = Shelf(
            "All",
            EVERYTHING,
            hits=len(under_all),
            papers=int(np.count_nonzero(self._marked.searcher.papers.present)),
            read=len(self._marked.read_docs),
        )
        new = self._shelf_if(self._marked.new.any(), "New", NEW, under_all)
        for_you = self._shelf_if(self._marked.has_taste, "For you", FOR_YOU, under_all)
        own = list(self._own_shelves(with_gone, request.scope))
        venues = VenueShelves(under_all, request, papers, read)
        if venues.are_few:
            return [everything, *new, *venues, *for_you, *own]
        # A short pane has room for these and some venues, and for no more.
        own = [shelf for shelf in own if shelf.hits or shelf.scope == request.scope]
        kept = [shelf for shelf in own if shelf.scope.decision == "keep"]
        others = [shelf for shelf in own if shelf.scope.decision != "keep"]
        return [everything, *new, *for_you, *kept, *venues, *others]

    def _shelf_if(self, is_shown: object, label: str, scope: Scope, found: Results) -> list[Shelf]:
        return [Shelf(label, scope, self._hits_in(scope, found))] if is_shown else []

    def _own_shelves(self, results: Results, chosen: Scope) -> Iterator[Shelf]:
        labels = {}
        for decision in DECISIONS:
            label = f"{DECISION_SIGNS[decision]} {DECISION_NAMES[decision]}"
            labels[Scope(decision=decision)] = label
        for tag in self._marked.tags:
            labels[Scope(tag=tag)] = f"#{tag}"
        for scope, label in labels.items():
            if scope == chosen or self._marked.mask(scope).any():
                yield Shelf(label, scope, self._hits_in(scope, results))

        for name, query in self._marked.interest.marks.saved_searches.items():
            scope = Scope(saved_query=query)
            new = int(np.count_nonzero(self._marked.mask(scope) & self._marked.new))
            yield Shelf(f"/{name}", scope, self._hits_in(scope, results), saved_name=name, new=new)

    def _hits_in(self, scope: Scope, results: Results) -> int:
        return int(np.count_nonzero(self._marked.mask(scope).take(results.hits.docs)))


def _common_scope(chosen: Scope, found: Results) -> Scope:
    if chosen.edition:
        return Scope(chosen.venue, chosen.edition)
    if len(found) >= LONG_LIST:
        editions = list(found.editions())
        venue = editions[0].venue
        if all(edition.venue == venue for edition in editions):
            return Scope(venue, editions[0] if len(editions) == 1 else None)
    return Scope(chosen.venue)
