"""A search's results as they leave the library: papers and rows, in place of documents' numbers.

They are read only as far as someone looks, so any read may be the one that meets damage.
"""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple

from index.browse.scopes import scope_query
from index.errors import Problem
from index.model import Edition, Paper, Project, Request, Row, Scope, Shelf, Sort
from index.search.results import FIRST_PAGES, Results
from index.store.runs import mask_of
from index.updating.live_index import LiveIndex


class Listing:
    def __init__(self, results: Results, index: LiveIndex) -> None:
        self.results = results
        self.sort = results.sort
        self.notes = results.notes  # what was done to the query, for the user
        self.highlights = results.highlights
        self.has_reasons = results.reasons is not None
        self._papers = results.papers
        self._index = index

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, row: int) -> Paper:
        with self.reading():
            return self._papers.at(int(self.results.ordered(row + 1)[row]))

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
            return self._papers.rows(self.results.ordered(limit))

    def editions(self) -> dict[Edition, int]:
        with self.reading():
            return self.results.editions

    def row_of(self, id: str) -> int | None:
        """Also where the paper has been revised, and has another id now."""
        with self.reading():
            wanted = mask_of(self._papers.starting_with(id), self._papers.snapshot.size)
            if not wanted.take(self.results.hits.docs).any():
                return None
            is_wanted = wanted.take(self.results.ordered(FIRST_PAGES))
            if not is_wanted.any():
                is_wanted = wanted.take(self.results.ordered())
            return int(is_wanted.argmax())

    def ids_among(self, ids: Iterable[str]) -> set[str]:
        """Those of the ids that are listed."""
        with self.reading():
            listed = self.results.hits.in_mask(self._papers.mask_of(ids))
            return set(self._papers.ids(listed.docs))

    def reasons(self, paper: Paper) -> list[str]:
        """For "more like this" and suggestions: the words that put a paper here."""
        return self.results.reasons(paper) if self.results.reasons else []

    def sorted_by(self, sort: Sort) -> "Listing":
        with self.reading():
            interest = self._index.interest_in(self._papers)
            return self.with_results(interest.in_order(self.results, sort))

    def with_results(self, results: Results) -> "Listing":
        return Listing(results, self._index)

    def reading(self) -> AbstractContextManager[None]:
        """Goes around every use of `results` that reads the index."""
        return self._index.reading(self._papers)


class View(NamedTuple):
    """All that the reader shows for one request."""

    request: Request  # as asked, except that a scope which has gone is dropped
    listing: Listing
    shelves: list[Shelf]
    library_size: int
    natural_sort: Sort  # the order of the results where the request names none
    sorts: list[Sort]  # those that mean something for this list
    has_pdfs: bool  # whether any paper in the library has one
    project: Project
    common: Scope  # the venue or edition of all that is listed, which no row need repeat

    @property
    def whole_query(self) -> str:
        """With its scope."""
        return f"{scope_query(self.request.scope)} {self.request.query}"
