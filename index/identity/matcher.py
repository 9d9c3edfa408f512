"""Whether two versions are one work. In doubt they are not: a false join hides a paper."""

from itertools import product

from index.identity.evidence import Evidence
from index.identity.likeness import LONG_ENOUGH, differ_in_a_numeral, overlap
from index.identity.standing import Standing, may_be_one_venue, standing_of
from index.model import Record
from index.sources.normalize.known_venues import VENUES

# The least share of their words that two abstracts have in common, to be:
RELATED = 0.3  # more than two texts on one subject
OF_AN_UNTITLED = 0.5  # an untitled abstract and its revision
REVISED = 0.6  # revisions under different titles
SHORTEST_BY_KNOWN_AUTHORS = 15  # distinct words
MOST_YEARS_AS_A_DRAFT = 3


def likeness(one: Evidence, other: Evidence) -> float | None:
    """None unless they match by title or by abstract. Of two matches the higher is the closer."""
    same_authors = have_same_authors(one, other)
    has_one_title = bool(one.titles & other.titles)
    if not has_one_title and not _is_a_revision(one, other, bool(same_authors)):
        return None
    if contradict(one, other):
        return None
    shared_words = overlap(one.words, other.words) if one.abstract and other.abstract else 0
    return 2 * _share_an_edition(one, other) + bool(same_authors) + shared_words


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
    """Half of the shorter list will do. None where either has none."""
    if one.written_authors and one.written_authors == other.written_authors:
        return True  # The usual case, which needs no name to be taken apart.
    shorter, longer = sorted([one.authors, other.authors], key=len)
    if not shorter:
        return None
    shared = sum(any(map(author.may_be, longer)) for author in shorter)
    return 2 * shared >= len(shorter)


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
    if differ_in_a_numeral(one.title_words, other.title_words):
        return False
    if one.abstract == other.abstract:  # Or else a list has pasted one paper's into another's.
        return same_authors and not are_in_one_file
    has_only_grown = shorter <= longer
    has_been_published = same_authors and one.standing.is_draft != other.standing.is_draft
    return (has_only_grown or has_been_published) and overlap(shorter, longer) >= REVISED


def _have_different_names(one: Evidence, other: Evidence) -> bool:
    """Such as two DOIs. A draft may have its own, but for its arXiv id."""
    sites = {name.site for name in one.names} & {name.site for name in other.names}
    sites -= {name.site for name in one.names & other.names}
    if one.standing.is_draft or other.standing.is_draft:
        return "arxiv" in sites
    return bool(sites)


def _have_different_places(one: Evidence, other: Evidence) -> bool:
    """In a volume, an issue or pages. Two lists may number one paper differently; one does not."""
    if one.standing.is_draft or other.standing.is_draft:
        return False
    for name in ("volume", "issue", "pages"):
        ours = {getattr(record, name) for record in one.records} - {None}
        theirs = {getattr(record, name) for record in other.records} - {None}
        if ours and theirs and ours.isdisjoint(theirs):
            return True
    return False


def _share_an_edition(one: Evidence, other: Evidence) -> bool:
    ours = {record.edition for record in one.records if not record.is_venue_guessed}
    return any(record.edition in ours for record in other.records)


def _may_be_one_edition(one: Record, other: Record, same_authors: bool) -> bool:
    years_apart = abs(one.year - other.year) if one.year and other.year else 0
    standings = standing_of(one), standing_of(other)
    if any(standing.is_draft for standing in standings):
        return years_apart <= MOST_YEARS_AS_A_DRAFT
    if one.venue in VENUES and other.venue in VENUES:
        return one.venue == other.venue and not years_apart
    if years_apart > (
        1 if same_authors else 0
    ):  # A journal prints what was online the year before.
        return False
    return Standing.NO_VENUE in standings or may_be_one_venue(one.venue, other.venue)
