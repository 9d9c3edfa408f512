"""What is wrong with an entry whatever the library holds."""

import re
from collections.abc import Iterator
from datetime import date

from index.citing.reference import Outlet, Reference
from index.model.citing import Aspect, Difference
from index.sources.normalize.venues import edition_of
from index.text.identifiers import arxiv_id_in, doi_in

FIRST_YEARS = {
    "NeurIPS": 1987,
    "ICML": 1980,
    "ICLR": 2013,
    "CVPR": 1983,
    "ICCV": 1987,
    "ECCV": 1990,
    "EMNLP": 1996,
    "NAACL": 2000,
    "CoRL": 2017,
    "COLM": 2024,
    "JMLR": 2000,
    "TMLR": 2022,
}
BIENNIAL_SINCE = {"ICCV": 1999, "ECCV": 1990}

# Who has published each venue, by the start of their DOIs. Some venues have never had any.
_IEEE, _SPRINGER, _ACM, _ELSEVIER, _MIT = "10.1109", "10.1007", "10.1145", "10.1016", "10.7551"
_ACL = ("10.18653", "10.3115", "10.1162")
DOI_PREFIXES = {
    "NeurIPS": ("10.52202", _MIT),
    "ICML": (_ACM, _ELSEVIER),
    "ECCV": (_SPRINGER,),
    "AAAI": ("10.1609",),
    "IJCAI": ("10.24963", "10.5591"),
    "JMLR": ("10.1162",),
    **dict.fromkeys(["ICLR", "AISTATS", "CoRL", "COLM", "TMLR"], ()),
    **dict.fromkeys(["CVPR", "ICCV", "WACV", "TPAMI"], (_IEEE,)),
    **dict.fromkeys(["ACL", "EMNLP", "NAACL", "EACL", "TACL"], _ACL),
}
# arXiv, Zenodo, ResearchGate and ACM's library have their own for copies of any paper.
_PREFIXES_OF_COPIES = ("10.48550", "10.5281", "10.13140", "10.5555")

_NEW_ARXIV_ID = re.compile(r"arxiv[:./ ]*(?:abs/)?(?P<id>[\dx]{4}\.[\dx]{4,5})", re.IGNORECASE)


def impossibilities(reference: Reference, today: date) -> Iterator[Difference]:
    if reason := _about_year(reference, today):
        yield Difference(Aspect.YEAR, reference.year_text, "", reason)
    if reason := _about_doi(reference):
        yield Difference(Aspect.DOI, reference.doi_text, "", reason)
    written = _NEW_ARXIV_ID.search(reference.venue_text)
    id = reference.arxiv or (written and written["id"])
    if id and not may_be_at_arxiv(id, today):
        yield Difference(Aspect.ARXIV, id, "", "arXiv has given no such id")


def may_be_at_arxiv(id: str, today: date) -> bool:
    month, point, number = id.partition(".")
    if not point or "/" in id:
        return True  # such as `cs/0601001`
    digits = 5 if month >= "1501" else 4
    return "0704" <= month <= f"{today:%y%m}" and bool(arxiv_id_in(id)) and len(number) == digits


def is_of_a_copy(doi: str) -> bool:
    return doi.partition("/")[0] in _PREFIXES_OF_COPIES


def may_be_of(venue: str, doi: str) -> bool:
    prefix = doi.partition("/")[0]
    return is_of_a_copy(doi) or prefix in DOI_PREFIXES.get(venue, [prefix])


def _about_year(reference: Reference, today: date) -> str:
    year, venue = reference.year, reference.venue
    if year is None:
        return ""
    if year > today.year + 1:  # A paper may be accepted for next year.
        return "it is still to come"
    is_a_paper = reference.outlet is not Outlet.OTHER
    if year < 1000 and is_a_paper:
        return "it is no year"
    if reference.outlet is Outlet.PREPRINT and reference.arxiv and reference.arxiv[0].isdigit():
        posted = 2000 + int(reference.arxiv[:2])
        is_new_year = reference.arxiv[2:4] == "01"  # It may have been sent in December.
        return f"arXiv:{reference.arxiv} is of {posted}" if year < posted - is_new_year else ""
    if reference.outlet not in (Outlet.CONFERENCE, Outlet.JOURNAL):
        return ""
    if year < FIRST_YEARS.get(venue, 0):
        return f"{venue} began in {FIRST_YEARS[venue]}"
    named = edition_of(reference.venue_text)
    if named.venue == venue and named.year:
        return "" if year - named.year in (0, 1) else f"its venue says {named.year}"
    if reference.may_be_dated_by_its_printing:
        return ""
    since = BIENNIAL_SINCE.get(venue, year)
    return f"there was no {venue} {year}" if year > since and (year - since) % 2 else ""


def _about_doi(reference: Reference) -> str:
    if not any(map(str.isdigit, reference.doi_text)):  # Some exporters write `N/A`.
        return ""
    doi = doi_in(reference.doi_text)
    if doi is None:
        return "it is no DOI"
    if reference.outlet is Outlet.SIDE_TRACK or may_be_of(reference.venue, doi):
        return ""
    return f"no DOI of {reference.venue} starts with {doi.partition('/')[0]}"
