"""What has grown since the year before: areas, and the phrases that more of the papers use.

A list is compared with what its search finds in each venue's previous edition.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from index.indexing.contents.facets import Facets
from index.indexing.contents.schema import TEXT, TITLE
from index.map.clusters import centred, closeness
from index.map.page import Comparison, Peers, Region, Rise, Trend, Years
from index.map.reading import Reading
from index.model import Edition, Marks
from index.search.query.editions import editions_of_venue
from index.search.query.syntax import parse
from index.search.query.tree import AllOf, AnyOf, Leaf, Node, QueryField, Without, grouped, negated
from index.search.searcher import Searcher
from index.store.arrayfile import Array
from index.store.runs import mask_of
from index.text.word_kinds import capitalised

MOST_RISING = 8
LOOKED_UP = 130  # phrases
LEAST_MERIT = 0.55
LEAST_GROWTH = 1.6  # times
SIGNIFICANCE = 2.6  # standard errors
AS_SPELLED = 0.75  # of the sampled papers that the index finds
LEAST_AGREEMENT = 0.8  # of its papers must be where the rule for earlier papers would put them.
SAME_PAPERS = 0.6  # Two phrases that share so many of the rarer one's papers are one rise.

AREA_GROWTH = 1.3  # times, either way
AREA_SIGNIFICANCE = 3.0  # standard errors
AREA_AGREEMENT = 0.5  # between the rule and a venue's own area, which it may be unable to tell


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


def _in_any_year(node: Node | None, facets: Facets) -> Node | None:
    match node:
        case AllOf() | AnyOf():
            return grouped(type(node), [_in_any_year(child, facets) for child in node.children])
        case Without():
            return negated(_in_any_year(node.child, facets))
        case Leaf(field=QueryField.YEAR):
            return None
        case Leaf(field=QueryField.VENUE):  # It may hold a year, as `venue:iclr26` does.
            venues = {edition.venue for edition in editions_of_venue(node.text, facets.editions)}
            return grouped(AnyOf, [Leaf(venue, QueryField.VENUE) for venue in venues]) or node
    return node


def _previous_editions(facets: Facets, docs: Array) -> dict[Edition, Edition]:
    """For each edition that `docs` are in, the one before it."""
    previous = {}
    for edition in facets.count(docs):
        dated = [each for each in facets.editions if each.venue == edition.venue and each.year]
        if edition.year and (earlier := [each for each in dated if each < edition]):
            previous[edition] = max(earlier)
    return previous


def rising_phrases(region: Region, reading: Reading, in_list: Reading) -> list[Rise]:
    """The steepest first. They are counted in the titles, if the list's papers have them."""
    if (peers := region.peers) is None:
        return []
    comparison = peers.comparison
    now = region.docs[comparison.is_now(region.docs)]
    if not len(now):
        return []
    if 2 * len(now) < len(region):  # The sample would hold too few of them.
        reading = in_list.of_part(now)
    field = TITLE if in_list.has_titles else TEXT

    weights = reading.mentions.shares * (reading.merits >= LEAST_MERIT)
    rows = [row for row in np.argsort(-weights, kind="stable")[:LOOKED_UP] if weights[row]]
    is_now = mask_of(now, reading.papers.snapshot.size)
    is_before = mask_of(peers.before, reading.papers.snapshot.size)
    holders = [reading.postings(field, row).docs for row in rows]
    holders_now = [docs[is_now[docs]] for docs in holders]
    counts_now = np.array([len(docs) for docs in holders_now])
    counts_before = np.array([is_before[docs].sum() for docs in holders])

    growth = comparison.growth(counts_now, counts_before)
    surprise = comparison.surprise(counts_now, counts_before)
    scores = surprise * np.log(growth) * reading.merits[rows]
    is_open = (growth >= LEAST_GROWTH) & (surprise >= SIGNIFICANCE) & (counts_now > counts_before)
    rises: list[Rise] = []
    for place in sorted(np.flatnonzero(is_open).tolist(), key=lambda place: -scores[place]):
        docs = holders_now[place]
        is_new = not any(_overlap(docs, rise.region.docs) for rise in rises)
        is_comparable = np.isin(docs, peers.now).mean() >= LEAST_AGREEMENT
        if is_new and is_comparable and _are_as_spelled(docs, reading, rows[place]):
            name = capitalised(reading.mentions.phrases[rows[place]])
            rises.append(Rise(Region(name, docs), int(counts_before[place])))
    return rises[:MOST_RISING]


def _are_as_spelled(docs: Array, reading: Reading, row: int) -> bool:
    """The index finds stems, and `exploring` has that of `exploration`."""
    is_found = np.isin(reading.docs[reading.sample_rows], docs)
    as_spelled = np.count_nonzero(reading.mentions.strengths[row, is_found])
    return bool(as_spelled >= AS_SPELLED * is_found.sum())


def _overlap(docs: Array, others: Array) -> bool:
    shared = len(np.intersect1d(docs, others, assume_unique=True))
    return shared >= SAME_PAPERS * min(len(docs), len(others))


def with_trends(areas: list[Region], reading: Reading, peers: Peers | None) -> list[Region]:
    """The areas divide the reading. One rule sorts the `peers` of both years into them."""
    named = [area for area in areas if not area.is_remainder]
    if peers is None or not named:
        return areas
    years = peers.before, peers.now
    docs = np.unique(np.concatenate([reading.docs, *years]))
    vectors = centred(reading.space.vectors(docs), around=reading.space.vectors(reading.docs))
    members = np.array([np.isin(docs, area.docs) for area in named], np.float32)
    homes = closeness(vectors, members).argmax(axis=0)  # (docs,)

    compared = []
    for row, area in enumerate(named):
        before, now = (year[homes[docs.searchsorted(year)] == row] for year in years)
        own = Peers(peers.comparison, before, now)
        compared.append(replace(area, peers=own, trend=_trend(area, own)))
    return compared + [area for area in areas if area.is_remainder]


def _trend(area: Region, peers: Peers) -> Trend | None:
    comparison = peers.comparison
    latest = area.docs[comparison.is_now(area.docs)]
    if not len(latest) or np.isin(latest, peers.now).mean() < AREA_AGREEMENT:
        return None
    counts = np.array(len(peers.now)), np.array(len(peers.before))
    growth = float(comparison.growth(*counts))
    surprise = abs(comparison.surprise(*counts))
    if max(growth, 1 / growth) < AREA_GROWTH or surprise < AREA_SIGNIFICANCE:
        return None
    share = len(latest) / len(comparison.now)
    return Trend(before=min(share / growth, 1), now=share)
