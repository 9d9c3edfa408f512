"""CSV and TSV, as programs export them and as people type them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, tee
from typing import NamedTuple

from index.sources import limits
from index.sources.entry import BadRecord, Entry, Unusable, VenueHint, bad
from index.sources.formats.lists.headings import heading_of
from index.sources.formats.tagged import WEB_OF_SCIENCE_TAGS
from index.sources.normalize.fields import (
    KNOWN_NAMES,
    names_paper,
    paths_of,
    plain_name,
    unrecognised,
)
from index.sources.normalize.venues import edition_mentioned
from index.sources.textfile import TextFile

_SEPARATORS = ",\t;|"
_SHEET_EXTENSION = re.compile(r"\.(?:csv|tsv|tab)(?:\.gz)?$", re.IGNORECASE)
_ROWS_SEARCHED = 15
_ROWS_SEARCHED_WITHOUT_EXTENSION = 6
_ROWS_CHECKED_BELOW = 8
_MOST_WORDS_IN_HEADING = 3

# Spreadsheets hide the apostrophe that keeps a cell from being taken for a formula.
_GUARDED_FORMULA = re.compile(r"'[=+\-@＝＋－＠]")
_SUMS = re.compile(r"\W*(?:(?:grand |sub)?total|sum)[\W\d]*", re.IGNORECASE)  # a whole row
_CELLS_TELLING_A_HEADER = 3
_LONGEST_HEADING = 80


class SheetHeader(NamedTuple):
    separator: str
    columns: list[str]
    rows_above: list[str]
    """Each as one text."""
    last_line: int
    """The number of the line on which the header ends."""


class SheetRow(NamedTuple):
    first_line: int
    cells: list[str]
    fault: str = ""
    """Why the row could not be cut, in which case it has no cells."""


def entries(file: TextFile) -> Iterator[Entry]:
    header = sheet_in(file.head, file.name)
    assert header is not None
    return entries_under(header, _rows_of(file, header))


def sheet_in(head: str, file_name: str, separators: str = _SEPARATORS) -> SheetHeader | None:
    """A header that names a title or abstract, or else the first row of what is plainly a table."""
    has_extension = _SHEET_EXTENSION.search(file_name) is not None
    headers: list[SheetHeader] = []
    for separator in separators:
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
    for index, header in enumerate(rows[:_ROWS_SEARCHED]):
        widths_below = [len(row.columns) for row in rows[index + 1 :][:_ROWS_CHECKED_BELOW]]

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


def _first_rows(head: str, separator: str) -> list[SheetHeader]:
    """Each that is not empty, as the header that it would be."""
    text = io.StringIO(head.replace("\0", ""))
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
    rows: list[SheetHeader] = []
    for row in reader:
        cells = [cell.strip() for cell in row]
        if any(cells):
            above = [" ".join(earlier.columns).strip() for earlier in rows]
            rows.append(SheetHeader(separator, cells, above, reader.line_num))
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
    return _count_known(cells) > 0 and names_paper(cells)


def _count_known(cells: list[str]) -> int:
    return sum(plain_name(cell) in KNOWN_NAMES for cell in cells)


def _look_like_headings(cells: list[str]) -> bool:
    short = [cell for cell in cells if len(cell.split()) <= _MOST_WORDS_IN_HEADING]
    return sum(not cell.endswith(".") for cell in short) > len(cells) * 3 / 4


def entries_under(
    header: SheetHeader, rows: Iterable[SheetRow], place: str = "line"
) -> Iterator[Entry]:
    columns = _columns_of(header.columns)
    edition = _edition_above(header.rows_above)
    header_names = _first_names(header.columns)
    after_broken_row = False
    for row in rows:
        where = f"{place} {row.first_line}"
        if row.fault:
            after_broken_row = True
            yield bad(where, row.fault)
            continue
        cells = [cell[1:] if _GUARDED_FORMULA.match(cell) else cell for cell in row.cells]
        is_blank = not "".join(cells).strip("` \t\n")  # A chat may have added a code fence.
        if is_blank:
            continue
        # Files that were joined with `cat` each have a header, and their columns may differ.
        # Further cells do not count: a header may be stuck to the end of a last row.
        if _first_names(cells) == header_names or _is_another_header(cells[: len(columns)]):
            columns = _columns_of([cell.strip() for cell in cells])
            continue
        cells = _without_further_funding(cells, columns)
        surplus = "".join(cells[len(columns) :])
        if surplus.strip():
            advice = "put quotes around text that holds a separator"
            yield bad(where, f"{len(cells)} cells under {len(columns)} headings: {advice}")
        elif _SUMS.fullmatch(" ".join(cells)):
            yield bad(where, "a row of totals")
        elif after_broken_row and len(cells) < len(columns):
            yield bad(where, "part of the broken row above")
        else:
            after_broken_row = False
            pairs = list(zip(columns, cells, strict=False))
            # Reversed, so that of two columns with one name the first counts.
            yield Entry(where, dict(reversed(pairs)), edition)


def _is_another_header(cells: list[str]) -> bool:
    """A cell that says `Abstract` or `Paper` may be a record's type, but `Title` is a heading."""
    if any(len(cell) > _LONGEST_HEADING or cell.isdigit() for cell in cells):
        return False
    titles = [cell for cell in cells if "title" in cell.lower()]
    return _names_paper(titles) and _count_known(cells) > 1


def _columns_of(headings: list[str]) -> list[str]:
    """Refuses headings that name no paper, or that leave its title or abstract in doubt."""
    columns = _named(headings)
    if not names_paper(columns):
        raise Unusable(unrecognised(columns))
    for field in ("title", "abstract"):
        keys = [path.key for path in paths_of(tuple(columns))[field]]
        if len(keys) > 1 and plain_name(keys[0]) == plain_name(keys[1]):
            raise Unusable(f"ambiguous: two columns are headed '{keys[0]}'; rename one")
    return columns


def _named(headings: list[str]) -> list[str]:
    """Gives the headings that mean a field only beside certain others that field's name."""
    present = set(map(plain_name, headings))
    names = {}
    if {"pt", "ti", "so"} <= present:  # Web of Science uses the tags of its plain format.
        names = {tags.split()[0].lower(): name for name, tags in WEB_OF_SCIENCE_TAGS.items()}
    elif {"volume", "issue"} <= present and not paths_of(tuple(headings))["venue"]:
        names = {"source": "journal"}  # Elsewhere it is a database, or a file.
    return [names.get(plain_name(heading), heading) for heading in headings]


def _without_further_funding(cells: list[str], columns: list[str]) -> list[str]:
    """Scopus gives each further funding text a cell, but no heading."""
    surplus = len(cells) - len(columns)
    if surplus <= 0:
        return cells
    names = map(plain_name, columns)
    funding = [place for place, name in enumerate(names) if name.startswith("fundingtext")]
    return cells[: funding[-1] + 1] + cells[funding[-1] + 1 + surplus :] if funding else cells


def _edition_above(rows_above: list[str]) -> VenueHint:
    for text in rows_above:
        edition = heading_of(text, opening=True) or edition_mentioned(text)
        if edition.venue:
            return edition
    return VenueHint()


def _first_names(cells: list[str]) -> list[str]:
    return [plain_name(cell) for cell in cells[:_CELLS_TELLING_A_HEADER]]


def _rows_of(file: TextFile, header: SheetHeader) -> Iterator[SheetRow]:
    """A broken row costs only itself."""
    csv.field_size_limit(limits.RAW_RECORD)
    lines: Iterator[tuple[int, str | None]]
    lines = islice(enumerate(file.lines(), 1), header.last_line, None)
    while first := next(lines, None):
        number, text = first
        # An unclosed quote swallows the rows after it, so they are kept until the row has ended.
        lines, after_row = tee(lines)
        try:
            cells = _next_cells(chain([first], after_row), header)
        except BadRecord as error:
            cells = _typed_cells(text or "", header)
            yield SheetRow(number, cells, "" if cells else str(error))
        else:
            lines = after_row
            yield SheetRow(number, cells)


def _next_cells(lines: Iterator[tuple[int, str | None]], header: SheetHeader) -> list[str]:
    """Takes as many lines as the row has."""
    # With one column, a separator and the space after it are part of the text.
    one_column = len(header.columns) == 1
    reader = csv.reader(
        _within_limit(lines),
        delimiter=header.separator,
        skipinitialspace=not one_column,
        strict=True,
    )
    try:
        cells = next(reader)
    except csv.Error:
        raise BadRecord("a quote is not closed, or not doubled inside a cell") from None
    return [header.separator.join(cells)] if one_column else cells


def _within_limit(lines: Iterator[tuple[int, str | None]]) -> Iterator[str]:
    size = 0
    for _, text in lines:
        size += len(text or "")
        if text is None or size >= limits.RAW_RECORD:
            raise BadRecord(limits.RAW_TOO_LONG)
        yield text


def _typed_cells(line: str, header: SheetHeader) -> list[str]:
    """Takes quotes inside a cell as punctuation. Empty unless that gives every column its cell."""
    unescaped_quotes = line.count('"') - line.count('\\"')
    if unescaped_quotes % 2:
        return []
    text = line.rstrip("\n")
    separator = re.escape(header.separator)
    cell = rf'(?: *"(?P<quoted>.*?)(?<!\\)" *|(?P<unquoted>[^{separator}]*))(?:{separator}|$)'
    width = len(header.columns) - text.endswith(header.separator)  # An empty last one is not found.
    cells: list[str] = []
    for found in re.finditer(cell, text):
        if found.start() == len(text) or len(cells) > width:
            break
        quoted = (found["quoted"] or "").replace('""', '"').replace('\\"', '"')
        cells.append(found["unquoted"] or quoted)
    return cells if len(cells) == width else []
