"""CSV for spreadsheets."""

import csv
import io
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from index.export.marked_paper import MarkedPaper
from index.text.safe import safe_text

COLUMNS: dict[str, Callable[[MarkedPaper], object]] = {
    "id": lambda entry: entry.paper.id,
    "title": lambda entry: entry.paper.title,
    "derived_headline": lambda entry: None if entry.paper.title else entry.paper.headline,
    "authors": lambda entry: "; ".join(entry.paper.authors),
    "venue": lambda entry: entry.paper.venue,
    "year": lambda entry: entry.paper.year,
    "track": lambda entry: entry.paper.track,
    "url": lambda entry: entry.paper.url,
    "mark": lambda entry: entry.marks.decision,
    "tags": lambda entry: ", ".join(entry.marks.tags),
    "note": lambda entry: entry.marks.note,
    "abstract": lambda entry: entry.paper.text,
    "keywords": lambda entry: "; ".join(entry.paper.keywords),
    "links": lambda entry: " ".join(entry.paper.links),
}


def write(entries: Iterable[MarkedPaper]) -> Iterator[str]:
    yield _row(COLUMNS)
    for entry in entries:
        yield _row(_cell(value(entry)) for value in COLUMNS.values())


def _cell(value: object) -> str:
    """An apostrophe makes a spreadsheet take as text what it would otherwise run as a formula."""
    text = safe_text(str(value or "")).strip()
    # Spreadsheets in some locales also obey the full-width forms.
    return f"'{text}" if unicodedata.normalize("NFKC", text[:1]) in ("=", "+", "-", "@") else text


def _row(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n", quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue()
