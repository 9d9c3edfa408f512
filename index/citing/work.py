"""A work as its first-hand records have it, and how surely an entry means it."""

from collections.abc import Sequence
from enum import IntEnum, auto

from index.citing.authors import are_one_team
from index.citing.reference import Outlet, Reference
from index.citing.venue_names import has_a_volume_of_its_own, is_a_series
from index.identity.evidence import Evidence
from index.identity.matcher import have_same_authors
from index.identity.standing import Standing, edition_rank, may_be_one_venue, standing_of
from index.identity.titles import differ_in_a_numeral, is_cited_loosely, overlap
from index.model import Record
from index.model.citing import NamedPaper
from index.sources.normalize.known_venues import VENUES
from index.text.render.readable import render_line

AUTHORS_NAMED = 2
TELLING_TITLE = 5  # words; two works may have a shorter one by chance
# The least share of their words that two titles by the same authors have in common, to be one:
IN_ONE_EDITION = 0.3
RETITLED = 0.5  # a preprint and its publication, if no author has changed
ANYWHERE = 0.7


class Match(IntEnum):
    NONE = auto()
    BY_ID_ALONE = auto()  # The entry's DOI or arXiv id is this work's, and nothing else is.
    LIKELY = auto()  # The authors are its own, and the title is near.
    BY_TITLE_ALONE = auto()
    SURE = auto()


class Work:
    def __init__(self, id: str | None, records: Sequence[Record]) -> None:
        self.id = id
        self.records = sorted(records, key=_merit, reverse=True)
        self.evidence = Evidence(self.records)
        self.is_published = self.evidence.standing is Standing.PUBLISHED
        self._of_each_record = [Evidence([record]) for record in records]

    def named(self, record: Record | None = None) -> NamedPaper:
        record = record or self.records[0]
        authors = render_line(record.author_line(AUTHORS_NAMED))
        return NamedPaper(self.id, render_line(record.title or ""), authors, record.edition)

    def at_venue_of(self, reference: Reference) -> list[Record]:
        """Those of the entry's own year, if there are any."""
        records = [record for record in self.records if _is_at_venue(record, reference)]
        return [record for record in records if record.year == reference.year] or records

    def likeness(self, reference: Reference) -> float:
        """Of its title, from 0 to 1."""
        if self.evidence.titles & reference.evidence.titles:
            return 1
        words = reference.evidence.title_words
        return max(overlap(each.title_words, words) for each in self._of_each_record)

    def match(self, reference: Reference) -> Match:
        ours, theirs = self.evidence, reference.evidence
        same_authors = have_same_authors(ours, theirs)
        likeness = self.likeness(reference)
        has_its_id = bool(ours.names & reference.names)
        if has_its_id and (likeness >= ANYWHERE or (same_authors and likeness >= IN_ONE_EDITION)):
            return Match.SURE
        if has_its_id and same_authors:
            return Match.LIKELY
        if ours.titles & theirs.titles:
            is_telling = len(theirs.title_words) >= TELLING_TITLE
            is_a_paper = reference.outlet is not Outlet.OTHER
            if same_authors:
                return Match.SURE
            if self.at_venue_of(reference) or (is_telling and is_a_paper):
                return Match.SURE if same_authors is None else Match.BY_TITLE_ALONE
        elif same_authors and is_cited_loosely(ours, theirs):
            return Match.SURE
        elif same_authors and likeness >= self._least_likeness(reference):
            return Match.LIKELY
        return Match.BY_ID_ALONE if has_its_id else Match.NONE

    def _least_likeness(self, reference: Reference) -> float:
        if any(record.year == reference.year for record in self.at_venue_of(reference)):
            return IN_ONE_EDITION
        is_one_team = are_one_team(reference.evidence, self.evidence)
        if not is_one_team or differ_in_a_numeral(self.evidence, reference.evidence):
            return 1
        return RETITLED if reference.outlet is Outlet.PREPRINT else ANYWHERE


def _merit(record: Record) -> tuple[object, ...]:
    return edition_rank(record), bool(record.authors), bool(record.pages), bool(record.doi)


def _is_at_venue(record: Record, reference: Reference) -> bool:
    standing = standing_of(record)
    if reference.outlet is Outlet.PREPRINT:
        return standing is Standing.PREPRINT
    is_a_side_track = reference.outlet is Outlet.SIDE_TRACK
    if standing < Standing.WORKSHOP or is_a_side_track != (standing is Standing.WORKSHOP):
        return False
    if record.track == "Findings" and not has_a_volume_of_its_own(reference.venue_text):
        return False
    if reference.venue in VENUES and record.venue in VENUES:
        return reference.venue == record.venue
    if record.venue in VENUES:
        return is_a_series(reference.venue_text)
    return bool(reference.venue) and may_be_one_venue(reference.venue, record.venue)
