"""An answer to a search: document numbers, put in order only as far as someone looks, and papers fetched on demand."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from index.model import Edition, Paper, Sort
from index.search.evaluate import Hits
from index.search.highlight import Highlights
from index.search.papers import Papers
from index.store.arrayfile import Array

FIRST_PAGES = 200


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
        self.papers = papers
        self.hits = hits
        self.sort = sort
        self.notes = list(dict.fromkeys(notes))
        self.highlights = highlights or Highlights()
        self.reasons = reasons
        """For "more like this" and suggestions: the words that put a paper here."""
        self._ordered: Array = hits.docs[:0]

    def __len__(self) -> int:
        return len(self.hits.docs)

    def __getitem__(self, place: int) -> Paper:
        return self.papers.at(int(self.ordered(place + 1)[place]))

    def top(self, limit: int | None = None) -> Iterator[Paper]:
        return map(self.papers.at, self.ordered(limit).tolist())

    def editions(self) -> dict[Edition, int]:
        return self.papers.facets.count(self.hits.docs)

    def narrowed(self, keep: Array) -> "Results":
        """Only the documents in a mask."""
        hits = self.hits.where(keep.take(self.hits.docs))
        return Results(self.papers, hits, self.sort, self.notes, self.highlights, self.reasons)

    def sorted_by(self, sort: Sort) -> "Results":
        return Results(self.papers, self.hits, sort, self.notes, self.highlights, self.reasons)

    def holding(self, ids: Iterable[str]) -> set[str]:
        """Those of the ids that are among the results."""
        return set(self.papers.ids(self.hits.docs[self.papers.mask_of(ids).take(self.hits.docs)]))

    def place_of(self, id: str) -> int | None:
        wanted = self.papers.mask_of([id])
        if not wanted.take(self.hits.docs).any():
            return None
        places = np.flatnonzero(wanted.take(self.ordered(FIRST_PAGES)))
        return int((places if len(places) else np.flatnonzero(wanted.take(self.ordered())))[0])

    def ordered(self, limit: int | None = None) -> Array:
        limit = len(self) if limit is None else min(limit, len(self))
        if limit > len(self._ordered):
            self._ordered = self._first(FIRST_PAGES if limit <= FIRST_PAGES else len(self))
        return self._ordered[:limit]

    def _first(self, count: int) -> Array:
        docs, scores = self.hits
        if self.sort == "source":
            scores = np.zeros(len(docs))
        elif self.sort == "year":
            scores = self.papers.facets.years(docs) * (scores.max(initial=0) + 1) + scores
        if count < len(docs):
            # Everything above the cut is in; ties at the cut go by source order.
            lowest = -np.partition(-scores, count - 1)[count - 1]
            above, tied = np.flatnonzero(scores > lowest), np.flatnonzero(scores == lowest)
            room = count - len(above)
            tied = tied[np.argpartition(self.papers.source_order(docs.take(tied)), room - 1)[:room]]
            chosen = np.concatenate([above, tied])
            docs, scores = docs.take(chosen), scores.take(chosen)
        return docs.take(np.lexsort((self.papers.source_order(docs), -scores)))
