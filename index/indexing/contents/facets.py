"""The venues, years and tracks of one snapshot, as arrays that count a set of hits at once."""

from functools import cached_property
from itertools import compress

import numpy as np

from index.indexing.contents.schema import EDITION, OTHER_EDITION, TRACK
from index.model import Edition
from index.sources.normalize.known_venues import facts_of
from index.store.arrayfile import Array
from index.store.runs import mask_of
from index.store.snapshot import Snapshot


def edition_term(edition: Edition) -> str:
    """As the index holds it."""
    return f"{edition.venue}\t{edition.year or ''}"


def edition_from_term(term: str) -> Edition:
    venue, _, year = term.partition("\t")
    return Edition(venue, int(year) if year else None)


def _postings(snapshot: Snapshot, field: str, terms: list[str]) -> tuple[Array, Array]:
    """Each one's document, and its term as an index into `terms`."""
    number_of = {term: number for number, term in enumerate(terms)}
    return snapshot.numbered_postings(field, number_of.__getitem__)


def _term_numbers(snapshot: Snapshot, field: str, terms: list[str]) -> Array:
    """(documents,): the index of each one's only term, or one past the last for none."""
    docs, numbers = _postings(snapshot, field, terms)
    by_document = np.full(snapshot.size, len(terms), np.intp)
    by_document[docs] = numbers
    return by_document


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
        months = [facts_of(edition.venue).month for edition in self.editions]
        self._months = np.array(months, np.int64)

    @cached_property
    def _edition_numbers(self) -> Array:
        """(documents,): the place in `editions` of the one that each is shown under."""
        return _term_numbers(self._snapshot, EDITION, self._terms)

    @cached_property
    def _other_editions(self) -> tuple[Array, Array]:
        return _postings(self._snapshot, OTHER_EDITION, self._terms)

    @cached_property
    def tracks(self) -> list[str]:
        return sorted(self._snapshot.terms(TRACK))

    @cached_property
    def _track_numbers(self) -> Array:
        return _term_numbers(self._snapshot, TRACK, self.tracks)

    @cached_property
    def _tracks_by_edition(self) -> dict[Edition, list[str]]:
        live = self._snapshot.live
        occurs = np.zeros((len(self.editions), len(self.tracks) + 1), bool)  # Last is no track.
        occurs[self._edition_numbers[live], self._track_numbers[live]] = True
        rows = zip(self.editions, occurs.tolist(), strict=True)
        return {edition: list(compress(self.tracks, row)) for edition, row in rows}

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

    def in_editions(self, editions: list[Edition]) -> Array:
        """(documents,): whether each is in one of the editions."""
        numbers = [self._number_of[edition] for edition in editions]
        mask = np.isin(self._edition_numbers, numbers)
        other_docs, others = self._other_editions
        mask[other_docs[np.isin(others, numbers)]] = True
        return mask

    def shown_under(self, edition: Edition) -> Array:
        """(documents,): whether each has it as its first edition."""
        mask: Array = self._edition_numbers == self._number_of.get(edition, -1)
        return mask

    def count(self, docs: Array) -> dict[Edition, int]:
        """By venue, the latest year first. A paper counts in each of its editions."""
        numbers = self._edition_numbers.take(docs)
        other_docs, others = self._other_editions
        if len(others):
            is_counted = mask_of(docs, self._snapshot.size)
            numbers = np.concatenate([numbers, others[is_counted[other_docs]]])
        counts = np.bincount(numbers, minlength=len(self.editions)).tolist()
        return {self.editions[each]: counts[each] for each in self._listed_numbers if counts[each]}

    def count_tracks(self, docs: Array, edition: Edition) -> dict[str, int]:
        is_in_edition = self._edition_numbers.take(docs) == self._number_of[edition]
        numbers = self._track_numbers.take(docs[is_in_edition])
        counts = np.bincount(numbers).tolist()
        # A last count, of the papers with no track, is left over.
        by_track = zip(self.tracks, counts, strict=False)
        return {track: papers for track, papers in by_track if papers}
