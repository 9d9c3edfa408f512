"""Some papers as a map needs them: with their vectors, and a sample read for its phrases."""

from dataclasses import dataclass
from functools import cached_property

from index.search.overview.clusters import centred
from index.search.overview.mentions import Mentions
from index.search.overview.sample import Sample
from index.search.overview.space import Space
from index.store.arrayfile import Array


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
