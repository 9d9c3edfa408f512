"""An answer to a search: put in order only as far as someone looks, with papers read on demand."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from index.indexing.contents.papers import Papers
from index.model import Edition, Paper, Sort
from index.search.highlight import Highlights
from index.search.rank.order import first_in_order, why_in_vain
from index.store.arrayfile import Array
from index.store.evaluate.hits import Hits

FIRST_PAGES = 200  # papers
MOST_REASONS = 6


class Results:
    def __init__(
        self,
        papers: Papers,
        hits: Hits,
        sort: Sort = "match",
        notes: Sequence[str] = (),
        highlights: Highlights | None = None,
        reasons: Callable[[Paper], list[str]] | None = None,
    ) -> None:
        """For "more like this" and suggestions, `reasons` gives the words that put a paper here."""
        self.papers = papers
        self.hits = hits
        self.sort = sort
        self.notes = list(dict.fromkeys(notes))
        self.highlights = highlights or Highlights()
        self.reasons = reasons
        self._ordered: Array = np.empty(0, hits.docs.dtype)

    def __len__(self) -> int:
        return len(self.hits.docs)

    def __getitem__(self, place: int) -> Paper:
        docs = self.ordered(place + 1)
        return self.papers.at(int(docs[place]))

    def top(self, limit: int | None = None) -> Iterator[Paper]:
        docs = self.ordered(limit)
        return map(self.papers.at, docs.tolist())

    def editions(self) -> dict[Edition, int]:
        return self._editions

    @cached_property
    def _editions(self) -> dict[Edition, int]:
        return self.papers.facets.count(self.hits.docs)

    def narrowed(self, keep: Array) -> "Results":
        """Only the documents in a mask."""
        return self._with(self.hits.in_mask(keep), self.sort)

    def narrowed_to_best(self, most: int | None) -> "Results":
        return self._with(self.hits.where(np.sort(self.hits.best_slots(most))), self.sort)

    def with_note(self, note: str) -> "Results":
        notes = [*self.notes, note]
        return Results(self.papers, self.hits, self.sort, notes, self.highlights, self.reasons)

    def sorted_by(self, sort: Sort) -> "Results":
        results = self._with(self.hits, sort)
        note = why_in_vain(self.papers, self.hits, sort)
        return results.with_note(note) if note else results

    def _with(self, hits: Hits, sort: Sort) -> "Results":
        return Results(self.papers, hits, sort, self.notes, self.highlights, self.reasons)

    def ids_among(self, ids: Iterable[str]) -> set[str]:
        """Those of the ids that are among the results."""
        held = self.hits.in_mask(self.papers.mask_of(ids))
        return set(self.papers.ids(held.docs))

    def row_of(self, id: str) -> int | None:
        """Also where the paper has been revised, and has another id now."""
        wanted = np.zeros(self.papers.snapshot.size, bool)
        wanted[self.papers.starting_with(id)] = True
        if not wanted.take(self.hits.docs).any():
            return None
        is_wanted = wanted.take(self.ordered(FIRST_PAGES))
        if not is_wanted.any():
            is_wanted = wanted.take(self.ordered())
        return int(is_wanted.argmax())

    def ordered(self, limit: int | None = None) -> Array:
        """The first documents, or all of them."""
        if limit is None or limit > len(self):
            limit = len(self)
        if limit > len(self._ordered):
            count = FIRST_PAGES if limit <= FIRST_PAGES else len(self)
            self._ordered = first_in_order(self.papers, self.hits, self.sort, count)
        return self._ordered[:limit]
