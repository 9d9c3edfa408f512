"""The map of one list: its pages, how far the user is through each region, and their papers."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from index.browse.listing import Listing, View
from index.browse.marked_papers import MarkedPapers
from index.browse.scopes import scope_query
from index.map.mapper import Mapper
from index.map.page import NO_DOCS, Page, Region
from index.map.year_before import comparison_for
from index.model import EVERYTHING, Paper, Part, Request, Scope
from index.search.results import in_part_order
from index.updating.live_index import LiveIndex

YEAR_ROWS = 8  # So many fit a small screen, below the papers to start with.
MOST_YEAR_ROWS = 16  # where the early years are not thin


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
            comparison = around = None
            if request.is_a_search:
                marks = index.user.store.snapshot().by_id
                comparison = comparison_for(self._searcher, docs, queries, marks)
                around = self._searcher.surroundings(view.whole_query, marks)
            self._mapper = mapper = Mapper(view.listing.results, name, around, comparison)
            # A list that no words have ranked is a library or a conference, and not one topic.
            self.opens_on_areas = "match" not in view.sorts and bool(
                mapper.areas.own_areas or mapper.areas.topics
            )
            # Only what the map opens on. The `page` of its region has the rest.
            self.first_page = mapper.areas if self.opens_on_areas else mapper.picks
        self.years = comparison.years if comparison else None
        self.has_titles = self._mapper.has_titles  # A rise is then counted in them.
        self._pages: dict[Region, Page] = {}
        self._spans: dict[Region, Region] = {}  # by their last year
        self.recount()

    def is_of(self, view: View) -> bool:
        """Whether that lists the same papers for the same reason, in whatever order."""
        own = self._view
        as_own = view.request._replace(sort=own.request.sort, toggled=own.request.toggled)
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

    def start_here(self, page: Page) -> Region:
        """Its papers to read first, as a list of their own."""
        return Region("Start here", NO_DOCS, picks=page.start_here)

    def folded_years(self, page: Page) -> list[Region]:
        """Where they are many, the thin early ones are one row."""
        years = page.years
        sizes = [len(year) for year in years]
        thin = sum(so_far <= max(sizes) for so_far in accumulate(sizes))
        early = max(min(thin, len(years) - YEAR_ROWS + 1), len(years) - MOST_YEAR_ROWS + 1)
        if early < 2:
            return list(years)
        last = years[early - 1]
        if last not in self._spans:
            self._spans[last] = _span(years[:early])
        return [self._spans[last], *years[early:]]

    def recount(self) -> None:
        """Take up the marks as they are now."""
        with self._view.listing.reading():
            marked = MarkedPapers(self._searcher, self._index.interest_in(self._papers))
            is_kept = marked.mask(Scope(decision="keep"))
            is_read = is_kept.copy()
            is_read[marked.read_docs] = True
        self._is_read = is_read
        self._is_kept = is_kept

    def seen(self, region: Region) -> Seen:
        return Seen(int(self._is_read[region.docs].sum()), int(self._is_kept[region.docs].sum()))

    def request(self, region: Region) -> Request:
        """Lists the region. A shelf of marks is left behind, as papers come and go there."""
        scope = self._view.request.scope
        is_within = scope.venue and self._are_listed(region.picks)
        return Request(scope=scope if is_within else EVERYTHING, part=self._part(region))

    def listing(self, region: Region) -> Listing:
        listing = self._view.listing
        with listing.reading():
            return listing.with_results(in_part_order(self._papers, self._part(region)))

    def _are_listed(self, papers: Sequence[Paper]) -> bool:
        ids = {paper.id for paper in papers}
        return self._view.listing.ids_among(ids) == ids

    def _part(self, region: Region) -> Part:
        ids = [paper.id for paper in region.picks]
        if not len(region):
            return Part(region.name, tuple(ids), "oldest first")
        with self._view.listing.reading():
            ids += self._papers.ids(self._mapper.leading.in_order(region.docs))
        return Part(region.name, tuple(dict.fromkeys(ids)))


def _span(years: Sequence[Region]) -> Region:
    """Each year's key paper heads it, the fullest year's first."""
    fullest_first = sorted(years, key=len)[::-1]
    return Region(
        f"{years[0].name}–{years[-1].name}",
        np.concatenate([year.docs for year in years]),
        picks=[paper for year in fullest_first for paper in year.picks[:1]],
    )
