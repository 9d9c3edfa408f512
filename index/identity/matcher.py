"""How far two records are from being one work. In doubt they are two: a false join hides one."""

import re
from difflib import SequenceMatcher
from enum import IntEnum, auto
from itertools import product
from typing import NamedTuple

from index.identity.evidence import Evidence
from index.identity.standing import Standing, may_be_one_venue, standing_of
from index.identity.titles import differ_in_a_numeral, is_cited_loosely, is_touched_up, overlap
from index.model import Record
from index.sources.normalize.known_venues import VENUES

# The least share of their words that two abstracts have in common, to be:
RELATED = 0.3  # more than two texts on one subject
OF_AN_UNTITLED = 0.5  # an untitled abstract and its revision
REVISED = 0.6  # revisions under different titles
EDITED = 0.7  # a text and what has replaced it

LONG_ENOUGH = 40  # distinct words, for an overlap to prove anything without other evidence
SHORTEST_BY_KNOWN_AUTHORS = 15
MOST_YEARS_AS_A_DRAFT = 3
RESPELLED = 0.75  # the share of their letters that two lists of authors have in common
CLEAR_LEAD = 0.05  # in doubt, over the next candidate

_PAGE_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


class Verdict(IntEnum):
    """The closest first."""

    ONE_NAME = auto()
    """One work, by a DOI or the like."""
    ONE_WORK = auto()
    REVISION = auto()
    """Side by side they are two papers. Where one has gone, the other has taken its place."""
    CORRECTION = auto()
    """Likewise, but only if that happened in one file."""
    TWO_WORKS = auto()


class Distance(NamedTuple):
    verdict: Verdict
    doubt: float = 0
    """Tells apart the matches that have one verdict."""

    @property
    def is_one_work(self) -> bool:
        return self.verdict <= Verdict.ONE_WORK


def distance(one: Evidence, other: Evidence) -> Distance:
    verdict = _verdict(one, other)
    if verdict is Verdict.TWO_WORKS:
        return Distance(verdict)
    doubts = (
        2 * (not _share_an_edition(one, other)),
        not have_same_authors(one, other),
        not one.titles & other.titles and (one.is_a_citation or other.is_a_citation),
        1 - overlap(one.words, other.words),
    )
    return Distance(verdict, sum(doubts))


def contradict(one: Evidence, other: Evidence) -> bool:
    same_authors = have_same_authors(one, other)
    if same_authors is False:
        return True
    if _have_different_names(one, other):  # OpenReview holds some papers twice.
        is_a_copy = same_authors and _share_an_edition(one, other)
        return not is_a_copy or overlap(one.words, other.words) < REVISED
    if not one.titles or not other.titles:
        return False  # A list of bare abstracts is matched by its texts, whatever its heading.
    if one.files & other.files and _have_different_places(one, other):
        return True
    pairs = product(one.leading_records, other.leading_records)
    if not any(_may_be_one_edition(*pair, bool(same_authors)) for pair in pairs):
        return True
    is_listed_twice = _share_an_edition(one, other) and not one.files & other.files
    if same_authors or is_listed_twice or not (one.abstract and other.abstract):
        return False
    return overlap(one.words, other.words) < RELATED


def have_same_authors(one: Evidence, other: Evidence) -> bool | None:
    """None where either has none."""
    if one.written_authors and one.written_authors == other.written_authors:
        return True  # The usual case, which needs no name to be taken apart.
    shorter, longer = sorted([one.authors, other.authors], key=len)
    if not shorter:
        return None
    shared = sum(any(map(author.may_be, longer)) for author in shorter)
    has_half_the_authors = 2 * shared >= len(shorter)
    # Just half may be a professor, on the papers of two students.
    return has_half_the_authors and (2 * shared != len(shorter) or shorter[0].may_be(longer[0]))


def _verdict(one: Evidence, other: Evidence) -> Verdict:
    if _have_one_name(one, other):
        return Verdict.ONE_NAME
    same_authors = have_same_authors(one, other)
    if same_authors is False:
        return Verdict.CORRECTION if _has_a_name_respelled(one, other) else Verdict.TWO_WORKS
    if _are_alike(one, other, bool(same_authors)) and not contradict(one, other):
        return Verdict.ONE_WORK
    return _as_a_replacement(one, other, bool(same_authors))


def _have_one_name(one: Evidence, other: Evidence) -> bool:
    """An id may be mistyped, and the chapters of a book may all be given its DOI."""
    if not one.names & other.names:
        return False
    if one.titles & other.titles:
        return True
    return have_same_authors(one, other) is not False and not _have_different_places(one, other)


def _has_a_name_respelled(one: Evidence, other: Evidence) -> bool:
    """In an entry that has kept its title and its key."""
    ours, theirs = ({record.source_key for record in each.records} for each in (one, other))
    if not (ours & theirs) - {None} or not one.titles & other.titles:
        return False
    names = sorted(" ".join(each.written_authors) for each in (one, other))
    return SequenceMatcher(a=names[0], b=names[1]).ratio() >= RESPELLED


def _are_alike(one: Evidence, other: Evidence, same_authors: bool) -> bool:
    if one.titles & other.titles:
        return True
    if one.is_a_citation or other.is_a_citation:
        return same_authors and not one.files & other.files and is_cited_loosely(one, other)
    return _is_a_revision(one, other, same_authors)


def _is_a_revision(one: Evidence, other: Evidence, same_authors: bool) -> bool:
    """For abstracts that have different titles, or none."""
    shorter, longer = sorted([one.words, other.words], key=len)
    if len(shorter) < (SHORTEST_BY_KNOWN_AUTHORS if same_authors else LONG_ENOUGH):
        return False
    are_in_one_file = bool(one.files & other.files)
    if are_in_one_file and not same_authors:
        return False
    if bool(one.titles) != bool(other.titles):
        return overlap(shorter, longer) >= OF_AN_UNTITLED
    if differ_in_a_numeral(one, other):
        return False
    if one.abstract == other.abstract:  # Or else a list has pasted one paper's into another's.
        return same_authors and not are_in_one_file
    has_only_grown = shorter <= longer
    has_been_published = same_authors and one.standing.is_draft != other.standing.is_draft
    return (has_only_grown or has_been_published) and overlap(shorter, longer) >= REVISED


def _as_a_replacement(one: Evidence, other: Evidence, same_authors: bool) -> Verdict:
    """For two that cannot be joined, and whose authors do not differ."""
    if one.abstract and one.abstract == other.abstract:
        return Verdict.REVISION
    has_one_title = bool(one.titles & other.titles)
    are_titled = bool(one.titles and other.titles)
    if are_titled and not has_one_title and not is_touched_up(one, other):
        return Verdict.TWO_WORKS
    if not one.abstract or not other.abstract:
        return Verdict.CORRECTION if are_titled else Verdict.TWO_WORKS
    if overlap(one.words, other.words) < EDITED:
        return Verdict.CORRECTION if has_one_title and same_authors else Verdict.TWO_WORKS
    is_telling = has_one_title or min(len(one.words), len(other.words)) >= LONG_ENOUGH
    return Verdict.REVISION if is_telling else Verdict.CORRECTION


def _have_different_names(one: Evidence, other: Evidence) -> bool:
    """Such as two DOIs. A draft may have its own, but for its arXiv id."""
    sites = {name.site for name in one.names} & {name.site for name in other.names}
    sites -= {name.site for name in one.names & other.names}
    if one.standing.is_draft or other.standing.is_draft:
        return "arxiv" in sites
    return bool(sites)


def _have_different_places(one: Evidence, other: Evidence) -> bool:
    """In a volume, an issue or pages."""
    if one.standing.is_draft or other.standing.is_draft:
        return False
    for name in ("volume", "issue", "pages"):
        ours = {getattr(record, name) for record in one.records} - {None}
        theirs = {getattr(record, name) for record in other.records} - {None}
        if ours and theirs and not any(_is_one_place(*pair) for pair in product(ours, theirs)):
            return True
    return False


def _is_one_place(one: str, other: str) -> bool:
    """Publishers number a volume's pages differently, and two papers share one page at most."""
    ranges = [found for text in (one, other) if (found := _PAGE_RANGE.fullmatch(text))]
    if one == other or len(ranges) < 2:
        return one == other
    return max(int(found[1]) for found in ranges) < min(int(found[2]) for found in ranges)


def _share_an_edition(one: Evidence, other: Evidence) -> bool:
    ours = {record.edition for record in one.records if not record.is_venue_guessed}
    return any(record.edition in ours for record in other.records)


def _may_be_one_edition(one: Record, other: Record, same_authors: bool) -> bool:
    years_apart = abs(one.year - other.year) if one.year and other.year else 0
    standings = standing_of(one), standing_of(other)
    if any(standing.is_draft for standing in standings):
        return years_apart <= MOST_YEARS_AS_A_DRAFT
    if one.venue in VENUES and other.venue in VENUES:
        # Bibliographies often give the year of the submission, or of the printed volume.
        may_be_misdated = same_authors and (one.is_from_bibliography or other.is_from_bibliography)
        return one.venue == other.venue and years_apart <= may_be_misdated
    if years_apart > same_authors:  # A journal prints what was online the year before.
        return False
    return Standing.NO_VENUE in standings or may_be_one_venue(one.venue, other.venue)
