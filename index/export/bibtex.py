"""BibTeX that compiles with no package loaded.

It is made from the readable text, because a source's LaTeX may be broken.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote

from index.export.citation import VenueType, untitled_note, venue_type
from index.export.field_texts import texts_of
from index.export.latex import to_latex
from index.export.marked_paper import MarkedPaper
from index.model import FIELDS, Kind, Paper
from index.text.person_name import split_name
from index.text.safe import safe_line


class _EntryType(NamedTuple):
    name: str
    venue_field: str


_ENTRY_TYPES = {
    VenueType.CONFERENCE: _EntryType("inproceedings", "booktitle"),
    VenueType.JOURNAL: _EntryType("article", "journal"),
    VenueType.OTHER: _EntryType("misc", "howpublished"),
}
# The fields that lead, in this order. Any other row of the table of fields follows them.
_LEADING_FIELDS = """
    title author key booktitle journal howpublished year note url abstract keywords annote mark
""".split()
_LONGEST_VENUE_IN_KEY = 12
_KEPT_IN_ADDRESSES = "%/:?#&=+@,;!*'()[]"


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    written: set[str] = set()
    gap = ""
    for marked in papers:
        if marked.paper.id in written:  # A repeated key stops BibTeX.
            continue
        written.add(marked.paper.id)
        yield gap + _entry(marked)
        gap = "\n"


def citation_key(paper: Paper) -> str:
    """Holds no author or title, so that a citation still works after a paper has gained them."""
    venue = unicodedata.normalize("NFKD", paper.venue).lower()
    venue = re.sub(r"[^a-z0-9]", "", venue)
    prefix = venue[:_LONGEST_VENUE_IN_KEY] or "paper"
    year = paper.year or ""
    return f"{prefix}{year}-{paper.id}"


def _entry(marked: MarkedPaper) -> str:
    paper = marked.paper
    authors = _people(paper.authors)
    entry_type = _entry_type(paper, authors)
    keywords = ", ".join(marked.tags_and_keywords)
    fields = dict.fromkeys(_LEADING_FIELDS, "")
    fields |= {
        "title": _title(paper.title or ""),
        "author": authors,
        # Styles label by this where there is no author. The venue will not do, because
        # alpha.bst fails past 26 equal labels.
        "key": "" if authors else paper.id,
        entry_type.venue_field: to_latex(paper.venue),
        "note": to_latex(untitled_note(paper)),
        "abstract": to_latex(paper.text, printed=False),
        "keywords": to_latex(keywords, printed=False),
        "annote": to_latex(marked.marks.note, printed=False),
        "mark": marked.marks.decision or "",
    }
    fields |= _table_fields(paper)
    return _as_text(entry_type, citation_key(paper), fields)


def _as_text(entry_type: _EntryType, key: str, fields: dict[str, str]) -> str:
    lines = ["@" + entry_type.name + "{" + key + ","]
    for name, value in fields.items():
        if value:
            lines.append(f"  {name} = {_braced(value)},")
    lines.append("}\n")
    return "\n".join(lines)


def _entry_type(paper: Paper, authors: str) -> _EntryType:
    """Only @misc may lack a title, authors or a year."""
    if paper.title and authors and paper.year:
        return _ENTRY_TYPES[venue_type(paper)]
    return _ENTRY_TYPES[VenueType.OTHER]


def _table_fields(paper: Paper) -> dict[str, str]:
    """The rows of the table of fields that have a BibTeX name."""
    fields = {}
    for name, field in FIELDS.items():
        texts = texts_of(paper, name)
        if field.bibtex and texts:
            fields[field.bibtex] = _value(field.kind, texts)
    return fields


def _value(kind: Kind, texts: list[str]) -> str:
    match kind:
        case Kind.PEOPLE:
            return _people(texts)
        case Kind.ADDRESS:
            return quote(safe_line(texts[0]), safe=_KEPT_IN_ADDRESSES)
        case _:
            return to_latex(", ".join(texts))


def _title(title: str) -> str:
    words = safe_line(title).split()
    return " ".join(map(_title_word, words))


def _title_word(word: str) -> str:
    """Styles put titles in lower case, so names such as BERT and Q-learning go in braces."""
    latex = to_latex(word)
    if not any(map(_must_keep_case, word.split("-"))):
        return latex
    if latex.startswith("\\"):
        # BibTeX takes a group that opens with a backslash for one accented letter, and lowers it.
        latex = "{}" + latex
    return _braced(latex)


def _must_keep_case(word: str) -> bool:
    core = "".join(filter(str.isalnum, word))
    if any(map(str.isupper, core[1:])):  # BERT, ResNet
        return True
    if not core[:1].isupper():
        return False
    if len(core) == 1:  # The Q of Q-learning, but not the article.
        return core != "A"
    return not core.isalpha()  # Go2


def _people(authors: Iterable[str]) -> str:
    names = map(_person, authors)
    return " and ".join(name for name in names if name)


def _person(author: str) -> str:
    family, given, generation = map(to_latex, split_name(author))
    if not family:
        return ""
    # BibTeX drops hyphens from the end of a name, and then complains of a last comma.
    if given.strip("- "):
        parts = [part for part in (family, generation, given) if part]
        return ", ".join(part.replace(",", "{,}") for part in parts)
    if family.isalpha() and family.lower() != "and":
        return family
    return _braced(family)  # Or BibTeX would split it at its spaces and commas.


def _braced(latex: str) -> str:
    return "{" + latex + "}"
