"""What a list is compared with: what its search finds in each venue's previous edition."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from index.indexing.contents.facets import Facets
from index.map.page import Years
from index.model import Edition, Marks
from index.search.query.editions import editions_of_venue
from index.search.query.syntax import parse
from index.search.query.tree import AllOf, AnyOf, Leaf, Node, QueryField, grouped, rewritten
from index.search.searcher import Searcher
from index.store.arrayfile import Array


class Comparison(NamedTuple):
    years: Years
    now: Array  # the listed papers of the latest year, from the venues that have an earlier one
    before: Array

    def is_now(self, docs: Array) -> Array:
        """(docs,)"""
        return np.isin(docs, self.now)

    def growth(self, now: Array, before: Array) -> Array:
        """From counts of papers in the two years: by what factor their share has grown."""
        factor: Array = (now + 0.5) / (before + 0.5) * len(self.before) / len(self.now)
        return factor

    def surprise(self, now: Array, before: Array) -> Array:
        """Likewise: by how many standard errors `now` is above what chance would give."""
        share = len(self.now) / (len(self.now) + len(self.before))
        both = np.maximum(now + before, 1)
        errors: Array = (now - both * share) / np.sqrt(both * share * (1 - share))
        return errors


def comparison_for(
    searcher: Searcher, docs: Array, queries: Iterable[str], marks: Mapping[str, Marks]
) -> Comparison | None:
    """Together the `queries` selected `docs`."""
    facets = searcher.papers.facets
    years = facets.years(docs)
    latest = docs[years == years.max()]
    previous = _previous_editions(facets, latest)
    if not previous:
        return None
    tree = grouped(AllOf, [parse(query).tree for query in queries])
    is_before = searcher.tree_mask(_in_any_year(tree, facets), marks)
    is_before &= facets.in_editions(list(previous.values()))
    is_before[latest] = False
    before = np.flatnonzero(is_before)
    if not len(before):
        return None
    now = latest[facets.in_editions(list(previous)).take(latest)]
    return Comparison(Years(int(facets.years(before).max()), int(years.max())), now, before)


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


def _previous_editions(facets: Facets, docs: Array) -> dict[Edition, Edition]:
    """For each edition that `docs` are in, the one before it."""
    previous = {}
    for edition in facets.count(docs):
        dated = [each for each in facets.editions if each.venue == edition.venue and each.year]
        if edition.year and (earlier := [each for each in dated if each < edition]):
            previous[edition] = max(earlier)
    return previous
