"""What is wrong with an entry: beside the record of its work, or whatever the library holds.

Pages, volumes and publishers are not compared, since publishers themselves differ on them.
"""

import re
from collections.abc import Iterator
from datetime import date

from index.citing.authors import compare_authors
from index.citing.reference import Outlet, Reference
from index.identity.evidence import Evidence
from index.identity.standing import standing_of
from index.model import Record
from index.model.citing import Aspect, Difference
from index.sources.normalize.known_venues import facts_of
from index.sources.normalize.venues import edition_of
from index.text.identifiers import arxiv_id_in, arxiv_year, doi_in
from index.text.render.readable import render_line
from index.text.terms.analysis import words

# arXiv, Zenodo, ResearchGate and ACM's library have their own for copies of any paper.
_PREFIXES_OF_COPIES = ("10.48550", "10.5281", "10.13140", "10.5555")
FIRST_WITH_ACL_DOIS = 2016
_WITH_ACL_DOIS = ("ACL", "EMNLP", "NAACL")

_ANTHOLOGY_PAGE = re.compile(r"aclanthology\.org/(?P<id>[A-Z]\d\d-\d{4}|\d{4}\.[\w-]+\.\d+)")
_NEW_ARXIV_ID = re.compile(r"arxiv[:./ ]*(?:abs/)?(?P<id>[\dx]{4}\.[\dx]{4,5})", re.IGNORECASE)


def differences_from(
    record: Record, reference: Reference, is_at_venue: bool
) -> Iterator[Difference]:
    listed = Evidence([record])
    if listed.authors and (reason := compare_authors(reference.evidence, listed).reason):
        yours, library = (render_line(each.author_line()) for each in (reference.record, record))
        yield Difference(Aspect.AUTHORS, yours, library, reason)
    # A draft's title, venue and year say nothing of the work as it was published, nor the reverse.
    if reference.outlet is Outlet.PREPRINT or standing_of(record).is_draft:
        return
    if not has_title_of(listed, reference):
        yield Difference(Aspect.TITLE, reference.title, render_line(record.title or ""))
    if not is_at_venue:
        track = f" {record.track}" if record.track in ("Findings", "Workshop") else ""
        yield Difference(Aspect.VENUE, reference.venue_text, record.venue + track)
    if not _has_year_of(record, reference):
        yield Difference(Aspect.YEAR, reference.year_text, str(record.year))
    yours = doi_in(reference.doi_text) or reference.doi_text
    doi = publishers_doi(record)
    if yours and doi and not is_of_a_copy(yours) and yours.lower() != doi.lower():
        yield Difference(Aspect.DOI, yours, doi)


def has_title_of(listed: Evidence, reference: Reference) -> bool:
    """Lists may drop the name before a colon, as the authors' own page does not."""
    yours = reference.evidence.titles | reference.evidence.titles_without_name
    title = render_line(listed.records[0].title or "")
    return bool(listed.titles & yours) or _gist(title) == _gist(reference.title)


def _gist(title: str) -> str:
    return "".join(word for word in words(title) if word != "and")


def _has_year_of(record: Record, reference: Reference) -> bool:
    if record.year in (None, reference.year):
        return True
    late_by = reference.year - record.year if reference.year and record.year else None
    if late_by in (-1, 1) and reference.outlet is Outlet.JOURNAL and reference.record.volume:
        return True  # A volume may run over two years.
    names_its_year = edition_of(reference.venue_text).year == record.year
    return late_by == 1 and (names_its_year or reference.may_be_dated_by_its_printing)


def publishers_doi(record: Record) -> str | None:
    """A list may give that of a preprint or a reprint. The ACL's follows from the paper's page."""
    if record.doi and _may_be_of(record.venue, record.doi) and not is_of_a_copy(record.doi):
        return record.doi
    page = _ANTHOLOGY_PAGE.search(record.url or "")
    has_one = page and (record.year or 0) >= FIRST_WITH_ACL_DOIS and record.venue in _WITH_ACL_DOIS
    return f"10.18653/v1/{page['id']}" if page and has_one else None


def impossibilities(reference: Reference) -> Iterator[Difference]:
    if reason := _about_year(reference):
        yield Difference(Aspect.YEAR, reference.year_text, "", reason)
    if reason := _about_doi(reference):
        yield Difference(Aspect.DOI, reference.doi_text, "", reason)
    written = _NEW_ARXIV_ID.search(reference.venue_text)
    id = reference.arxiv or (written and written["id"])
    if id and not may_be_at_arxiv(id):
        yield Difference(Aspect.ARXIV, id, "", "arXiv has given no such id")


def may_be_at_arxiv(id: str) -> bool:
    month, point, number = id.partition(".")
    if not point or "/" in id:
        return True  # such as `cs/0601001`
    digits = 5 if month >= "1501" else 4
    is_a_past_month = "0704" <= month <= f"{date.today():%y%m}"
    return is_a_past_month and bool(arxiv_id_in(id)) and len(number) == digits


def is_of_a_copy(doi: str) -> bool:
    return doi.partition("/")[0] in _PREFIXES_OF_COPIES


def _may_be_of(venue: str, doi: str) -> bool:
    prefixes = facts_of(venue).dois
    return prefixes is None or is_of_a_copy(doi) or doi.partition("/")[0] in prefixes


def _about_year(reference: Reference) -> str:
    year, venue = reference.year, reference.venue
    if year is None:
        return ""
    if year > date.today().year + 1:  # A paper may be accepted for next year.
        return "it is still to come"
    if year < 1000 and reference.outlet is not Outlet.OTHER:
        return "it is no year"
    if reference.outlet is Outlet.PREPRINT and reference.arxiv and reference.arxiv[0].isdigit():
        posted = arxiv_year(reference.arxiv)
        is_new_year = reference.arxiv[2:4] == "01"  # It may have been sent in December.
        return f"arXiv:{reference.arxiv} is of {posted}" if year < posted - is_new_year else ""
    if reference.outlet not in (Outlet.CONFERENCE, Outlet.JOURNAL):
        return ""
    facts = facts_of(venue)
    if year < facts.since:
        return f"{venue} began in {facts.since}"
    named = edition_of(reference.venue_text)
    if named.venue == venue and named.year:
        return "" if year - named.year in (0, 1) else f"its venue says {named.year}"
    if reference.may_be_dated_by_its_printing:
        return ""
    since = facts.biennial_since or year
    return f"there was no {venue} {year}" if year > since and (year - since) % 2 else ""


def _about_doi(reference: Reference) -> str:
    if not any(map(str.isdigit, reference.doi_text)):  # Some exporters write `N/A`.
        return ""
    doi = doi_in(reference.doi_text)
    if doi is None:
        return "it is no DOI"
    if reference.outlet is Outlet.SIDE_TRACK or _may_be_of(reference.venue, doi):
        return ""
    return f"no DOI of {reference.venue} starts with {doi.partition('/')[0]}"
