"""CSV for spreadsheets."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator

from index.export.marked_paper import MarkedPaper, texts_of
from index.model import FIELDS
from index.text.safe import safe_text

# Scripts count on this order. Any other row of the table of fields follows.
_LEADING_COLUMNS = """
    id title derived_headline authors venue year track url mark tags note abstract keywords links
""".split()
_COLUMNS = _LEADING_COLUMNS + [name for name in FIELDS if name not in _LEADING_COLUMNS]

_FORMULA_STARTS = ("=", "+", "-", "@")


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    yield _line(_COLUMNS)
    for marked in papers:
        values = _values(marked)
        yield _line(_cell(values[column]) for column in _COLUMNS)


def _values(marked: MarkedPaper) -> dict[str, str]:
    paper, marks = marked.paper, marked.marks
    values = {
        "id": paper.id,
        "title": paper.title or "",
        "derived_headline": "" if paper.title else paper.headline,
        "mark": marks.decision or "",
        "tags": ", ".join(marks.tags),
        "note": marks.note,
        "abstract": paper.text,
        "links": " ".join(paper.links),
    }
    for name in FIELDS:
        values[name] = "; ".join(texts_of(paper, name))
    return values


def _cell(value: str) -> str:
    """An apostrophe makes a spreadsheet take as text what it would otherwise run as a formula."""
    text = safe_text(value).strip()
    # Spreadsheets in some locales also obey the full-width forms.
    first = unicodedata.normalize("NFKC", text[:1])
    return f"'{text}" if first in _FORMULA_STARTS else text


def _line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n", quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue()
