"""From scores to an order. Ties go by source order."""

import numpy as np

from index.model import Sort
from index.search.evaluate.hits import Hits
from index.search.numbers import numbers
from index.search.papers import Papers
from index.store.arrayfile import Array


def first_in_order(papers: Papers, hits: Hits, sort: Sort, count: int) -> Array:
    """(count,): the first documents, found without sorting the others."""
    docs = hits.docs
    keys = _sort_keys(papers, hits, sort)
    if count < len(docs):
        chosen = _slots_of_first(papers, docs, keys, count)
        docs = docs.take(chosen)
        keys = keys.take(chosen)
    order = np.lexsort((papers.source_order(docs), keys))  # The last key leads.
    return docs.take(order)


def _sort_keys(papers: Papers, hits: Hits, sort: Sort) -> Array:
    """(hits,): the lowest comes first."""
    match sort:
        case "match" | "interest":
            return -hits.scores
        case "source":
            return np.zeros(len(hits.docs))
        case "year":
            years = papers.facets.years(hits.docs)
            if (hits.scores != hits.scores[:1]).any():  # A year is in order of match, if any.
                return _highest_first(years, hits)
            return _highest_first(years * 12 + papers.facets.months(hits.docs), hits)
        case "score" | "citations":
            values = numbers(papers.snapshot, sort).take(hits.docs)
            hundredths = np.rint(np.nan_to_num(values, nan=-1) * 100)  # The unknown come last.
            return _highest_first(hundredths, hits)


def _highest_first(whole_numbers: Array, hits: Hits) -> Array:
    """Among equals, the better match first."""
    above_any_score = hits.scores.max(initial=0) + 1
    keys: Array = -(whole_numbers * above_any_score + hits.scores)
    return keys


def _slots_of_first(papers: Papers, docs: Array, keys: Array, count: int) -> Array:
    """(count,): in no order."""
    last_key = np.partition(keys, count - 1)[count - 1]
    certain = np.flatnonzero(keys < last_key)
    tied = np.flatnonzero(keys == last_key)
    room = count - len(certain)
    source_order = papers.source_order(docs.take(tied))
    earliest = np.argpartition(source_order, room - 1)[:room]
    return np.concatenate([certain, tied[earliest]])
