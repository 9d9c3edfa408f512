"""RIS for reference managers."""

from collections.abc import Iterable, Iterator

from index.export.citation import VenueType, untitled_note, venue_type
from index.export.field_texts import texts_of
from index.export.marked_paper import MarkedPaper
from index.model import FIELDS, Kind, Paper
from index.text.person_name import split_name
from index.text.safe import safe_line

_TYPES = {
    VenueType.CONFERENCE: "CONF",
    VenueType.JOURNAL: "JOUR",
    VenueType.OTHER: "GEN",
}


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    gap = ""
    for marked in papers:
        yield gap + _record(marked)
        gap = "\n"


def _record(marked: MarkedPaper) -> str:
    lines = []
    for tag, value in _tagged_values(marked):
        # One line a value, so that no text can be taken for a tag.
        text = safe_line(value or "")
        if text:
            lines.append(f"{tag}  - {text}\n")
    lines.append("ER  - \n")
    return "".join(lines)


def _tagged_values(marked: MarkedPaper) -> Iterator[tuple[str, str | None]]:
    paper = marked.paper
    yield "TY", _TYPES[venue_type(paper)]
    yield "ID", paper.id
    yield "TI", paper.title
    yield from _table_values(paper)
    yield "AB", paper.text
    for word in marked.tags_and_keywords:
        yield "KW", word
    yield "LB", marked.marks.decision
    yield "N1", untitled_note(paper)
    yield "N1", marked.marks.note


def _table_values(paper: Paper) -> Iterator[tuple[str, str]]:
    """The rows of the table of fields that have a tag. A list repeats its tag for each item."""
    for name, field in FIELDS.items():
        if not field.ris:
            continue
        for text in texts_of(paper, name):
            value = _person(text) if field.kind is Kind.PEOPLE else text
            yield field.ris, value


def _person(author: str) -> str:
    parts = [part for part in split_name(author) if part]
    return ", ".join(parts)
