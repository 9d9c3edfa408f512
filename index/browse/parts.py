"""Lists a part of a map."""

import numpy as np

from index.indexing.contents.papers import Papers
from index.model import Part
from index.search.results import Results
from index.store.evaluate.hits import Hits, docs_in


def in_part_order(papers: Papers, part: Part) -> Results:
    """A paper that has been revised since the map was made comes last."""
    docs = docs_in(papers.mask_of(part.ids))
    places_from_end = {id: place for place, id in enumerate(reversed(part.ids), 1)}
    scores = np.array([places_from_end.get(id, 0) for id in papers.ids(docs)], float)
    return Results(papers, Hits(docs, scores), notes=[part.order])
