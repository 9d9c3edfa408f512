"""Some papers as a map needs them: with their vectors, and a sample read for its phrases."""

from functools import cached_property

from index.search.overview.clusters import centred
from index.search.overview.mentions import Mentions
from index.search.overview.sample import Sample
from index.search.overview.space import Space
from index.store.arrayfile import Array


class Reading:
    def __init__(self, docs: Array, sample: Sample, space: Space) -> None:
        self.docs = docs
        self.sample = sample
        self.space = space

    @cached_property
    def vectors(self) -> Array:
        """(docs, dimensions): what sets each apart from the others."""
        return centred(self.space.vectors(self.docs))

    @cached_property
    def mentions(self) -> Mentions:
        return Mentions(self.sample.papers)
