"""The map of one list: its pages, how far the user is through each region, and their papers."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from index.browse.basis import Basis
from index.browse.listing import Listing
from index.browse.parts import in_part_order
from index.browse.scopes import scope_query
from index.browse.view import View
from index.model import EVERYTHING, Part, Request, Scope
from index.search.overview.mapper import Mapper
from index.search.overview.page import Page, Region
from index.search.overview.year_before import comparison_for
from index.upkeep.live_index import LiveIndex


class Seen(NamedTuple):
    """How many of a region's papers."""

    read: int
    kept: int


class Overview:
    """Making it, `page` and `recount` take time, and are for one thread. The rest is quick."""

    def __init__(self, view: View, name: str, index: LiveIndex) -> None:
        self._view = view
        self._index = index
        self._papers = papers = view.listing.results.papers
        self._searcher = index.searcher_of(papers)
        request = view.request
        docs = view.listing.results.hits.docs
        queries = [request.query, request.scope.saved_query or scope_query(request.scope)]
        with view.listing.reading():
            comparison = None
            if request.is_a_search:
                comparison = comparison_for(
                    self._searcher, docs, queries, index.user.store.snapshot().by_id
                )
            self._mapper = Mapper(papers, name, docs, comparison)
        self.years = comparison.years if comparison else None
        self.has_titles = self._mapper.has_titles  # A rise is then counted in them.
        # The `page` of its region adds what is rising, and the authors.
        self.first_page = self._mapper.first_page
        self._pages: dict[Region, Page] = {}
        self.recount()

    def is_of(self, view: View) -> bool:
        """Whether that lists the same papers for the same reason, in whatever order."""
        own = self._view
        as_own = replace(view.request, sort=own.request.sort, toggled=own.request.toggled)
        results = view.listing.results
        is_same_commit = results.papers is self._papers
        has_same_docs = np.array_equal(results.hits.docs, own.listing.results.hits.docs)
        return as_own == own.request and is_same_commit and has_same_docs

    def page(self, region: Region) -> Page:
        if region not in self._pages:
            with self._view.listing.reading():
                self._pages[region] = self._mapper.page(region)
        return self._pages[region]

    def page_if_ready(self, region: Region) -> Page | None:
        return self._pages.get(region)

    def recount(self) -> None:
        """Take up the marks as they are now."""
        with self._view.listing.reading():
            basis = Basis(self._searcher, self._index.interest_in(self._papers))
            is_kept = basis.mask(Scope(decision="keep"))
            is_read = is_kept.copy()
            is_read[basis.read_docs] = True
        self._is_read = is_read
        self._is_kept = is_kept

    def seen(self, region: Region) -> Seen:
        return Seen(int(self._is_read[region.docs].sum()), int(self._is_kept[region.docs].sum()))

    def request(self, region: Region) -> Request:
        """Lists the region. A shelf of marks is left behind, as papers come and go there."""
        scope = self._view.request.scope
        return Request(scope=scope if scope.venue else EVERYTHING, part=self._part(region))

    def listing(self, region: Region) -> Listing:
        listing = self._view.listing
        with listing.reading():
            return listing.with_results(in_part_order(self._papers, self._part(region)))

    def _part(self, region: Region) -> Part:
        with self._view.listing.reading():
            ids = self._papers.ids(self._mapper.leading.in_order(region.docs))
        return Part(region.name, tuple(ids))
