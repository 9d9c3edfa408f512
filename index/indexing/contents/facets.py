"""The venues, years and tracks of one snapshot, as arrays that count a set of hits at once."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from index.indexing.contents.schema import EDITION, OTHER_EDITION, TRACK
from index.model import Edition
from index.sources.normalize.known_venues import MID_YEAR, USUAL_MONTHS
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot


def edition_term(edition: Edition) -> str:
    """As the index holds it."""
    return f"{edition.venue}\t{edition.year or ''}"


def edition_from_term(term: str) -> Edition:
    venue, _, year = term.partition("\t")
    return Edition(venue, int(year) if year else None)


class _Labels(NamedTuple):
    """A field that has at most one term a document."""

    terms: list[str]  # sorted
    numbers: Array  # (documents,): an index into `terms`, or one past the last for no term


class _Postings(NamedTuple):
    docs: Array
    numbers: Array  # (docs,): each one's term, as an index into the terms that were given


def _read_postings(snapshot: Snapshot, field: str, terms: list[str]) -> _Postings:
    number_of = {term: number for number, term in enumerate(terms)}
    docs = [np.empty(0, np.intp)]
    numbers = [np.empty(0, np.intp)]
    for segment in snapshot.postings_by_term(field):
        renumbered = np.array([number_of[term] for term in segment.terms], np.intp)
        docs.append(segment.docs)
        numbers.append(renumbered[segment.term_numbers])
    return _Postings(np.concatenate(docs), np.concatenate(numbers))


def _read_labels(snapshot: Snapshot, field: str, terms: list[str]) -> _Labels:
    postings = _read_postings(snapshot, field, terms)
    numbers = np.full(snapshot.size, len(terms), np.intp)
    numbers[postings.docs] = postings.numbers
    return _Labels(terms, numbers)


def _listing_order(edition: Edition) -> tuple[str, int]:
    return edition.venue.lower(), -(edition.year or 0)


class Facets:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._terms = sorted({*snapshot.terms(EDITION), *snapshot.terms(OTHER_EDITION)})
        self.editions = [edition_from_term(term) for term in self._terms]
        self.venues = list(dict.fromkeys(edition.venue for edition in self.editions))
        self._number_of = {edition: number for number, edition in enumerate(self.editions)}
        listed = sorted(self.editions, key=_listing_order)
        self._listed_numbers = [self._number_of[edition] for edition in listed]
        years = [edition.year or 0 for edition in self.editions]
        self._years = np.array(years, np.int64)  # (editions,)

    @cached_property
    def _edition_numbers(self) -> Array:
        """(documents,): the place in `editions` of the one that each is shown under."""
        return _read_labels(self._snapshot, EDITION, self._terms).numbers

    @cached_property
    def _other_editions(self) -> _Postings:
        return _read_postings(self._snapshot, OTHER_EDITION, self._terms)

    @cached_property
    def _tracks(self) -> _Labels:
        return _read_labels(self._snapshot, TRACK, sorted(self._snapshot.terms(TRACK)))

    @property
    def tracks(self) -> list[str]:
        return self._tracks.terms

    @cached_property
    def _tracks_by_edition(self) -> dict[Edition, list[str]]:
        has_track = self._tracks.numbers < len(self.tracks)
        docs = np.flatnonzero(self._snapshot.live & has_track)
        rows = self._edition_numbers[docs]
        columns = self._tracks.numbers[docs]
        shape = (len(self.editions), len(self.tracks))
        occurs = np.zeros(shape, bool)
        occurs[rows, columns] = True

        found = defaultdict(list)
        for row, column in np.argwhere(occurs).tolist():
            edition = self.editions[row]
            found[edition].append(self.tracks[column])
        return found

    def tracks_of(self, edition: Edition) -> list[str]:
        return self._tracks_by_edition.get(edition, [])

    def first_editions(self, docs: Array) -> list[Edition]:
        """The one that each is shown under."""
        return [self.editions[number] for number in self._edition_numbers.take(docs).tolist()]

    def years(self, docs: Array) -> Array:
        """(docs,): 0 stands for none."""
        return self._years.take(self._edition_numbers.take(docs))

    def months(self, docs: Array) -> Array:
        """(docs,): when in the year each one's venue is usually held, from 1 to 12."""
        return self._months.take(self._edition_numbers.take(docs))

    @cached_property
    def _months(self) -> Array:
        """(editions,)"""
        months = [USUAL_MONTHS.get(edition.venue, MID_YEAR) for edition in self.editions]
        return np.array(months, np.int64)

    def in_editions(self, editions: list[Edition]) -> Array:
        """(documents,): whether each is in one of the editions."""
        numbers = [self._number_of[edition] for edition in editions]
        mask = np.isin(self._edition_numbers, numbers)
        others = self._other_editions
        mask[others.docs[np.isin(others.numbers, numbers)]] = True
        return mask

    def shown_under(self, edition: Edition) -> Array:
        """(documents,): whether each has it as its first edition."""
        mask: Array = self._edition_numbers == self._number_of.get(edition, -1)
        return mask

    def count(self, docs: Array) -> dict[Edition, int]:
        """By venue, the latest year first. A paper counts in each of its editions."""
        numbers = self._edition_numbers.take(docs)
        others = self._other_editions
        if len(others.docs):
            is_counted = np.zeros(self._snapshot.size, bool)
            is_counted[docs] = True
            numbers = np.concatenate([numbers, others.numbers[is_counted[others.docs]]])
        counts = np.bincount(numbers, minlength=len(self.editions)).tolist()
        found = {}
        for number in self._listed_numbers:
            if counts[number]:
                found[self.editions[number]] = counts[number]
        return found

    def count_tracks(self, docs: Array, edition: Edition) -> dict[str, int]:
        is_in_edition = self._edition_numbers.take(docs) == self._number_of[edition]
        numbers = self._tracks.numbers.take(docs[is_in_edition])
        counts = np.bincount(numbers).tolist()
        # A last count, of the papers with no track, is left over.
        by_track = zip(self.tracks, counts, strict=False)
        return {track: papers for track, papers in by_track if papers}
