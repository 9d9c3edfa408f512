"""The venue pane's rows: the user's own shelves, and the venues with their years and tracks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from index.browse.marked_papers import MarkedPapers
from index.model import (
    DECISION_NAMES,
    DECISION_SIGNS,
    DECISIONS,
    EVERYTHING,
    FOR_YOU,
    NEW,
    Edition,
    Fold,
    Request,
    Scope,
    Shelf,
)
from index.search.results import Results

FEW_EDITIONS = 12  # Up to here, every year is listed at once, and so are venues with no hits.
MAJOR_VENUE = 50  # papers; among many editions, such venues come first, the largest on top


def shelves_for(
    request: Request, marked: MarkedPapers, under_all: Results, with_gone: Results
) -> list[Shelf]:
    papers = int(np.count_nonzero(marked.searcher.papers.present))
    top = [Shelf("All", EVERYTHING, len(under_all), papers=papers, read=len(marked.read_docs))]
    if marked.new.any():
        top.append(Shelf("New", NEW, marked.hits_in(NEW, under_all)))
    for_you = []
    if marked.has_taste:
        for_you.append(Shelf("For you", FOR_YOU, marked.hits_in(FOR_YOU, under_all)))
    own = list(_own_shelves(marked, with_gone, request.scope))
    venues = _VenueShelves(request, marked, under_all)
    if venues.are_few:
        return [*top, *venues, *for_you, *own]
    # A short pane has room for these and some venues, and for no more.
    own = [shelf for shelf in own if shelf.hits or shelf.scope == request.scope]
    kept = [shelf for shelf in own if shelf.scope.decision == "keep"]
    others = [shelf for shelf in own if shelf.scope.decision != "keep"]
    return [*top, *for_you, *kept, *venues, *others]


def _own_shelves(marked: MarkedPapers, results: Results, chosen: Scope) -> Iterator[Shelf]:
    labels = {}
    for decision in DECISIONS:
        labels[Scope(decision=decision)] = f"{DECISION_SIGNS[decision]} {DECISION_NAMES[decision]}"
    for tag in marked.tags:
        labels[Scope(tag=tag)] = f"#{tag}"
    for scope, label in labels.items():
        if scope == chosen or marked.mask(scope).any():
            yield Shelf(label, scope, marked.hits_in(scope, results))

    for name, query in marked.interest.marks.saved_searches.items():
        scope = Scope(saved_query=query)
        new = int(np.count_nonzero(marked.mask(scope) & marked.new))
        yield Shelf(f"/{name}", scope, marked.hits_in(scope, results), saved_name=name, new=new)


class _VenueShelves:
    def __init__(self, request: Request, marked: MarkedPapers, results: Results) -> None:
        self._results = results
        self._request = request
        self._hits = results.editions
        self._papers = marked.paper_counts
        self._read = marked.read_counts
        self.are_few = len(self._papers) <= FEW_EDITIONS
        self._above_chosen = request.scope.parents

    def __iter__(self) -> Iterator[Shelf]:
        for venue, editions in self._editions_by_venue().items():
            scope = Scope(venue)
            if not self._is_shown(scope, editions):
                continue
            if len(editions) == 1:
                yield from self._edition_and_tracks(editions[0], depth=0)
                continue
            fold = self._fold(scope)
            yield self._shelf(venue, scope, editions, fold)
            if fold is Fold.UNFOLDED:
                for edition in editions:
                    yield from self._edition_and_tracks(edition, depth=1)

    def _editions_by_venue(self) -> dict[str, list[Edition]]:
        editions: dict[str, list[Edition]] = {}
        sizes: Counter[str] = Counter()
        for edition, papers in self._papers.items():
            editions.setdefault(edition.venue, []).append(edition)
            sizes[edition.venue] += papers

        def order(venue: str) -> tuple[int, str, str]:
            is_major = not self.are_few and sizes[venue] >= MAJOR_VENUE
            return -sizes[venue] if is_major else 0, venue.lower(), venue

        return {venue: editions[venue] for venue in sorted(editions, key=order)}

    def _edition_and_tracks(self, edition: Edition, depth: int) -> Iterator[Shelf]:
        scope = Scope(edition.venue, edition)
        if not self._is_shown(scope, [edition]):
            return
        facets = self._results.papers.facets
        tracks = facets.tracks_of(edition)
        fold = self._fold(scope) if len(tracks) > 1 else Fold.NOTHING_INSIDE
        shelf = self._shelf(edition.label, scope, [edition], fold)
        if depth:
            shelf = shelf._replace(depth=depth, short_label=str(edition.year or "no year"))
        yield shelf
        if fold is not Fold.UNFOLDED:
            return
        hits = facets.count_tracks(self._results.hits.docs, edition)
        for track in tracks:
            yield Shelf(
                label=f"{edition.label} · {track}",
                scope=Scope(edition.venue, edition, track),
                hits=hits.get(track, 0),
                depth=depth + 1,
                short_label=track,
            )

    def _is_shown(self, scope: Scope, editions: Sequence[Edition]) -> bool:
        if self.are_few or scope == self._request.scope or scope in self._above_chosen:
            return True
        return any(edition in self._hits for edition in editions)

    def _fold(self, scope: Scope) -> Fold:
        is_unfolded = self.are_few
        if scope in self._request.toggled:
            is_unfolded = not is_unfolded
        return Fold.UNFOLDED if is_unfolded or scope in self._above_chosen else Fold.FOLDED

    def _shelf(self, label: str, scope: Scope, editions: Sequence[Edition], fold: Fold) -> Shelf:
        def total(counts: Mapping[Edition, int]) -> int:
            return sum(counts.get(edition, 0) for edition in editions)

        return Shelf(
            label,
            scope,
            hits=total(self._hits),
            fold=fold,
            papers=total(self._papers),
            read=total(self._read),
        )
