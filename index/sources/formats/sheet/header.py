"""Finds a CSV or TSV file's separator and header row."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from index.sources.normalize.fields import KNOWN_NAMES, layout_of, plain_name

_SEPARATORS = ",\t;|"
_SHEET_EXTENSION = re.compile(r"\.(?:csv|tsv|tab)(?:\.gz)?$", re.IGNORECASE)
_ROWS_SEARCHED = 15
_ROWS_SEARCHED_WITHOUT_EXTENSION = 6
_ROWS_CHECKED_BELOW = 8
_MOST_WORDS_IN_HEADING = 3


class SheetHeader(NamedTuple):
    separator: str
    columns: list[str]
    rows_above: list[str]
    """Each as one text."""
    last_line: int
    """The number of the line on which the header ends."""


class _FilledRow(NamedTuple):
    last_line: int
    cells: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.cells).strip()


def sheet_in(head: str, file_name: str) -> SheetHeader | None:
    """A header that names a title or abstract, or else the first row of what is plainly a table."""
    has_extension = _SHEET_EXTENSION.search(file_name) is not None
    headers: list[SheetHeader] = []
    for separator in _SEPARATORS:
        headers += _possible_headers(head, separator, has_extension)
    return max(headers, key=_merit, default=None)


def _merit(header: SheetHeader) -> tuple[int, int]:
    """Of headers that name a paper the best knows most columns, and of others it is the highest.

    The wider one wins a tie.
    """
    width = len(header.columns)
    if _names_paper(header.columns):
        return _count_known(header.columns), width
    return -len(header.rows_above), width


def _possible_headers(head: str, separator: str, has_extension: bool) -> Iterator[SheetHeader]:
    rows = _first_rows(head, separator)
    for index, row in enumerate(rows[:_ROWS_SEARCHED]):
        above = [earlier.text for earlier in rows[:index]]
        header = SheetHeader(separator, row.cells, above, row.last_line)
        below = rows[index + 1 :][:_ROWS_CHECKED_BELOW]
        widths_below = [len(later.cells) for later in below]

        if not _names_paper(header.columns):
            if _heads_other_table(header, widths_below, has_extension):
                yield header
        elif len(header.columns) == 1:
            if _heads_one_column(header, head, has_extension):
                yield header
        elif has_extension or _heads_papers(header, widths_below):
            yield header
            if _count_known(header.columns) > 1:
                return


def _first_rows(head: str, separator: str) -> list[_FilledRow]:
    text = io.StringIO(head.replace("\0", ""))
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
    rows = []
    for row in reader:
        cells = [cell.strip() for cell in row]
        if any(cells):
            rows.append(_FilledRow(reader.line_num, cells))
        if len(rows) == _ROWS_SEARCHED + _ROWS_CHECKED_BELOW:
            break
    return rows


def _heads_one_column(header: SheetHeader, head: str, has_extension: bool) -> bool:
    # Any separator would fit, so one is picked.
    if header.separator != ",":
        return False
    if has_extension:
        return True
    has_paragraphs = "\n\n" in head.strip()
    return not header.rows_above and not has_paragraphs


def _heads_papers(header: SheetHeader, widths_below: list[int]) -> bool:
    """Whether a row that names a title or abstract is a header, and not a line of prose."""
    if not header.rows_above and _count_known(header.columns) > 1:
        return True
    if len(header.rows_above) >= _ROWS_SEARCHED_WITHOUT_EXTENSION:
        return False
    fewest_cells = max(2, len(header.columns) - 1)
    full_rows = sum(width >= fewest_cells for width in widths_below)
    mostly_full = full_rows >= len(widths_below) / 2
    return mostly_full and _look_like_headings(header.columns)


def _heads_other_table(header: SheetHeader, widths_below: list[int], has_extension: bool) -> bool:
    """A table of something else is recognised so that it can be refused by its columns' names."""
    if len(header.columns) == 1:
        return False
    even_rows = widths_below.count(len(header.columns))
    uneven_rows = len(widths_below) - even_rows
    if uneven_rows > 1:
        return False
    if has_extension:
        return even_rows >= 1
    if header.rows_above:
        return False
    return even_rows >= 2 and _look_like_headings(header.columns)


def _names_paper(cells: list[str]) -> bool:
    # Counting first keeps rows of prose out of the cache of layouts.
    return _count_known(cells) > 0 and layout_of(tuple(cells)).is_paper


def _count_known(cells: list[str]) -> int:
    return sum(plain_name(cell) in KNOWN_NAMES for cell in cells)


def _look_like_headings(cells: list[str]) -> bool:
    headings = sum(map(_looks_like_heading, cells))
    return headings > len(cells) * 3 / 4


def _looks_like_heading(cell: str) -> bool:
    return len(cell.split()) <= _MOST_WORDS_IN_HEADING and not cell.endswith(".")
