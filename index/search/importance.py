"""How much each paper matters, from 0 to 1. A typical paper of any year has a half.

Behind it stands a lead: by how much the logarithm of its citations is above its year's mean.
Where no source counts them, `indexing.importance` has estimated it.
"""

import time
from typing import NamedTuple

import numpy as np

from index.search.evaluate.hits import best_slots
from index.search.facets import Facets
from index.search.numbers import numbers
from index.store.arrayfile import Array
from index.store.hashes import slots_among
from index.store.snapshot import Snapshot

IDS = "ids"
ESTIMATES = "estimates"

NOTABLE = 0.82  # about one paper in thirty
WELL_KNOWN_GAIN = 0.2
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
    leads = np.nan_to_num(stored_estimates(snapshot))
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


def stored_estimates(snapshot: Snapshot) -> Array:
    """(documents,): NaN for a paper that came after they were made."""
    assert snapshot.attachment
    ids_then = snapshot.attachment.read(IDS)
    then = snapshot.attachment.read(ESTIMATES)
    ids = snapshot.column("id")
    estimates = np.full(snapshot.size, np.nan, np.float32)
    both = slice(min(len(ids), len(ids_then)))
    np.copyto(estimates[both], then[both], where=ids[both] == ids_then[both])

    # A paper that has gained a source is a new document, and may have a new id too.
    others, owners = snapshot.listed("other_ids")
    docs = np.concatenate([owners, np.flatnonzero(np.isnan(estimates))])
    wanted = np.concatenate([others, ids[docs[len(owners) :]]])
    is_lacking = np.isnan(estimates[docs])
    docs, wanted = docs[is_lacking], wanted[is_lacking]
    slots = slots_among(ids_then, wanted)
    if len(slots):
        slots = slots[ids_then[slots].argsort()]
        nearest = slots.take(ids_then[slots].searchsorted(wanted), mode="clip")
        is_same = ids_then[nearest] == wanted
        np.fmax.at(estimates, docs[is_same], then[nearest[is_same]])
    return estimates
