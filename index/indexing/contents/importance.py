"""How much each paper matters, from 0 to 1. A typical paper of any year has a half.

Behind it stands a lead: by how much the logarithm of its citations is above its year's mean.
Where no source counts them, `indexing.estimates` has estimated it.
"""

import time
from typing import NamedTuple

import numpy as np

from index.indexing.contents.facets import Facets
from index.indexing.contents.numbers import numbers
from index.store.arrayfile import Array, ArrayFile
from index.store.hits import best_slots
from index.store.runs import slots_among
from index.store.snapshot import Snapshot

IDS = "ids"
ESTIMATES = "estimates"

NOTABLE = 0.82  # about one paper in thirty
WELL_KNOWN_GAIN = 0.2
LANDMARK = 0.9  # with that gain, about one paper in seventy
STANDING_WEIGHT = 0.5  # against a cosine
LEAST_NEARNESS = 0.35

# The logarithm of a typical paper's citations rises towards a level, over some years.
FINAL_LEVEL = 4.3
YEARS_TO_RISE = 3
CURVE_WORTH = 100  # as many counted papers of a year; a few that someone chose are not typical


class Notable(NamedTuple):
    """The papers that may be brought up for a subject though they lack its words."""

    docs: Array
    vectors: Array
    standings: Array

    def nearest(self, centre: Array, among: Array, most: int) -> Array:
        """Of those in a mask, the best first."""
        cosines = self.vectors @ centre
        slots = np.flatnonzero(among.take(self.docs) & (cosines >= LEAST_NEARNESS))
        merits = cosines[slots] + STANDING_WEIGHT * self.standings[slots]
        nearest: Array = self.docs[slots[best_slots(merits, most)]]
        return nearest


def importances(snapshot: Snapshot, facets: Facets) -> Array:
    """(documents,): all 0 in a library that is too small to tell."""
    if snapshot.attachment is None:
        return np.zeros(snapshot.size, np.float32)
    leads = np.nan_to_num(_estimates(snapshot, snapshot.attachment))
    if snapshot.column("citations").any():
        citations = numbers(snapshot, "citations")
        docs = np.flatnonzero(snapshot.live & ~np.isnan(citations))
        leads[docs] = _leads(np.log1p(citations[docs]), facets.years(docs))
    scaled: Array = 1 / (1 + np.exp(-leads / 2))
    return scaled


def _leads(logarithms: Array, years: Array) -> Array:
    ages = np.maximum(time.gmtime().tm_year - years, 0) + 0.5
    by_age = FINAL_LEVEL * (1 - np.exp(-ages / YEARS_TO_RISE))
    sums = np.bincount(years, logarithms)[years] + CURVE_WORTH * by_age
    leads: Array = logarithms - sums / (np.bincount(years)[years] + CURVE_WORTH)
    return leads


def _estimates(snapshot: Snapshot, stored: ArrayFile) -> Array:
    """(documents,): NaN for a paper that came after they were made."""
    ids_then = stored.read(IDS)
    then = stored.read(ESTIMATES)
    ids = snapshot.column("id")
    estimates = np.full(snapshot.size, np.nan, np.float32)
    both = slice(min(len(ids), len(ids_then)))
    np.copyto(estimates[both], then[both], where=ids[both] == ids_then[both])

    # A paper that has gained a source is a new document, and may have a new id too.
    is_lacking = np.isnan(estimates)
    others, owners = snapshot.listed("other_ids")
    docs = np.concatenate([np.flatnonzero(is_lacking), owners[is_lacking[owners]]])
    wanted = np.concatenate([ids[is_lacking], others[is_lacking[owners]]])
    slots = slots_among(ids_then, wanted)
    by_id = dict(zip(ids_then[slots].tolist(), then[slots].tolist(), strict=True))
    np.fmax.at(estimates, docs, [by_id.get(id, np.nan) for id in wanted.tolist()])
    return estimates
