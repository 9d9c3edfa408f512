"""Whether areas have grown. Both years' papers are sorted into them by the same rule."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from index.map.clusters import centred, closeness
from index.map.page import Peers, Region, Trend
from index.map.reading import Reading
from index.map.year_before import Comparison

LEAST_GROWTH = 1.3  # times, either way
SIGNIFICANCE = 3.0  # standard errors
LEAST_AGREEMENT = 0.5  # between the rule and a venue's own area, which it may be unable to tell


def with_trends(
    areas: Sequence[Region], reading: Reading, peers: Peers, comparison: Comparison
) -> list[Region]:
    """The areas divide the papers of the reading, and each gets its share of their `peers`."""
    named = [area for area in areas if not area.is_remainder]
    if not named:
        return list(areas)
    docs = np.unique(np.concatenate([reading.docs, *peers]))
    vectors = centred(reading.space.vectors(docs), around=reading.space.vectors(reading.docs))
    members = np.array([np.isin(docs, area.docs) for area in named], np.float32)
    homes = closeness(vectors, members).argmax(axis=0)  # (docs,)

    compared = []
    for row, area in enumerate(named):
        own = Peers(*(year[homes[docs.searchsorted(year)] == row] for year in peers))
        compared.append(replace(area, peers=own, trend=_trend(area, own, comparison)))
    return compared + [area for area in areas if area.is_remainder]


def _trend(area: Region, peers: Peers, comparison: Comparison) -> Trend | None:
    latest = area.docs[comparison.is_now(area.docs)]
    if not len(latest) or np.isin(latest, peers.now).mean() < LEAST_AGREEMENT:
        return None
    counts = np.array(len(peers.now)), np.array(len(peers.before))
    growth = float(comparison.growth(*counts))
    if max(growth, 1 / growth) < LEAST_GROWTH or abs(comparison.surprise(*counts)) < SIGNIFICANCE:
        return None
    share = len(latest) / len(comparison.now)
    return Trend(before=min(share / growth, 1), now=share)
