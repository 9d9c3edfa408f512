"""Some papers as a map needs them: with their vectors, and a sample read for its phrases."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from index.map.clusters import centred
from index.map.mentions import Mentions
from index.map.sample import Sample
from index.map.space import Space
from index.store.arrayfile import Array

ACCIDENT = 1e-9  # So small, because hundreds of words are tried on groups of papers that are alike.


@dataclass(frozen=True)
class Reading:
    docs: Array
    sample: Sample
    mentions: Mentions  # in the sample
    space: Space

    @cached_property
    def vectors(self) -> Array:
        """(docs, dimensions): what sets each apart from the others."""
        return centred(self.space.vectors(self.docs))

    @cached_property
    def merits(self) -> Array:
        """(phrases,): how well each would do as a name, whatever it names."""
        merits: Array = self.mentions.merits * self.space.topicality(self.mentions.phrases)
        return merits

    @cached_property
    def fewest_users(self) -> Array:
        """(phrases,): how many sampled papers must share each, for that to be no accident.

        Any five papers may have `heads` in common, but hardly three `Medusa`, or a longer phrase.
        """
        chances = self.space.commonness(self.mentions.phrases).clip(ACCIDENT, 0.5)
        fewest: Array = np.log(ACCIDENT) / np.log(chances) * len(self.sample.rows) / len(self.docs)
        return fewest
