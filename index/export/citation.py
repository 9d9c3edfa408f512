"""How a paper is cited: its type, its venue in full, its byline, and what its entry lacks."""

import re
from collections.abc import Iterator

from index.export.latex import is_printable, loses_accents
from index.model import EXPORT_FORMATS, NOT_ACCEPTED, EntryType, Paper
from index.sources.normalize.known_venues import JOURNALS, VENUES, facts_of, is_preprint_server
from index.text.safe import safe_line

UNTITLED = "Untitled; headline derived from the abstract"
FIRST_WITH_CVF = 2018  # The year in which IEEE/CVF took the place of IEEE.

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
    if paper.venue in VENUES:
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
    name = facts_of(paper.venue).full_name or paper.venue
    if (paper.year or FIRST_WITH_CVF) < FIRST_WITH_CVF:
        name = name.replace("IEEE/CVF", "IEEE")
    if paper.track == "Findings" or _FINDINGS_PAGE.search(paper.url or ""):
        return f"Findings of the Association for Computational Linguistics: {paper.edition.label}"
    if paper.track == "Workshop" and paper.venue in VENUES:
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
    return "" if paper.title else f"{UNTITLED}: {paper.headline}"


def authors_and_byline(paper: Paper) -> list[str]:
    """The parts of the line under a title, without those that are unknown."""
    parts = map(safe_line, [paper.author_line(), *paper.byline])
    return [part for part in parts if part]


def faults_of(paper: Paper, format: str) -> Iterator[str]:
    """What its entry lacks in a format, or has to change, in the words of a warning."""
    if EXPORT_FORMATS[format].is_schedule and not paper.sessions:
        yield "no session (listed apart)"
    if not EXPORT_FORMATS[format].is_bibliography:
        return
    if all("anonymous" in author.lower() for author in paper.authors):
        yield "no authors"
    if not paper.title:
        yield "no title"
    if paper.track == NOT_ACCEPTED:
        yield "a venue that did not accept the paper (cited as a submission)"
    if paper.wrong_year:
        yield "the year of the venue's own list, not your bibliography's"
    if format == "bibtex" and paper.bibliography_keys:
        yield "paperpane's key, not your bibliography's, which the format cite keeps"
    if paper.bibliography_keys and not paper.is_from_bibliography:
        yield "the published version's venue, not your bibliography's"
    if format == "ris":
        return
    texts = {"title": paper.title or "", "author": " ".join(paper.authors)}
    for field in paper.written.fields if paper.written else ():
        texts.pop(field.name, None)
    text = " ".join(texts.values())
    if not is_printable(text):
        yield "characters that pdfLaTeX cannot print, written as [U+…]"
    if loses_accents(text):
        yield "letters that LaTeX's default font lacks, written in their nearest form"
