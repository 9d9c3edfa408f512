"""Whether areas have grown. Both years' papers are sorted into them by the same rule."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from index.search.meaning.table import unit_length
from index.search.overview.clusters import centred, closeness, nearest
from index.search.overview.page import Region, Trend
from index.search.overview.reading import Reading
from index.search.overview.year_before import Comparison
from index.store.arrayfile import Array

LEAST_GROWTH = 1.3  # times, either way
SIGNIFICANCE = 3.0  # standard errors


def with_trends(
    areas: Sequence[Region], reading: Reading, earlier: Array, comparison: Comparison
) -> list[Region]:
    """Each also gets its share of the `earlier` papers, which belong with those of the reading."""
    named = [area for area in areas if not area.is_remainder]
    if not named or not len(earlier):
        return list(areas)
    members = np.array([np.isin(reading.docs, area.docs) for area in named], np.float32)
    is_now = comparison.is_now(reading.docs)
    homes_now = closeness(reading.vectors, members).argmax(axis=0)[is_now]
    space = reading.space
    earlier_vectors = centred(space.vectors(earlier), around=space.vectors(reading.docs))
    homes_before = nearest(earlier_vectors, unit_length(members @ reading.vectors))

    now = np.bincount(homes_now, minlength=len(named))
    before = np.bincount(homes_before, minlength=len(named))
    growth = comparison.growth(now, before)
    is_marked = (growth >= LEAST_GROWTH) | (growth <= 1 / LEAST_GROWTH)
    is_marked &= abs(comparison.surprise(now, before)) >= SIGNIFICANCE
    shares = (members @ is_now) / len(comparison.now)

    compared = []
    for row, area in enumerate(named):
        share = float(shares[row])
        trend = Trend(min(share / growth[row], 1), share) if is_marked[row] and share else None
        compared.append(replace(area, earlier=earlier[homes_before == row], trend=trend))
    return compared + [area for area in areas if area.is_remainder]
