"""All that the reader shows for one request: the results, and how many each other scope has."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from index.browse.listing import Listing
from index.browse.scopes import as_listed, may_depend_on_marks, scope_query
from index.browse.venue_shelves import Counts, VenueShelves
from index.marks.store import MarkStore
from index.model import (
    DECISION_NAMES,
    DECISION_SIGNS,
    DECISIONS,
    EVERYTHING,
    Marks,
    Overview,
    Request,
    Scope,
    Shelf,
    Sort,
    tags_among,
)
from index.search.numbers import Number, known_numbers
from index.search.query.filters import STATES
from index.search.results import FIRST_PAGES, Results
from index.search.schema import HAS
from index.search.searcher import Searcher
from index.store.arrayfile import Array
from index.upkeep.live_index import LiveIndex

FIRST_ROWS = 60


class View(NamedTuple):
    request: Request  # as asked, except that a scope which has gone is dropped
    listing: Listing
    shelves: list[Shelf]
    library_size: int
    natural_sort: Sort  # the order of the results where the request names none
    sorts: list[Sort]  # those that mean something for this list
    has_pdfs: bool  # whether any paper in the library has one

    def has_same_basis(self, other: "View") -> bool:
        """Whether both answer one request from one commit of the index."""
        is_same_commit = self.listing.results.papers is other.listing.results.papers
        return is_same_commit and self.request == other.request


class _Basis:
    """One commit with one state of the marks, and what follows from them for any query."""

    def __init__(self, searcher: Searcher, marks: Mapping[str, Marks]) -> None:
        self.searcher = searcher
        self.marks = marks
        self._masks: dict[Scope, Array] = {}

    def with_marks(self, marks: Mapping[str, Marks]) -> "_Basis":
        basis = _Basis(self.searcher, marks)
        for scope, mask in self._masks.items():
            if not may_depend_on_marks(scope):
                basis._masks[scope] = mask
        return basis

    @cached_property
    def paper_counts(self) -> Counts:
        papers = self.searcher.papers
        return papers.facets.count(np.flatnonzero(papers.present))

    @cached_property
    def read_docs(self) -> Array:
        papers = self.searcher.papers
        is_read = STATES["read"]
        read = papers.mask_of(id for id, marks in self.marks.items() if is_read(marks))
        return np.flatnonzero(read & papers.present)

    @cached_property
    def read_counts(self) -> Counts:
        return self.searcher.papers.facets.count(self.read_docs)

    @cached_property
    def has_pdfs(self) -> bool:
        return self.searcher.papers.snapshot.frequency(HAS, "pdf") > 0

    @cached_property
    def known_numbers(self) -> list[Number]:
        return known_numbers(self.searcher.papers.snapshot)

    @cached_property
    def tags(self) -> list[str]:
        return tags_among(self.marks.values())

    def mask(self, scope: Scope) -> Array:
        """(documents,): whether each is in the scope."""
        if scope not in self._masks:
            self._masks[scope] = self._search_scope(scope)
        return self._masks[scope]

    def _search_scope(self, scope: Scope) -> Array:
        if not scope.saved_query:
            return self.searcher.mask(scope_query(scope), self.marks)
        # Only a whole search, with its prefixes and corrections, finds what was seen on saving it.
        found = self.searcher.search(scope.saved_query, self.marks)
        mask = np.zeros_like(self.searcher.papers.present)
        mask[found.hits.docs] = True
        return mask


class Browser:
    """`view` keeps what does not change from one keystroke to the next, and is for one thread."""

    def __init__(self, index: LiveIndex, store: MarkStore) -> None:
        self._index = index
        self._store = store
        self._basis = _Basis(index.searcher, {})
        self._saved_searches: dict[str, str] = {}

    def has_changed(self) -> bool:
        """Whether the papers, the marks or the saved searches differ from the last view's."""
        if self._basis.searcher is not self._index.searcher:
            return True
        marks = self._store.all()
        if marks is not self._basis.marks and marks != self._basis.marks:
            return True
        return self._store.saved_searches() != self._saved_searches

    def view(self, request: Request) -> View:
        self._renew_basis()
        with self._index.reading():
            return self._view(request)

    def overview(self, view: View) -> Overview:
        from index.search.overview import overview  # The first list should not wait for it.

        request = view.request
        results = view.listing.results
        searcher = self._index.searcher
        if searcher.papers is not results.papers:
            searcher = Searcher(results.papers.snapshot)
        queries = [request.query, request.scope.saved_query or scope_query(request.scope)]
        marks = self._store.all()
        with view.listing.reading():
            return overview(
                searcher, results.hits.docs, queries, marks, with_trend=not request.like
            )

    def _renew_basis(self) -> None:
        searcher = self._index.searcher
        marks = self._store.all()
        if searcher is not self._basis.searcher:
            self._basis = _Basis(searcher, marks)
        elif marks is not self._basis.marks:
            self._basis = self._basis.with_marks(marks)
        self._saved_searches = self._store.saved_searches()

    def _view(self, request: Request) -> View:
        basis = self._basis
        request = replace(request, scope=as_listed(request.scope, basis.paper_counts))
        # The user's own shelves also hold marked papers that no file holds any more.
        if request.like:
            with_gone = under_all = basis.searcher.similar(request.like)
        else:
            with_gone = basis.searcher.search(request.query, basis.marks, with_gone=True)
            under_all = with_gone.narrowed(basis.searcher.visible(request.query))

        shelves = self._shelves(request, under_all, with_gone)
        if not any(shelf.scope == request.scope for shelf in shelves):
            request = replace(request, scope=EVERYTHING)

        asks_for_more = request.query.strip() or request.like
        if request.scope == EVERYTHING:
            found = under_all
        elif request.scope.saved_query and not asks_for_more:
            found = basis.searcher.search(request.scope.saved_query, basis.marks)
        else:
            found = with_gone.narrowed(basis.mask(request.scope))

        results = found.sorted_by(request.sort or found.sort)
        # Done here, so that drawing the rows waits for no sorting and no disk.
        results.ordered(FIRST_PAGES)
        list(results.top(FIRST_ROWS))
        library_size = shelves[0].papers
        listing = Listing(results, self._index)
        return View(
            request, listing, shelves, library_size, found.sort, self._sorts(found), basis.has_pdfs
        )

    def _sorts(self, found: Results) -> list[Sort]:
        # A list that was not ranked has no matches to sort by.
        plain: list[Sort] = (
            ["match", "year", "source"] if found.sort == "match" else ["year", "source"]
        )
        return [*plain, *self._basis.known_numbers]

    def _shelves(self, request: Request, under_all: Results, with_gone: Results) -> list[Shelf]:
        papers = self._basis.paper_counts
        read = self._basis.read_counts
        everything = Shelf(
            "All",
            EVERYTHING,
            hits=len(under_all),
            papers=int(np.count_nonzero(self._basis.searcher.papers.present)),
            read=len(self._basis.read_docs),
        )
        own = self._own_shelves(with_gone, request.scope)
        venues = VenueShelves(under_all, request, papers, read)
        if venues.are_few:
            return [everything, *venues, *own]
        return [everything, *own, *venues]  # Below many venues, they would be out of sight.

    def _own_shelves(self, results: Results, chosen: Scope) -> Iterator[Shelf]:
        def hits_in(scope: Scope) -> int:
            in_scope = self._basis.mask(scope).take(results.hits.docs)
            return int(np.count_nonzero(in_scope))

        labels = {}
        for decision in DECISIONS:
            label = f"{DECISION_SIGNS[decision]} {DECISION_NAMES[decision]}"
            labels[Scope(decision=decision)] = label
        for tag in self._basis.tags:
            labels[Scope(tag=tag)] = f"#{tag}"
        for scope, label in labels.items():
            if scope == chosen or self._basis.mask(scope).any():
                yield Shelf(label, scope, hits_in(scope))

        for name, query in self._saved_searches.items():
            scope = Scope(saved_query=query)
            yield Shelf(f"/{name}", scope, hits_in(scope), saved_name=name)
