"""What a paper's entry lacks in a format, or has to change, in the words of a warning."""

from collections.abc import Iterator

from index.export.latex import is_printable, loses_accents
from index.model import EXPORT_FORMATS, NOT_ACCEPTED, Paper


def faults_of(paper: Paper, format: str) -> Iterator[str]:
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
    if format != "ris":
        yield from _faults_in_latex(paper)


def _faults_in_latex(paper: Paper) -> Iterator[str]:
    texts = {"title": paper.title or "", "author": " ".join(paper.authors)}
    for field in paper.written.fields if paper.written else ():
        texts.pop(field.name, None)
    text = " ".join(texts.values())
    if not is_printable(text):
        yield "characters that pdfLaTeX cannot print, written as [U+…]"
    if loses_accents(text):
        yield "letters that LaTeX's default font lacks, written in their nearest form"
