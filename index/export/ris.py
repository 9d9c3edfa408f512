"""RIS for reference managers."""

from collections.abc import Iterable, Iterator

from index.export.citation import entry_type, untitled_note, venue_in_full
from index.export.marked_paper import MarkedPaper, separated, texts_of
from index.model import ET_AL, FIELDS, EntryType, Kind, Paper
from index.text.person_name import split_names
from index.text.safe import safe_line

_TYPES: dict[str, str] = {
    EntryType.INPROCEEDINGS: "CONF",
    EntryType.ARTICLE: "JOUR",
    EntryType.BOOK: "BOOK",
    EntryType.INCOLLECTION: "CHAP",
    EntryType.PHDTHESIS: "THES",
    EntryType.TECHREPORT: "RPRT",
    EntryType.UNPUBLISHED: "UNPB",
}


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    return separated(map(_record, papers))


def _record(marked: MarkedPaper) -> str:
    lines = []
    for tag, value in _tagged_values(marked):
        # One line a value, so that no text can be taken for a tag.
        if text := safe_line(value or ""):
            lines.append(f"{tag}  - {text}\n")
    return "".join(lines) + "ER  - \n"


def _tagged_values(marked: MarkedPaper) -> Iterator[tuple[str, str | None]]:
    paper = marked.paper
    type = entry_type(paper)
    yield "TY", _TYPES.get(type, "GEN")
    yield "ID", paper.id
    yield "TI", paper.title
    yield from _table_values(paper)
    if type == EntryType.INPROCEEDINGS:  # To Zotero T2 is the event, and this its proceedings.
        yield "C3", venue_in_full(paper)
    first_page, _, last_page = (paper.pages or "").partition("-")
    yield "SP", first_page
    yield "EP", last_page
    yield "AB", paper.text
    for word in marked.tags_and_keywords:
        yield "KW", word
    yield "LB", marked.marks.decision
    yield "N1", untitled_note(paper)
    yield "N1", marked.marks.note


def _table_values(paper: Paper) -> Iterator[tuple[str, str]]:
    """The rows of the table of fields that have a tag. A list repeats its tag for each item."""
    for name, field in FIELDS.items():
        if not field.ris or (name == "venue" and paper.is_venue_guessed):
            continue
        texts = texts_of(paper, name)
        if field.kind is Kind.PEOPLE:
            people = split_names(paper.authors, paper.kept_whole)
            names = [", ".join(filter(None, person)) for person in people]
            texts = [*names, ET_AL] if paper.has_more_authors else names
        for text in texts:
            yield field.ris, text
