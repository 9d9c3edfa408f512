"""The areas that venues give their papers. Some have levels, as in `Theory->Optimization`."""

from collections import defaultdict

import numpy as np

from index.indexing.contents.schema import AREA
from index.map.page import Region, largest_first
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot
from index.text.headline.word_kinds import capitalised

_NONE = -1


class OwnAreas:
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
