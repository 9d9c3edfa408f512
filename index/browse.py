"""Everything the reader shows for one query: the results in the chosen scope, and how many each other scope has.

A scope is itself a query, such as `venue:ICML year:2026` or `is:kept`, so saved searches are scopes like any other.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from index.library import Library
from index.model import Edition, Marks, Request, Sort
from index.search.query import syntax
from index.search.query.filters import STATES
from index.search.results import FIRST_PAGES, Results
from index.search.searcher import Searcher
from index.store.arrayfile import Array

if TYPE_CHECKING:
    from index.model import Overview

FEW_EDITIONS = 12  # Up to here, every year is listed at once, and so are venues with no hits.
MAJOR_VENUE = 50  # papers; venues with fewer are listed after the others
FIRST_ROWS = 60

_DECISION_SHELVES = (("★ Kept", "is:kept"), ("? Maybe", "is:maybe"), ("✗ Skipped", "is:skipped"))
_ON_MARKS = re.compile("(?:is|tag|note|has):", re.IGNORECASE)


def saved_query(scope: str) -> str:
    """A saved search's scope is its query in brackets, so as not to be mistaken for the shelf of the same query."""
    return scope[1:-1] if scope.startswith("(") else ""


class Shelf(NamedTuple):
    """One row of the venue pane."""

    label: str
    scope: str
    hits: int
    depth: int = 0
    unfolded: bool | None = None  # None where there is nothing inside
    read: int = 0
    papers: int = 0  # with `read`, how far through a venue the user is, whatever the query
    saved: str = ""  # the query, where this is a saved search
    short: str = ""  # what is left of the label under the row that holds it: a year, a track


class View(NamedTuple):
    request: Request
    results: Results
    shelves: list[Shelf]
    library_size: int
    own_sort: Sort  # the order of the results where the request names none

    @property
    def is_one_edition(self) -> bool:
        return self.request.scope.startswith("venue:") and " year:" in self.request.scope


class Browser:
    """Keeps what does not change from one keystroke to the next. For one thread."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._basis: tuple[Searcher, Mapping[str, Marks]] | None = None
        self._masks: dict[str, Array] = {}

    def _prepare(self) -> tuple[Searcher, Mapping[str, Marks]]:
        searcher, marks = self._library.searcher, self._library.marks.all()
        if self._basis is None or self._basis[0] is not searcher or self._basis[1] is not marks:
            same_papers = self._basis is not None and self._basis[0] is searcher
            self._masks = {
                s: mask
                for s, mask in self._masks.items()
                if same_papers and not _ON_MARKS.search(s)
            }
            self._basis = searcher, marks
            papers = searcher.papers
            self._totals = papers.facets.count(np.flatnonzero(papers.present))
            read = (
                papers.mask_of(id for id, own in marks.items() if STATES["read"](own))
                & papers.present
            )
            self._read = papers.facets.count(np.flatnonzero(read))
            self._tags = sorted({tag for own in marks.values() for tag in own.tags})
        return self._basis

    def _mask(self, scope: str) -> Array:
        assert self._basis is not None
        if scope not in self._masks:
            searcher, marks = self._basis
            if saved := saved_query(scope):
                # A whole search, with its prefixes and corrections, finds what the user saw on saving it.
                mask = np.zeros_like(searcher.papers.present)
                mask[searcher.search(saved, marks).hits.docs] = True
            else:
                mask = searcher.mask(scope, marks)
            self._masks[scope] = mask
        return self._masks[scope]

    def view(self, request: Request) -> View:
        searcher, marks = self._prepare()
        if request.like:
            everywhere = unscoped = searcher.similar(request.like)
        else:
            everywhere = searcher.search(request.query, marks, with_gone=True)
            unscoped = everywhere.narrowed(searcher.visible(request.query))
        size = sum(self._totals.values())
        own, venues = (
            self._own_shelves(everywhere, request.scope),
            self._venue_shelves(unscoped, request),
        )
        shelves = [
            Shelf("All", "", len(unscoped), read=sum(self._read.values()), papers=size),
            # Below a long list of venues, the user's own shelves would be out of sight.
            *((*venues, *own) if len(self._totals) <= FEW_EDITIONS else (*own, *venues)),
        ]
        if all(shelf.scope != request.scope for shelf in shelves):
            request = request._replace(scope="")
        if (saved := saved_query(request.scope)) and not (request.query.strip() or request.like):
            found = searcher.search(saved, marks)
        else:
            found = everywhere.narrowed(self._mask(request.scope)) if request.scope else unscoped
        results = found.sorted_by(request.sort or found.sort)
        results.ordered(FIRST_PAGES)
        list(results.top(FIRST_ROWS))  # Read here, so that drawing the rows waits for no disk.
        return View(request, results, shelves, size, found.sort)

    def overview(self, view: View) -> "Overview":
        from index.search.overview import overview  # The first list should not wait for it.

        searcher, marks = self._library.searcher, self._library.marks.all()
        if searcher.papers is not view.results.papers:
            searcher = Searcher(view.results.papers.snapshot)
        scope = saved_query(view.request.scope) or view.request.scope
        return overview(
            searcher,
            view.results.hits.docs,
            [view.request.query, scope],
            marks,
            with_trend=view.request.like is None,
        )

    def _own_shelves(self, results: Results, chosen: str) -> Iterator[Shelf]:
        def shelf(label: str, scope: str) -> Shelf:
            hits = int(np.count_nonzero(self._mask(scope).take(results.hits.docs)))
            return Shelf(label, scope, hits, saved=saved_query(scope))

        tags = [(f"#{tag}", f"tag:{syntax.quote(tag)} ") for tag in self._tags]
        for label, scope in (*_DECISION_SHELVES, *tags):
            if scope == chosen or self._mask(scope).any():
                yield shelf(label, scope)
        for name, query in self._library.marks.saved_searches().items():
            yield shelf(f"/{name}", f"({query})")

    def _venue_shelves(self, results: Results, request: Request) -> Iterator[Shelf]:
        hits, few = results.editions(), len(self._totals) <= FEW_EDITIONS
        sizes = Counter[str]()
        for edition, papers in self._totals.items():
            sizes[edition.venue] += papers
        listed = sorted(
            self._totals,
            key=lambda e: (not few and sizes[e.venue] < MAJOR_VENUE, e.venue.lower(), e.venue),
        )

        def shelf(
            label: str, scope: str, editions: Collection[Edition], depth: int, unfolded: bool | None
        ) -> Shelf:
            found, read, papers = (
                sum(by.get(e, 0) for e in editions) for by in (hits, self._read, self._totals)
            )
            return Shelf(label, scope, found, depth, unfolded, read, papers)

        def shown(scope: str, editions: Collection[Edition]) -> bool:
            return (
                few
                or request.scope.startswith(scope)
                or any(edition in hits for edition in editions)
            )

        def is_unfolded(scope: str, at_first: bool) -> bool:
            return (at_first != (scope in request.toggled)) or (
                request.scope != scope and request.scope.startswith(scope)
            )

        for venue, group in groupby(listed, lambda edition: edition.venue):
            editions, venue_scope = list(group), f"venue:{syntax.quote(venue)} "
            if not shown(venue_scope, editions):
                continue
            if depth := int(len(editions) > 1):
                yield shelf(
                    venue, venue_scope, editions, 0, unfolded := is_unfolded(venue_scope, few)
                )
                if not unfolded:
                    continue
            for edition in editions:
                scope = f"{venue_scope}year:{edition.year or 'none'} "
                if not shown(scope, [edition]):
                    continue
                facets = results.papers.facets
                tracks = facets.tracks_of(edition)
                unfolded = is_unfolded(scope, few)
                row = shelf(
                    edition.label, scope, [edition], depth, unfolded if len(tracks) > 1 else None
                )
                yield row._replace(short=str(edition.year or "no year")) if depth else row
                if unfolded and len(tracks) > 1:
                    counts = facets.count_tracks(results.hits.docs, edition)
                    for track in tracks:
                        label, inner = (
                            f"{edition.label} · {track}",
                            f"{scope}track:{syntax.quote(track)} ",
                        )
                        yield Shelf(label, inner, counts.get(track, 0), depth + 1, short=track)
