"""BibTeX with the abstract and the user's marks. It compiles with no package loaded."""

from collections.abc import Iterable, Iterator

from index.export.bibtex_entry import Entry, authors_field, bibliography, detail_fields, venue_field
from index.export.citation import entry_type, untitled_note, venue_in_full
from index.export.latex import to_latex
from index.export.latex_title import title_in_latex
from index.export.marked_paper import MarkedPaper, each_once
from index.model import EntryType, Paper, WrittenEntry
from index.model.ids import default_keys

# The fields that lead, in this order. Any other row of the table of fields follows them.
_LEADING_FIELDS = """
    title author key booktitle journal howpublished year note url abstract keywords annote mark
""".split()
_SHORTEST_FOR_ZOTERO = 7  # It ignores a `howpublished` with fewer characters.


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    return bibliography(map(_entry, each_once(papers)))


def _entry(marked: MarkedPaper) -> Entry:
    paper = marked.paper
    authors = authors_field(paper)
    has_year = paper.year or (paper.written and paper.written.latex_of("year"))  # `in press`
    # Only @misc may lack a title, authors or a year.
    type = entry_type(paper) if paper.title and authors and has_year else EntryType.MISC
    if type == EntryType.UNPUBLISHED:  # That would need a note.
        type = EntryType.MISC
    key, *other_keys = default_keys(paper)
    fields = dict.fromkeys(_LEADING_FIELDS, "")
    fields |= {
        "title": title_in_latex(paper),
        "author": authors,
        # Styles label by this where there is no author. The venue will not do, because
        # alpha.bst fails past 26 equal labels.
        "key": "" if authors else paper.id,
        venue_field(type): to_latex(_venue(paper, type)),
        "note": to_latex(untitled_note(paper)),
        "abstract": to_latex(paper.text, printed=False),
        "keywords": to_latex(", ".join(marked.tags_and_keywords), printed=False),
        "annote": to_latex(marked.marks.note, printed=False),
        "mark": marked.marks.decision or "",
        "ids": to_latex(", ".join(other_keys)),  # biblatex cites it by any of them.
    }
    return Entry(type, key, fields | detail_fields(paper), _written(paper, type))


def _written(paper: Paper, type: str) -> WrittenEntry | None:
    """Without the fields that would contradict this format's own."""
    if not paper.written:
        return None
    replaced = ["ids"] if type == paper.entry_type else ["ids", "journal", "booktitle"]
    fields = [field for field in paper.written.fields if field.name not in replaced]
    return paper.written._replace(fields=tuple(fields))


def _venue(paper: Paper, type: str) -> str:
    if paper.is_venue_guessed:  # A file's name is no venue.
        return venue_in_full(paper)
    if venue_field(type) != "howpublished":
        return paper.venue
    if paper.entry_type == EntryType.UNPUBLISHED:
        return venue_in_full(paper)
    for name in (paper.venue, paper.edition.label, venue_in_full(paper)):
        if len(name) >= _SHORTEST_FOR_ZOTERO:
            return name
    return paper.venue
