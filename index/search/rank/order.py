"""From scores to an order. Ties go by source order."""

import numpy as np

from index.indexing.contents.numbers import numbers
from index.indexing.contents.papers import Papers
from index.model import Sort
from index.store.arrayfile import Array
from index.store.evaluate.hits import Hits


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


def why_in_vain(papers: Papers, hits: Hits, sort: Sort) -> str | None:
    """A note, where none of the hits has what they are to be sorted by."""
    if not len(hits.docs):
        return None
    if sort == "importance" and not papers.importance.any():
        return "the library is too small to tell importance, so the order is unchanged"
    if sort in ("score", "citations") and np.isnan(numbers(papers.snapshot, sort)[hits.docs]).all():
        lacking = "a review score" if sort == "score" else "a citation count"
        instead = "; sorting by importance needs none" if papers.importance.any() else ""
        return f"none of these papers has {lacking}, so the order is unchanged{instead}"
    return None


def _sort_keys(papers: Papers, hits: Hits, sort: Sort) -> Array:
    """(hits,): the lowest comes first."""
    match sort:
        case "match" | "interest":
            return -hits.scores
        case "source":
            return np.zeros(len(hits.docs))
        case "importance":
            return _highest_first(np.rint(papers.importance.take(hits.docs) * 1e6), hits)
        case "year" | "oldest":
            dates = papers.facets.years(hits.docs) * 12
            is_dated = dates > 0
            if (hits.scores == hits.scores[:1]).all():  # A year is in order of match, if any.
                dates += papers.facets.months(hits.docs)
            if sort == "oldest":
                dates = (dates.max(initial=0) + 1 - dates) * is_dated
            return _highest_first(dates, hits)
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
