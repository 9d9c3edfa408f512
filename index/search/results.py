"""An answer to a search: put in order only as far as someone looks, with papers read on demand."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from index.indexing.contents.numbers import numbers
from index.indexing.contents.papers import Papers
from index.model import Edition, Paper, Part, Sort
from index.search.highlight import Highlights
from index.store.arrayfile import Array
from index.store.hits import Hits, docs_in

FIRST_PAGES = 200  # papers
MOST_REASONS = 6


@dataclass(eq=False)
class Results:
    papers: Papers
    hits: Hits
    sort: Sort = "match"
    notes: list[str] = field(default_factory=list)
    highlights: Highlights = field(default_factory=Highlights)
    reasons: Callable[[Paper], list[str]] | None = None  # the words that got a paper suggested

    def __post_init__(self) -> None:
        self.notes = list(dict.fromkeys(self.notes))
        self._ordered: Array = np.empty(0, self.hits.docs.dtype)

    def __len__(self) -> int:
        return len(self.hits.docs)

    def top(self, limit: int | None = None) -> Iterator[Paper]:
        return map(self.papers.at, self.ordered(limit).tolist())

    @cached_property
    def editions(self) -> dict[Edition, int]:
        return self.papers.facets.count(self.hits.docs)

    def narrowed(self, keep: Array) -> "Results":
        """Only the documents in a mask."""
        return replace(self, hits=self.hits.in_mask(keep))

    def narrowed_to_best(self, most: int | None) -> "Results":
        return replace(self, hits=self.hits.where(np.sort(self.hits.best_slots(most))))

    def with_note(self, note: str) -> "Results":
        return replace(self, notes=[*self.notes, note])

    def sorted_by(self, sort: Sort) -> "Results":
        results = replace(self, sort=sort)
        note = _why_in_vain(self.papers, self.hits, sort)
        return results.with_note(note) if note else results

    def ordered(self, limit: int | None = None) -> Array:
        """The first documents, or all of them."""
        if limit is None or limit > len(self):
            limit = len(self)
        if limit > len(self._ordered):
            count = FIRST_PAGES if limit <= FIRST_PAGES else len(self)
            self._ordered = _first_in_order(self.papers, self.hits, self.sort, count)
        return self._ordered[:limit]


def in_part_order(papers: Papers, part: Part) -> Results:
    """A part of a map. A paper that has been revised since the map was made comes last."""
    docs = docs_in(papers.mask_of(part.ids))
    places_from_end = {id: place for place, id in enumerate(reversed(part.ids), 1)}
    scores = np.array([places_from_end.get(id, 0) for id in papers.ids(docs)], float)
    return Results(papers, Hits(docs, scores), notes=[part.order])


def _first_in_order(papers: Papers, hits: Hits, sort: Sort, count: int) -> Array:
    """(count,): found without sorting the others. Ties go by source order."""
    docs = hits.docs
    keys = _sort_keys(papers, hits, sort)
    if count < len(docs):
        last_key = np.partition(keys, count - 1)[count - 1]
        certain = np.flatnonzero(keys < last_key)
        tied = np.flatnonzero(keys == last_key)
        room = count - len(certain)
        earliest = np.argpartition(papers.source_order(docs.take(tied)), room - 1)[:room]
        chosen = np.concatenate([certain, tied[earliest]])
        docs, keys = docs.take(chosen), keys.take(chosen)
    return docs.take(np.lexsort((papers.source_order(docs), keys)))  # The last key leads.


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


def _why_in_vain(papers: Papers, hits: Hits, sort: Sort) -> str | None:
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
