"""How a paper is cited: what the formats share about venues, bylines and missing titles."""

import re

from index.export.full_names import FINDINGS, FIRST_WITH_CVF, FULL_NAMES
from index.model import EntryType, Paper
from index.sources.normalize.known_venues import JOURNALS, is_preprint_server
from index.text.safe import safe_line

UNTITLED = "Untitled; headline derived from the abstract"

_JOURNAL = re.compile(
    r"\b(?:journal|transactions|letters|annals|review|magazine|bulletin|quarterly|nature|plos)\b",
    re.IGNORECASE,
)
_ACRONYM = re.compile(r"[A-Z]\w*[A-Z]")
_MEETING = re.compile(r"\b(?:conf|proc|workshop|symp|meeting|congress)", re.IGNORECASE)
_ARXIV_DOI = "10.48550/"
_FINDINGS_PAGE = re.compile(r"aclanthology\.org/\d{4}\.findings-")


def entry_type(paper: Paper) -> str:
    """The source's, or else the one that the venue suggests."""
    if paper.entry_type:
        return paper.entry_type
    if paper.is_venue_guessed or not paper.venue or is_preprint_server(paper.venue):
        return EntryType.MISC
    if paper.venue in FULL_NAMES:
        return EntryType.ARTICLE if paper.venue in JOURNALS else EntryType.INPROCEEDINGS
    name = paper.container or paper.venue
    is_a_plain_name = paper.doi and not paper.track and not _ACRONYM.search(name)  # Neurocomputing
    looks_like_a_journal = _JOURNAL.search(name) or paper.issue or paper.volume or is_a_plain_name
    if looks_like_a_journal and not _MEETING.search(name):
        return EntryType.ARTICLE
    return EntryType.INPROCEEDINGS


def venue_in_full(paper: Paper) -> str:
    """Empty where none is known. A workshop or Findings is never passed off as the conference."""
    if paper.container:
        return paper.container
    if paper.arxiv and (paper.venue == "arXiv" or paper.is_venue_guessed):
        return f"arXiv preprint arXiv:{paper.arxiv}"
    if paper.is_venue_guessed:
        return ""
    name = FULL_NAMES.get(paper.venue, paper.venue)
    if (paper.year or FIRST_WITH_CVF) < FIRST_WITH_CVF:
        name = name.replace("IEEE/CVF", "IEEE")
    if paper.track == "Findings" or _FINDINGS_PAGE.search(paper.url or ""):
        return f"{FINDINGS}: {paper.edition.label}"
    if paper.track == "Workshop" and paper.venue in FULL_NAMES:
        return f"{name} Workshops"
    if paper.entry_type == EntryType.UNPUBLISHED and not paper.is_from_bibliography:
        return f"Submitted to {name}"
    return name


def doi_to_cite(paper: Paper) -> str | None:
    """A preprint's is not the published paper's."""
    is_the_preprints = (paper.doi or "").startswith(_ARXIV_DOI) and paper.venue != "arXiv"
    return None if is_the_preprints and paper.other_editions else paper.doi


def untitled_note(paper: Paper) -> str:
    """Keeps a derived headline out of the title field, where it would be cited as the title."""
    if paper.title:
        return ""
    return f"{UNTITLED}: {paper.headline}"


def authors_and_byline(paper: Paper) -> list[str]:
    """The parts of the line under a title, without those that are unknown."""
    parts = map(safe_line, [paper.author_line(), *paper.byline])
    return [part for part in parts if part]
