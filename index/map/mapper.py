"""Puts the pages of one list's map together, each when it is first asked for."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from index.map.areas import OwnAreas, areas_of
from index.map.authors import Authors
from index.map.leading import Leading
from index.map.page import (
    NO_DOCS,
    OTHER,
    Comparison,
    Page,
    Peers,
    Region,
    Share,
    largest_first,
)
from index.map.reading import Reading
from index.map.subtopics import subtopics_of
from index.map.year_before import rising_phrases, with_trends
from index.model import Paper
from index.search.results import Results
from index.store.arrayfile import Array

MOST_VENUES = 12
SMALLEST_AREA_DIVIDED = 6  # papers
SMALLEST_DIVIDED = 60  # of any other region
SMALL_REST = 0.1  # So few papers without the venue's own area get no areas of their own.
NO_AREA_GIVEN = "No area given"


class Mapper:
    def __init__(
        self, listed: Results, name: str, around: Array | None, comparison: Comparison | None
    ) -> None:
        """There is at least one paper. `around` is what its search would find without its words."""
        papers = listed.papers
        docs = listed.hits.docs
        # Ids are hashes, so this is a shuffle that no order of the files can change.
        docs = docs[papers.snapshot.column("id").take(docs).argsort()]
        self._papers = papers
        self._reading = Reading(papers, docs, comparison.before if comparison else NO_DOCS)
        self._own_areas = OwnAreas(papers.snapshot)
        self.leading = Leading(listed, around)
        self.has_titles = self._reading.has_titles
        peers = Peers(comparison, comparison.before, comparison.now) if comparison else None
        self.whole = Region(name, docs, peers=peers)

    @cached_property
    def _authors(self) -> Authors:
        return Authors(self._reading)

    @cached_property
    def picks(self) -> Page:
        """One half of the first page. Either can be shown before the other is made."""
        return self._picks(self.whole)

    @cached_property
    def areas(self) -> Page:
        """The other half."""
        whole = self.whole
        own = self._own_areas.within(whole)
        rest = _outside(own, whole)
        if 2 * len(rest) > len(whole):  # The venues' areas are then only an addition.
            found = with_trends(areas_of(self._reading), self._reading, whole.peers)
        else:
            is_large = len(rest) > SMALL_REST * len(whole)
            found = areas_of(self._reading.of_part(rest)) if is_large else []
            if not found:
                remainder = Region(NO_AREA_GIVEN, rest, is_area=True, is_remainder=True)
                own = largest_first([*own, remainder])
            own = with_trends(own, self._reading, whole.peers)
        return Page(whole, own_areas=own, topics=found)

    def page(self, region: Region) -> Page:
        page = self._first_page() if region is self.whole else self._inner_page(region)
        return replace(page, authors=self._authors.most_frequent(region.docs))

    def _first_page(self) -> Page:
        return replace(
            self.picks,
            own_areas=self.areas.own_areas,
            topics=self.areas.topics,
            rising=rising_phrases(self.whole, self._reading, self._reading),
            venues=self._venues(self.whole.docs),
        )

    def _inner_page(self, region: Region) -> Page:
        page = self._picks(region)
        if len(region) < (SMALLEST_AREA_DIVIDED if region.is_area else SMALLEST_DIVIDED):
            return page
        reading = self._reading.of_part(region.docs)
        page = replace(page, rising=rising_phrases(region, reading, self._reading))
        if region.own_levels and (own := self._own_areas.within(region)):
            rest = Region(OTHER, _outside(own, region), is_remainder=True)
            areas = with_trends(largest_first([*own, rest]), reading, region.peers)
            return replace(page, own_areas=areas)
        return replace(page, topics=subtopics_of(region, reading, self._reading.mentions))

    def _picks(self, region: Region) -> Page:
        docs = region.docs
        if not len(docs):  # a year that only a key paper is from
            return Page(region, region.picks)
        ordered = self.leading.on_the_subject(docs, widely=region is self.whole or region.is_area)
        key_papers = self.leading.key_papers(ordered)
        own_years = self._papers.facets.years(docs)
        years = []
        for year in sorted({*own_years.tolist(), *key_papers} - {0}):
            picks = self._papers_at(key_papers.get(year, NO_DOCS))
            years.append(Region(str(year), docs[own_years == year], picks=picks))
        return Page(region, self._papers_at(self.leading.start_here(ordered)), years)

    def _papers_at(self, docs: Array) -> list[Paper]:
        return list(map(self._papers.at, docs.tolist()))

    def _venues(self, docs: Array) -> list[Share]:
        """The largest first. None where all the papers have the same."""
        facets = self._papers.facets
        shares = []
        for venue in sorted({edition.venue for edition in facets.count(docs)} - {""}):
            mask = facets.in_editions([each for each in facets.editions if each.venue == venue])
            region = Region(venue, docs[mask.take(docs)])
            # Marked papers whose source is gone may be listed, but are in no total.
            total = max(int(np.count_nonzero(mask & self._papers.present)), len(region))
            shares.append(Share(region, total))
        shares.sort(key=lambda share: len(share.region), reverse=True)
        return shares[:MOST_VENUES] if len(shares) > 1 else []


def _outside(parts: list[Region], region: Region) -> Array:
    """The documents of the region that are in none of its parts."""
    inside = np.concatenate([NO_DOCS, *(part.docs for part in parts)])
    return region.docs[~np.isin(region.docs, inside)]
