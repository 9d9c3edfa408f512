"""Divides a list into areas: its venues' own, or groups of papers that are alike."""

from collections import defaultdict

import numpy as np

from index.indexing.contents.meaning import unit_length
from index.indexing.contents.schema import AREA
from index.map.clusters import clusters, memberships_of
from index.map.mentions import Mentions
from index.map.page import OTHER, Region, largest_first
from index.map.reading import Reading
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot
from index.text.word_kinds import capitalised

FEWEST_PAPERS = 12  # to divide
MOST_AREAS = 20
LEAST_CLOSENESS = 0.08  # of a paper to its area
NEARLY_ALL = 0.9
SUBJECT_MERIT = 0.8
WIDEST_SUBJECT = 0.55  # of the list
WIDEST_NAME = 0.75  # A phrase that more of the list uses tells no area from another.
MOST_PHRASES = 3  # in a name
LONGEST_NAME = 42  # characters
# Another phrase is added while the name fits too few of the papers, or where it is nearly as good.
WELL_NAMED = 0.55
NEARLY_AS_GOOD = 0.3
FAR_WORSE = 0.08
_NONE = -1


def areas_of(reading: Reading) -> list[Region]:
    """Named by what sets them apart. None where the papers are too few, or all alike."""
    if len(reading.docs) < FEWEST_PAPERS:
        return []
    vectors = reading.vectors
    # Eleven for a hundred papers, and the most from about six hundred.
    most = min(round(2.4 * float(np.cbrt(len(vectors)))), len(vectors) // 4, MOST_AREAS)
    fine_groups = clusters(vectors, most)
    groups = _joined_by_subject(fine_groups, reading)
    centres = unit_length(memberships_of(groups, groups.max() + 1) @ vectors)
    groups[(vectors * centres[groups]).sum(axis=1) < LEAST_CLOSENESS] = _NONE

    areas = []
    for group, name in enumerate(_names(reading, groups, centres)):
        is_member = groups == group
        if name and is_member.sum() > 1:
            areas.append(Region(name, reading.docs[is_member], is_area=True))
        else:
            groups[is_member] = _NONE
    other = Region(OTHER, reading.docs[groups == _NONE], is_remainder=True)
    return largest_first([*areas, other]) if len(areas) > 1 else []


def _joined_by_subject(groups: Array, reading: Reading) -> Array:
    """Groups become one where all their papers are about one phrase, and the list's are not."""
    mentions = reading.mentions
    members = memberships_of(groups[reading.sample_rows], groups.max() + 1)
    shares = mentions.strengths @ members.T / np.maximum(members.sum(axis=1), 1)
    is_a_subject = (reading.merits >= SUBJECT_MERIT) & (mentions.shares <= WIDEST_SUBJECT)
    joined = np.arange(len(members))  # (groups,): the one that each has become
    for is_about_it in shares[is_a_subject] >= NEARLY_ALL:
        if is_about_it.sum() > 1:
            joined[np.isin(joined, joined[is_about_it])] = joined[is_about_it].min()
    return np.unique_inverse(joined[groups]).inverse_indices


def _names(reading: Reading, groups: Array, centres: Array) -> list[str]:
    """No phrase is in two names: each is left to the area that it fits best. Some get none."""
    mentions = reading.mentions
    members = memberships_of(groups[reading.sample_rows], len(centres))  # (areas, sampled)
    uses = mentions.strengths @ members.T  # (phrases, areas)
    precision = uses / (mentions.strengths.sum(axis=1, keepdims=True) + 2)
    aptness = reading.space.aptness(mentions.phrases, centres)
    worth = precision**0.8 * aptness * reading.merits[:, None] ** 1.5
    worth[mentions.shares > WIDEST_NAME] = 0
    worth[uses < reading.fewest_users[:, None]] = 0
    fit = worth * uses / np.maximum(members.sum(axis=1), 1)
    worth[fit < fit.max(axis=1, keepdims=True)] = 0
    return [_name(mentions, worth[:, area], own) for area, own in enumerate(members)]


def _name(mentions: Mentions, worth: Array, members: Array) -> str:
    """The best phrase, then the best for the papers which that leaves out, and so on."""
    phrases: list[str] = []
    unnamed = members.copy()  # (sampled,): how far the name so far leaves each out
    lengths = np.array([len(phrase) for phrase in mentions.phrases])
    best = 0.0
    while len(phrases) < MOST_PHRASES and len(lengths):
        room = LONGEST_NAME - len(", ".join([*phrases, ""]))
        scores = worth * (mentions.strengths @ unnamed) * (lengths <= room)
        row = int(scores.argmax())
        best = max(best, scores[row])
        is_well_named = unnamed.sum() < (1 - WELL_NAMED) * members.sum()
        if scores[row] <= best * (NEARLY_AS_GOOD if is_well_named else FAR_WORSE):
            break
        phrases.append(mentions.phrases[row])
        unnamed *= 1 - mentions.strengths[row]
        worth = worth * ~mentions.repeats_of(row)
    return capitalised(", ".join(phrases))


class OwnAreas:
    """Those that venues give their papers. Some have levels, as in `Theory->Optimization`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._paths: list[list[str]] = []
        self._numbers = np.full(snapshot.size, _NONE)  # (documents,): places in `_paths`
        for segment in snapshot.postings_by_term(AREA):
            self._numbers[segment.docs] = len(self._paths) + segment.term_numbers
            self._paths += map(_levels, segment.terms)

    def within(self, region: Region) -> list[Region]:
        """At the first level that divides it. Papers that have no area there are in none."""
        level = region.own_levels
        areas = self._at_level(region.docs, level)
        while len(areas) == 1 and (deeper := self._at_level(region.docs, level + 1)):
            areas = deeper
            level += 1
        return largest_first(areas) if len(areas) > 1 else []

    def _at_level(self, docs: Array, level: int) -> list[Region]:
        numbers = self._numbers.take(docs)
        by_name = defaultdict(list)  # Years differ in their capitals.
        for number in np.unique(numbers[numbers != _NONE]).tolist():
            if level < len(self._paths[number]):
                by_name[self._paths[number][level].casefold()].append(number)
        areas = []
        for alike in by_name.values():
            name = capitalised(min(self._paths[number][level] for number in alike))
            own = docs[np.isin(numbers, alike)]
            areas.append(Region(name, own, is_area=True, own_levels=level + 1))
        return areas


def _levels(area: str) -> list[str]:
    """OpenReview writes `learning_theory`."""
    levels = [level.replace("_", " ").strip() for level in area.split("->")]
    return [level for level in levels if level]
