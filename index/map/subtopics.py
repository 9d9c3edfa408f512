"""Divides an area into subtopics. Each is the papers that use a phrase, and others like them."""

from math import sqrt

import numpy as np

from index.indexing.contents.schema import TEXT
from index.map.clusters import closeness
from index.map.mentions import IN_PASSING, Mentions
from index.map.page import OTHER, Region, largest_first
from index.map.reading import Reading
from index.store.arrayfile import Array
from index.text.word_kinds import capitalised

MOST_SUBTOPICS = 14
SMALLEST = 3  # papers
# A phrase that more of the papers use is the area itself.
WIDEST = 0.36
WIDEST_AMONG_FEW = 0.6
FEW_PAPERS = 120
NARROWEST = 0.008
AT_HOME = 3.0  # A phrase is at home where it is so many times as common as in the whole list.
LEAST_MERIT = 0.25
SAME_PAPERS = 0.65  # Two phrases that share so many of the rarer one's papers are one subtopic.
# A paper belongs where its cosine, with this gain for using the phrase, is above the bar.
GAIN_OF_USE = 0.8
LOWEST_BAR = 0.2
BAR = 0.75  # of the cosine that is usual among the papers that use the phrase


def subtopics_of(region: Region, reading: Reading, in_list: Mentions) -> list[Region]:
    """None, or at least two. `in_list` are the mentions in the whole list."""
    mentions = reading.mentions
    merits = reading.merits * _fitness(region, mentions, in_list)
    rows = _chosen_phrases(reading, merits)
    if len(rows) < 2:
        return []
    strengths = _strengths_in_all(reading, rows)
    affinities = _affinities(reading.vectors, strengths, merits[rows])

    sizes = np.bincount(affinities.argmax(axis=0), affinities.max(axis=0) > 0, len(rows))
    is_viable = sizes >= SMALLEST
    if is_viable.sum() < 2:
        return []
    affinities[~is_viable] = 0
    homes = np.where(affinities.max(axis=0) > 0, affinities.argmax(axis=0), -1)
    names = [capitalised(mentions.phrases[row]) for row in rows]
    subtopics = [Region(name, reading.docs[homes == home]) for home, name in enumerate(names)]
    return largest_first([*subtopics, Region(OTHER, reading.docs[homes < 0], is_remainder=True)])


def _fitness(region: Region, mentions: Mentions, in_list: Mentions) -> Array:
    """(phrases,): from 0 to 1. A subtopic is narrower than its region, and seldom elsewhere."""
    shares = mentions.shares
    is_its_name = np.array([capitalised(text) == region.name for text in mentions.phrases], bool)
    widest = WIDEST if len(region) > FEW_PAPERS else WIDEST_AMONG_FEW
    is_narrower = (shares >= NARROWEST) & (shares <= widest) & ~is_its_name
    list_shares = dict(zip(in_list.forms, in_list.shares.tolist(), strict=True))
    elsewhere = np.array([list_shares.get(form, 0) for form in mentions.forms], np.float32)
    lifts = shares / np.maximum(elsewhere, NARROWEST / AT_HOME)
    fitness: Array = is_narrower * (1 - shares) * np.sqrt(np.minimum(lifts / AT_HOME, 1))
    return fitness


def _affinities(vectors: Array, strengths: Array, merits: Array) -> Array:
    """(phrases, papers): above 0 where the paper belongs. A sharper subject has more claim."""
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
    vectors = reading.vectors[reading.sample_rows]
    aptness = reading.space.aptness(reading.mentions.phrases, strengths @ vectors).diagonal()
    merits = merits * np.sqrt(aptness)
    affinities = _affinities(vectors, strengths, merits)
    users = strengths.sum(axis=1)
    best = np.zeros(len(vectors), np.float32)  # each paper's affinity so far
    is_open = (merits >= LEAST_MERIT) & (users > reading.fewest_users.clip(min=1))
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


def _strengths_in_all(reading: Reading, rows: list[int]) -> Array:
    """(rows, docs): as in the sample, and from the index for the papers beyond it."""
    strengths = np.zeros((len(rows), len(reading.docs)), np.float32)
    if len(reading.sample) < len(reading.docs):
        for place, row in enumerate(rows):
            uses = reading.postings(TEXT, row).scores_of(reading.docs)
            strengths[place] = np.where(uses > 1, 1, IN_PASSING * uses)
    strengths[:, reading.sample_rows] = reading.mentions.strengths[rows]
    return strengths
