"""The papers that a search found, read from the index only as far as someone looks."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress

from index.errors import Problem
from index.model import Edition, Paper, Row, Sort
from index.search.results import Results
from index.updating.live_index import LiveIndex


class Listing:
    def __init__(self, results: Results, index: LiveIndex) -> None:
        self.results = results
        self.sort = results.sort
        self.notes = results.notes  # what was done to the query, for the user
        self.highlights = results.highlights
        self.has_reasons = results.reasons is not None
        self._index = index

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, row: int) -> Paper:
        with self.reading():
            return self.results[row]

    def get(self, row: int) -> Paper | None:
        """For drawing, which must not fail: None while the paper cannot be read."""
        with suppress(Problem):
            return self[row]
        return None

    def top(self, limit: int | None = None) -> Iterator[Paper]:
        with self.reading():
            yield from self.results.top(limit)

    def rows(self, limit: int | None = None) -> list[Row]:
        with self.reading():
            return self.results.papers.rows(self.results.ordered(limit))

    def editions(self) -> dict[Edition, int]:
        with self.reading():
            return self.results.editions()

    def row_of(self, id: str) -> int | None:
        with self.reading():
            return self.results.row_of(id)

    def ids_among(self, ids: Iterable[str]) -> set[str]:
        """Those of the ids that are listed."""
        with self.reading():
            return self.results.ids_among(ids)

    def reasons(self, paper: Paper) -> list[str]:
        """For "more like this" and suggestions: the words that put a paper here."""
        return self.results.reasons(paper) if self.results.reasons else []

    def sorted_by(self, sort: Sort) -> "Listing":
        with self.reading():
            interest = self._index.interest_in(self.results.papers)
            return self.with_results(interest.in_order(self.results, sort))

    def with_results(self, results: Results) -> "Listing":
        return Listing(results, self._index)

    def reading(self) -> AbstractContextManager[None]:
        """Goes around every use of `results` that reads the index."""
        return self._index.reading(self.results.papers)
