"""BibTeX for a manuscript: all that a citation needs, and no abstract, note or mark."""

import re
from collections.abc import Iterable, Iterator

from index.export.bibtex_entry import (
    MONTHS,
    Entry,
    address,
    authors_field,
    bibliography,
    detail_fields,
    people,
    venue_field,
)
from index.export.citation import entry_type, faults_of, venue_in_full
from index.export.latex import to_latex
from index.export.latex_title import title_in_latex
from index.export.marked_paper import MarkedPaper, each_once
from index.model import CITED_FIELDS, EntryType, Paper
from index.model.citing import Citation
from index.text.safe import is_web_address, safe_text

_MONTH = re.compile(rf"({'|'.join(MONTHS)})[a-z]*\.?", re.IGNORECASE)
_PUBLISHER_FIELDS: dict[str, str] = {
    EntryType.PHDTHESIS: "school",
    EntryType.TECHREPORT: "institution",
}


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    return bibliography(_entries(papers))


def citation(paper: Paper, key: str) -> Citation:
    """One paper's entry, with what it lacks."""
    entry = "".join(bibliography([_entry(paper, key)]))
    warnings = tuple(f"The entry has {fault}" for fault in faults_of(paper, "cite"))
    return Citation(key, safe_text(entry), warnings=warnings)


def _entries(papers: Iterable[MarkedPaper]) -> Iterator[Entry]:
    for marked in each_once(papers):
        for written in marked.entries:
            yield Entry(written.type, written.key, {}, written)
        if not marked.entries:
            yield _entry(marked.paper, marked.key)


def _entry(paper: Paper, key: str) -> Entry:
    type = entry_type(paper)
    if type == EntryType.UNPUBLISHED and not paper.is_from_bibliography:  # That would need a note.
        type = EntryType.MISC
    cited = [(name, text) for name, text in paper.bibtex_fields if name in CITED_FIELDS]
    own = {name: _own_value(name, text, paper) for name, text in cited}
    authors = authors_field(paper)
    fields = {
        "title": title_in_latex(paper),
        "author": authors,
        "key": "" if authors or "editor" in own else key,  # Styles sort and label by it.
        venue_field(type): to_latex(_venue(paper, type)),
        **detail_fields(paper),
    }
    if fields["doi"] and fields.get("url", "").endswith(f"doi.org/{fields['doi']}"):
        del fields["url"]
    if type in _PUBLISHER_FIELDS and not paper.is_from_bibliography:
        fields[_PUBLISHER_FIELDS[type]] = fields.pop("publisher", "")
    if paper.venue == "arXiv" and paper.arxiv and not paper.is_from_bibliography:
        fields |= {"eprint": address(paper.arxiv), "archiveprefix": "arXiv"}
    return Entry(type, key, fields | own, paper.written)


def _venue(paper: Paper, type: str) -> str:
    """An entry that came with no place for a venue gains none from its address or its file."""
    if paper.is_from_bibliography and venue_field(type) == "howpublished":
        is_an_eprint = any(name == "eprint" for name, _ in paper.bibtex_fields)
        if is_an_eprint or type != EntryType.MISC:
            return paper.container or ""
    return venue_in_full(paper)


def _own_value(name: str, text: str, paper: Paper) -> str:
    """Of a field that its source's entry had."""
    if name in ("editor", "translator"):
        return people(text.split("; "), paper.kept_whole)
    if name in ("url", "eprint"):
        return address(text)
    if name == "month" and (found := _MONTH.fullmatch(text)):
        return found[1].lower()
    if name == "howpublished" and is_web_address(text):
        return rf"\url{{{address(text)}}}"
    return to_latex(text)
