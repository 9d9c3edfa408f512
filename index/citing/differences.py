"""Sets an entry beside the record of its work, field by field.

Pages, volumes and publishers are not compared, since publishers themselves differ on them.
"""

import re

from index.citing.authors import compare_authors
from index.citing.impossible import is_of_a_copy, may_be_of
from index.citing.reference import Outlet, Reference
from index.identity.evidence import Evidence
from index.identity.standing import standing_of
from index.model import Record
from index.model.citing import Aspect, Difference
from index.sources.normalize.venues import edition_of
from index.text.identifiers import doi_in
from index.text.render.readable import render_line
from index.text.terms.analysis import words

FIRST_WITH_ACL_DOIS = 2016

_WITH_ACL_DOIS = ("ACL", "EMNLP", "NAACL")
_ANTHOLOGY_PAGE = re.compile(r"aclanthology\.org/(?P<id>[A-Z]\d\d-\d{4}|\d{4}\.[\w-]+\.\d+)")


def differences_from(record: Record, reference: Reference, is_at_venue: bool) -> list[Difference]:
    listed = Evidence([record])
    found = [_in_authors(listed, reference)]
    # A draft's title, venue and year say nothing of the work as it was published, nor the reverse.
    if reference.outlet is not Outlet.PREPRINT and not standing_of(record).is_draft:
        found += [
            _in_title(listed, reference),
            None
            if is_at_venue
            else Difference(Aspect.VENUE, reference.venue_text, _venue_of(record)),
            _in_year(record, reference),
            _in_doi(record, reference),
        ]
    return [difference for difference in found if difference]


def _venue_of(record: Record) -> str:
    return (
        f"{record.venue} {record.track}"
        if record.track in ("Findings", "Workshop")
        else record.venue
    )


def has_title_of(listed: Evidence, reference: Reference) -> bool:
    """Lists may drop the name before a colon, as the authors' own page does not."""
    yours = reference.evidence.titles | reference.evidence.titles_without_name
    title = render_line(listed.records[0].title or "")
    return bool(listed.titles & yours) or _gist(title) == _gist(reference.title)


def _in_title(listed: Evidence, reference: Reference) -> Difference | None:
    if has_title_of(listed, reference):
        return None
    return Difference(Aspect.TITLE, reference.title, render_line(listed.records[0].title or ""))


def _gist(title: str) -> str:
    return "".join(word for word in words(title) if word != "and")


def _in_authors(listed: Evidence, reference: Reference) -> Difference | None:
    reason = listed.authors and compare_authors(reference.evidence, listed).reason
    if not reason:
        return None
    yours, library = (each.author_line() for each in (reference.record, listed.records[0]))
    return Difference(Aspect.AUTHORS, render_line(yours), render_line(library), reason)


def _in_year(record: Record, reference: Reference) -> Difference | None:
    if record.year in (None, reference.year):
        return None
    late_by = reference.year - record.year if reference.year and record.year else None
    if late_by in (-1, 1) and reference.outlet is Outlet.JOURNAL and reference.record.volume:
        return None  # A volume may run over two years.
    names_its_year = edition_of(reference.venue_text).year == record.year
    if late_by == 1 and (names_its_year or reference.may_be_dated_by_its_printing):
        return None
    return Difference(Aspect.YEAR, reference.year_text, str(record.year))


def _in_doi(record: Record, reference: Reference) -> Difference | None:
    yours = doi_in(reference.doi_text) or reference.doi_text
    doi = publishers_doi(record)
    if not yours or not doi or is_of_a_copy(yours) or yours.lower() == doi.lower():
        return None
    return Difference(Aspect.DOI, yours, doi)


def publishers_doi(record: Record) -> str | None:
    """A list may give that of a preprint or a reprint. The ACL's follows from the paper's page."""
    if record.doi and may_be_of(record.venue, record.doi) and not is_of_a_copy(record.doi):
        return record.doi
    page = _ANTHOLOGY_PAGE.search(record.url or "")
    has_one = page and (record.year or 0) >= FIRST_WITH_ACL_DOIS and record.venue in _WITH_ACL_DOIS
    return f"10.18653/v1/{page['id']}" if page and has_one else None
