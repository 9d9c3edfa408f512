"""The venues, years and tracks of one snapshot, as arrays that count a set of hits at once."""

from functools import cached_property

import numpy as np

from index.model import Edition
from index.search.schema import EDITION, TRACK
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot


def edition_term(edition: Edition) -> str:
    """As the index holds it."""
    return f"{edition.venue}\t{edition.year or ''}"


def _edition_from_term(term: str) -> Edition:
    venue, _, year = term.partition("\t")
    return Edition(venue, int(year) if year else None)


def _coded(snapshot: Snapshot, field: str) -> tuple[list[str], Array]:
    """The terms of a field that has at most one a document, and each document's: an index, or one past the last."""
    terms = sorted(snapshot.terms(field))
    code_of = {term: code for code, term in enumerate(terms)}
    codes = np.full(snapshot.size, len(terms), np.intp)
    for names, docs, slots in snapshot.term_of_each(field):
        codes[docs] = np.array([code_of[name] for name in names])[slots]
    return terms, codes


class Facets:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        terms, self.codes = _coded(snapshot, EDITION)
        self.editions = [_edition_from_term(term) for term in terms]
        self.venues = list(dict.fromkeys(edition.venue for edition in self.editions))
        self._years = np.array([edition.year or 0 for edition in self.editions], np.int64)
        self._listed = sorted(
            enumerate(self.editions), key=lambda pair: (pair[1].venue.lower(), -(pair[1].year or 0))
        )

    @cached_property
    def _tracks(self) -> tuple[list[str], Array]:
        return _coded(self._snapshot, TRACK)

    @property
    def tracks(self) -> list[str]:
        return self._tracks[0]

    @cached_property
    def _tracks_by_edition(self) -> dict[Edition, list[str]]:
        tracks, codes = self._tracks
        width, live = len(tracks) + 1, self._snapshot.live
        found: dict[Edition, list[str]] = {}
        for pair in np.flatnonzero(np.bincount(self.codes[live] * width + codes[live])).tolist():
            edition, track = divmod(pair, width)
            found.setdefault(self.editions[edition], []).extend(tracks[track : track + 1])
        return found

    def tracks_of(self, edition: Edition) -> list[str]:
        return self._tracks_by_edition.get(edition, [])

    def years(self, docs: Array) -> Array:
        """0 stands for none."""
        return self._years.take(self.codes.take(docs))

    def count(self, docs: Array) -> dict[Edition, int]:
        """By venue, the latest year first."""
        counts = np.bincount(self.codes.take(docs), minlength=len(self.editions)).tolist()
        return {edition: counts[code] for code, edition in self._listed if counts[code]}

    def count_tracks(self, docs: Array, edition: Edition) -> dict[str, int]:
        tracks, codes = self._tracks
        counts = np.bincount(
            codes.take(docs[self.codes.take(docs) == self.editions.index(edition)])
        ).tolist()
        return {track: count for track, count in zip(tracks, counts, strict=False) if count}
