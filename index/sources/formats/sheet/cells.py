"""Cuts the lines under a sheet's header into rows of cells. A broken row costs only itself."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from index.sources import limits
from index.sources.formats.sheet.header import SheetHeader
from index.sources.textfile import TextFile

_BAD_QUOTE = "a quote is not closed, or not doubled inside a cell"


class SheetRow(NamedTuple):
    first_line: int
    cells: list[str]
    fault: str = ""
    """Why the row could not be cut, in which case it has no cells."""


class _FileLine(NamedTuple):
    number: int
    text: str | None
    """None for a line that is too long to read."""


class _RowTooLong(csv.Error):
    pass


class _LineFeed:
    """Hands lines to the csv module, and remembers those of the row that it is reading."""

    def __init__(self, lines: Iterator[tuple[int, str | None]]) -> None:
        self._unread = lines
        self._put_back: deque[_FileLine] = deque()
        self._row: list[_FileLine] = []
        self._row_size = 0

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        line = self._next_line()
        self._row.append(line)
        if line.text is None:
            raise _RowTooLong
        self._row_size += len(line.text)
        if self._row_size >= limits.RAW_RECORD:
            raise _RowTooLong
        return line.text

    def _next_line(self) -> _FileLine:
        if self._put_back:
            return self._put_back.popleft()
        number, text = next(self._unread)
        return _FileLine(number, text)

    def end_row(self) -> _FileLine:
        """Returns the row's first line."""
        first = self._row[0]
        self._row = []
        self._row_size = 0
        return first

    def end_broken_row(self) -> _FileLine:
        """An unclosed quote swallows the rows after it, so all but the first line are put back."""
        self._put_back.extendleft(reversed(self._row[1:]))
        return self.end_row()


def rows_of(file: TextFile, header: SheetHeader) -> Iterator[SheetRow]:
    csv.field_size_limit(limits.RAW_RECORD)
    numbered_lines = enumerate(file.lines(), 1)
    feed = _LineFeed(islice(numbered_lines, header.last_line, None))
    # With one column, a separator and the space after it are part of the text.
    one_column = len(header.columns) == 1
    reader = csv.reader(
        feed, delimiter=header.separator, skipinitialspace=not one_column, strict=True
    )
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield _broken_row(feed.end_broken_row(), header, error)
            continue
        if one_column:
            cells = [header.separator.join(cells)]
        yield SheetRow(feed.end_row().number, cells)


def _broken_row(line: _FileLine, header: SheetHeader, error: csv.Error) -> SheetRow:
    if line.text and (cells := _typed_cells(line.text, header)):
        return SheetRow(line.number, cells)
    if isinstance(error, _RowTooLong):
        return SheetRow(line.number, [], limits.RAW_TOO_LONG)
    return SheetRow(line.number, [], _BAD_QUOTE)


def _typed_cells(line: str, header: SheetHeader) -> list[str] | None:
    """Takes quotes inside a cell as punctuation, if that gives every column its cell."""
    unescaped_quotes = line.count('"') - line.count('\\"')
    if unescaped_quotes % 2:
        return None
    text = line.rstrip("\n")
    width = len(header.columns)
    cell_pattern = _typed_cell_pattern(header.separator)
    cells: list[str] = []
    for found in cell_pattern.finditer(text):
        is_past_end = found.start() == len(text)
        if is_past_end or len(cells) > width:
            break
        cells.append(_typed_cell(found))
    if text.endswith(header.separator):
        width -= 1  # The last cell is empty.
    return cells if len(cells) == width else None


def _typed_cell_pattern(separator: str) -> re.Pattern[str]:
    separator = re.escape(separator)
    quoted = r' *"(?P<quoted>.*?)(?<!\\)" *'
    unquoted = rf"(?P<unquoted>[^{separator}]*)"
    return re.compile(rf"(?:{quoted}|{unquoted})(?:{separator}|$)")


def _typed_cell(found: re.Match[str]) -> str:
    if found["quoted"] is None:
        return found["unquoted"]
    return found["quoted"].replace('""', '"').replace('\\"', '"')
