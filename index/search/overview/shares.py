"""How a list is spread over years and venues."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from index.model import Edition
from index.search.overview.page import Region, Share
from index.search.papers import Papers
from index.store.arrayfile import Array

MOST_SHARES = 12


def year_shares(papers: Papers, docs: Array) -> list[Share]:
    """The latest first."""
    shares = _shares(papers, docs, lambda edition: str(edition.year or ""))
    return sorted(shares, key=lambda share: share.region.name, reverse=True)[:MOST_SHARES]


def venue_shares(papers: Papers, docs: Array) -> list[Share]:
    """The largest first."""
    shares = _shares(papers, docs, lambda edition: edition.venue)
    return sorted(shares, key=lambda share: len(share.region), reverse=True)[:MOST_SHARES]


def _shares(papers: Papers, docs: Array, name_of: Callable[[Edition], str]) -> list[Share]:
    """None where all the papers have the same."""
    facets = papers.facets
    names = set(map(name_of, facets.count(docs))) - {""}
    if len(names) < 2:
        return []
    editions = defaultdict(list)
    for edition in facets.editions:
        editions[name_of(edition)].append(edition)
    shares = []
    for name in sorted(names):
        mask = facets.in_editions(editions[name])
        region = Region(name, docs[mask.take(docs)])
        # Marked papers whose source is gone may be listed, but are in no total.
        total = max(int(np.count_nonzero(mask & papers.present)), len(region))
        shares.append(Share(region, total))
    return shares
