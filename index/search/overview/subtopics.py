"""Divides an area into subtopics. Each is a phrase: the papers that use it, and others like them."""

from math import sqrt

import numpy as np

from index.search.analysis import stem_each, words
from index.search.evaluate.phrases import phrase_postings
from index.search.overview.clusters import closeness
from index.search.overview.mentions import IN_PASSING
from index.search.overview.page import OTHER, Region, capitalised, largest_first
from index.search.overview.reading import Reading
from index.search.schema import TEXT
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot

MOST_SUBTOPICS = 14
WIDEST = 0.45  # A phrase that more of the papers use is the area itself.
NARROWEST = 0.008
SAME_PAPERS = 0.65  # Two phrases that share so many of the rarer one's papers are one subtopic.
# A paper belongs where its cosine, with this gain for using the phrase, is above the bar.
GAIN_OF_USE = 0.8
LOWEST_BAR = 0.2
BAR = 0.75  # of the cosine that is usual among the papers that use the phrase


def subtopics_of(region: Region, reading: Reading, snapshot: Snapshot) -> list[Region]:
    """None, or at least two."""
    mentions = reading.mentions
    merits = mentions.merits * _is_narrower(region, reading)
    rows = _chosen_phrases(reading, merits)
    if len(rows) < 2:
        return []
    strengths = _strengths_in_all(reading, rows, snapshot)
    affinities = _affinities(reading.vectors, strengths, merits[rows])

    is_viable = np.bincount(affinities.argmax(axis=0), affinities.max(axis=0) > 0, len(rows)) > 1
    affinities[~is_viable] = 0
    homes = affinities.argmax(axis=0)
    has_home = affinities.max(axis=0) > 0
    subtopics = []
    for home, row in enumerate(rows):
        docs = reading.docs[has_home & (homes == home)]
        subtopics.append(Region(capitalised(mentions.phrases[row]), docs))
    if is_viable.sum() < 2:
        return []
    return largest_first([*subtopics, Region(OTHER, reading.docs[~has_home], is_remainder=True)])


def _is_narrower(region: Region, reading: Reading) -> Array:
    """(phrases,): whether each is fit for a part of the region."""
    mentions = reading.mentions
    shares = mentions.strengths.mean(axis=1)
    is_its_name = np.array([capitalised(text) == region.name for text in mentions.phrases], bool)
    is_narrower: Array = (shares >= NARROWEST) & (shares <= WIDEST) & ~is_its_name
    return is_narrower


def _affinities(vectors: Array, strengths: Array, merits: Array) -> Array:
    """(phrases, papers): above 0 where the paper belongs. A sharper subject has the better claim."""
    cosines = closeness(vectors, strengths)
    users = np.maximum(strengths.sum(axis=1), IN_PASSING)
    usual = np.maximum((cosines * strengths).sum(axis=1) / users, 0)
    bars = np.maximum(BAR * usual, LOWEST_BAR)
    claims = merits * np.sqrt(usual)
    affinities: Array = (cosines + GAIN_OF_USE * strengths - bars[:, None]) * claims[:, None]
    return affinities


def _chosen_phrases(reading: Reading, merits: Array) -> list[int]:
    """One at a time, that which does most for the papers that the others leave out."""
    strengths = reading.mentions.strengths
    vectors = reading.vectors[reading.sample.rows]
    aptness = reading.space.aptness(reading.mentions.phrases, strengths @ vectors).diagonal()
    affinities = _affinities(vectors, strengths, merits * np.sqrt(aptness))
    users = strengths.sum(axis=1)
    best = np.zeros(len(vectors), np.float32)  # each paper's affinity so far
    is_open = merits > 0
    chosen: list[int] = []
    most = min(round(sqrt(len(reading.docs)) / 1.3) + 1, MOST_SUBTOPICS)
    while len(chosen) < most and is_open.any():
        gains = np.maximum(affinities - best, 0).sum(axis=1) * is_open
        row = int(gains.argmax())
        if not gains[row]:
            break
        chosen.append(row)
        best = np.maximum(best, affinities[row])
        shared = np.minimum(strengths, strengths[row]).sum(axis=1)
        is_open &= shared < SAME_PAPERS * np.minimum(users, users[row])
    return chosen


def _strengths_in_all(reading: Reading, rows: list[int], snapshot: Snapshot) -> Array:
    """(rows, docs): as in the sample, and from the index for the papers beyond it."""
    mentions = reading.mentions
    strengths = np.zeros((len(rows), len(reading.docs)), np.float32)
    if len(reading.sample.rows) < len(reading.docs):
        for place, row in enumerate(rows):
            uses = np.zeros(snapshot.size, np.int32)
            for text in filter(None, [mentions.phrases[row], mentions.synonyms.get(row)]):
                postings = phrase_postings(snapshot, TEXT, stem_each(words(text)), None)
                uses[postings.docs] += postings.counts
            own = uses.take(reading.docs)
            strengths[place] = np.where(own > 1, 1, IN_PASSING * own)
    strengths[:, reading.sample.rows] = mentions.strengths[rows]
    return strengths
