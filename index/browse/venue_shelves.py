"""The venue pane's rows for venues, their years and their tracks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from index.model import Edition, Fold, Request, Scope, Shelf
from index.search.results import Results

FEW_EDITIONS = 12  # Up to here, every year is listed at once, and so are venues with no hits.
MAJOR_VENUE = 50  # papers; among many editions, such venues come first, the largest on top

Counts = Mapping[Edition, int]


class VenueShelves:
    """For one answer to one request."""

    def __init__(self, results: Results, request: Request, papers: Counts, read: Counts) -> None:
        self._results = results
        self._request = request
        self._hits = results.editions()
        self._papers = papers
        self._read = read
        self.are_few = len(papers) <= FEW_EDITIONS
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
        def total(counts: Counts) -> int:
            return sum(counts.get(edition, 0) for edition in editions)

        return Shelf(
            label,
            scope,
            hits=total(self._hits),
            fold=fold,
            papers=total(self._papers),
            read=total(self._read),
        )
