"""The signals of "more like this"."""

from collections.abc import Iterator

from index.search.evaluate.hits import Hits
from index.search.rank.combine import Candidates
from index.search.rank.tfidf import Vector
from index.search.schema import TEXT


def shared_words(distinctive: Vector, candidates: Candidates) -> Iterator[Hits]:
    """BM25F of the stems that set the paper apart, each by its weight in that paper."""
    for stem, weight in distinctive.items():
        yield candidates.evaluator.term(TEXT, stem).times(weight)
