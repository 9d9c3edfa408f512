"""Puts the pages of one list's map together, each when it is first asked for."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from index.indexing.contents.schema import TEXT, TITLE
from index.map.areas import areas_of
from index.map.authors import Authors
from index.map.leading import Leading
from index.map.mentions import Mentions
from index.map.own_areas import OwnAreas
from index.map.page import (
    NO_DOCS,
    OTHER,
    Page,
    Peers,
    Region,
    Rise,
    Share,
    largest_first,
)
from index.map.reading import Reading
from index.map.rising import RiseFinder
from index.map.sample import mostly_have_titles, sample_of
from index.map.space import Space
from index.map.subtopics import subtopics_of
from index.map.trends import with_trends
from index.map.year_before import Comparison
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
        earlier = comparison.before if comparison else NO_DOCS
        sample = sample_of(papers, docs)
        mentions = Mentions(sample.papers)
        space = Space(papers, np.concatenate([docs, earlier]), sample, mentions.phrases)
        self._papers = papers
        self._comparison = comparison
        self._reading = Reading(docs, sample, mentions, space)
        self._own_areas = OwnAreas(papers.snapshot)
        self.leading = Leading(listed, around)
        self.has_titles = mostly_have_titles(papers, docs)
        peers = Peers(comparison.before, comparison.now) if comparison else None
        self.whole = Region(name, docs, peers=peers)

    @cached_property
    def _authors(self) -> Authors:
        return Authors(self._papers, self._reading.docs, self._reading.sample)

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
            found = self._with_trends(areas_of(self._reading), whole, self._reading)
        else:
            found = areas_of(self._read(rest)) if len(rest) > SMALL_REST * len(whole) else []
            if not found:
                remainder = Region(NO_AREA_GIVEN, rest, is_area=True, is_remainder=True)
                own = largest_first([*own, remainder])
            own = self._with_trends(own, whole, self._reading)
        return Page(whole, own_areas=own, topics=found)

    def page(self, region: Region) -> Page:
        page = self._first_page() if region is self.whole else self._inner_page(region)
        return replace(page, authors=self._authors.most_frequent(region.docs))

    def _first_page(self) -> Page:
        return replace(
            self.picks,
            own_areas=self.areas.own_areas,
            topics=self.areas.topics,
            rising=self._rising(self.whole, self._reading),
            venues=self._venues(self.whole.docs),
        )

    def _inner_page(self, region: Region) -> Page:
        page = self._picks(region)
        if len(region) < (SMALLEST_AREA_DIVIDED if region.is_area else SMALLEST_DIVIDED):
            return page
        reading = self._read(region.docs)
        page = replace(page, rising=self._rising(region, reading))
        if region.own_levels and (own := self._own_areas.within(region)):
            rest = Region(OTHER, _outside(own, region), is_remainder=True)
            areas = self._with_trends(largest_first([*own, rest]), region, reading)
            return replace(page, own_areas=areas)
        subtopics = subtopics_of(region, reading, self._reading.mentions, self._papers.snapshot)
        return replace(page, topics=subtopics)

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

    def _read(self, docs: Array) -> Reading:
        sample = sample_of(self._papers, docs)
        return Reading(docs, sample, Mentions(sample.papers), self._reading.space)

    def _with_trends(self, areas: list[Region], region: Region, reading: Reading) -> list[Region]:
        if self._comparison is None or region.peers is None:
            return areas
        return with_trends(areas, reading, region.peers, self._comparison)

    def _rising(self, region: Region, reading: Reading) -> list[Rise]:
        if self._comparison is None or region.peers is None:
            return []
        now = region.docs[self._comparison.is_now(region.docs)]
        if not len(now):
            return []
        if 2 * len(now) < len(region):  # The sample would hold too few of them.
            reading = self._read(now)
        field = TITLE if self.has_titles else TEXT
        finder = RiseFinder(self._papers.snapshot, self._comparison, field)
        return finder.among(now, region.peers, reading)


def _outside(parts: list[Region], region: Region) -> Array:
    """The documents of the region that are in none of its parts."""
    inside = np.concatenate([NO_DOCS, *(part.docs for part in parts)])
    outside: Array = region.docs[~np.isin(region.docs, inside)]
    return outside
