"""Puts an overview together: the shares of years and venues, and which papers topics compare."""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from index.model import Edition, Marks, Overview, Share
from index.search.analysis import stem_each, words
from index.search.facets import Facets
from index.search.overview.topics import TopicFinder
from index.search.query.editions import editions_of_venue
from index.search.query.syntax import parse, quote
from index.search.query.tree import (
    AllOf,
    AnyOf,
    Leaf,
    Node,
    QueryField,
    grouped,
    rewritten,
    wanted_leaves,
)
from index.search.searcher import Searcher
from index.store.arrayfile import Array

Counts = Mapping[Edition, int]


def overview(
    searcher: Searcher,
    docs: Array,
    queries: Iterable[str],
    marks: Mapping[str, Marks],
    *,
    with_trend: bool,
) -> Overview:
    """Together the `queries` selected `docs`. Without their years they find the year before."""
    tree = grouped(AllOf, [parse(query).tree for query in queries])
    facets = searcher.papers.facets
    library = np.flatnonzero(searcher.papers.present)
    listed = facets.count(docs)
    everything = facets.count(library)
    finder = TopicFinder(searcher.papers, searcher.evaluator, _asked_stems(tree))

    rising = []
    rising_since = None
    if with_trend:
        latest = _of_latest_year(facets, docs)
        in_any_year = searcher.tree_mask(_in_any_year(tree, facets), marks)
        before = np.flatnonzero(in_any_year & _in_previous_editions(facets, latest))
        if len(before):
            rising = finder.rising(latest, before)
            rising_since = int(facets.years(before).max())
    return Overview(
        papers=len(docs),
        years=_year_shares(listed, everything),
        venues=_venue_shares(listed, everything),
        topics=finder.characteristic(docs, library),
        rising=rising,
        rising_since=rising_since,
    )


def _in_any_year(tree: Node | None, facets: Facets) -> Node | None:
    """A year may also be part of a venue, as in `venue:iclr26`."""

    def without_year(leaf: Leaf) -> Node | None:
        if leaf.field is QueryField.YEAR:
            return None
        if leaf.field is not QueryField.VENUE:
            return leaf
        venues = {edition.venue for edition in editions_of_venue(leaf.text, facets.editions)}
        return grouped(AnyOf, [Leaf(venue, QueryField.VENUE) for venue in venues]) or leaf

    return rewritten(tree, without_year)


def _asked_stems(tree: Node | None) -> set[str]:
    stems: set[str] = set()
    for leaf in wanted_leaves(tree):
        if leaf.field is None:
            stems.update(stem_each(words(leaf.text)))
    return stems


def _year_shares(listed: Counts, everything: Counts) -> list[Share]:
    totals = _by_year(everything)
    shares = []
    for year, papers in sorted(_by_year(listed).items(), reverse=True):
        query = f"year:{year}"
        shares.append(_share(str(year), query, papers, totals[year]))
    return shares


def _venue_shares(listed: Counts, everything: Counts) -> list[Share]:
    totals = _by_venue(everything)
    shares = []
    for venue, papers in _by_venue(listed).most_common():
        query = f"venue:{quote(venue)}"
        shares.append(_share(venue, query, papers, totals[venue]))
    return shares


def _share(label: str, query: str, papers: int, total: int) -> Share:
    """Marked papers whose source is gone may be listed, but are in no total."""
    return Share(label, query, papers, of=max(papers, total))


def _by_year(counts: Counts) -> Counter[int]:
    totals: Counter[int] = Counter()
    for edition, papers in counts.items():
        if edition.year:
            totals[edition.year] += papers
    return totals


def _by_venue(counts: Counts) -> Counter[str]:
    totals: Counter[str] = Counter()
    for edition, papers in counts.items():
        totals[edition.venue] += papers
    return totals


def _of_latest_year(facets: Facets, docs: Array) -> Array:
    years = facets.years(docs)
    latest: Array = docs[years == years.max(initial=0)]
    return latest


def _in_previous_editions(facets: Facets, docs: Array) -> Array:
    """(documents,): whether each is in the edition before one of those that `docs` are in."""
    previous = []
    for edition in facets.count(docs):
        earlier = [other for other in facets.editions if _precedes(other, edition)]
        if earlier:
            previous.append(max(earlier))
    return facets.in_editions(previous)


def _precedes(edition: Edition, other: Edition) -> bool:
    if not (edition.year and other.year):
        return False
    return edition.venue == other.venue and edition.year < other.year
