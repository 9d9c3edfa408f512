"""CSV and TSV, as programs export them and as people type them."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from index.sources import limits
from index.sources.entry import Entry, Unusable, VenueHint, bad
from index.sources.formats.sheet.header import Sheet, sheet_in
from index.sources.formats.venue_list.headings import heading_of
from index.sources.normalize.fields import layout_of, plain_name, unrecognised
from index.sources.normalize.venues import edition_mentioned
from index.sources.textfile import TextFile

# Spreadsheets hide the apostrophe that keeps a cell from being taken for a formula.
_GUARDED = re.compile(r"'[=+\-@＝＋－＠]")


def entries(file: TextFile) -> Iterator[Entry]:
    sheet = sheet_in(file.head, file.name)
    assert sheet is not None
    _check(sheet)
    csv.field_size_limit(limits.RAW_RECORD)
    header = _header(sheet.above)
    names = [plain_name(column) for column in sheet.columns]
    lost = False
    for number, row in _rows(file, sheet):
        where = f"line {number}"
        if isinstance(row, str):
            lost = True
            yield bad(where, row)
            continue
        cells = [cell[1:] if _GUARDED.match(cell) else cell for cell in row]
        if (
            not "".join(cells).strip("` \t\n")
            or [plain_name(cell) for cell in cells[:3]] == names[:3]
        ):
            continue
        if "".join(cells[len(names) :]).strip():
            cause = f"{len(cells)} cells under {len(names)} headings: put quotes around text that holds a separator"
            yield bad(where, cause)
        elif lost and len(cells) < len(names):
            yield bad(where, "part of the broken row above")
        else:
            lost = False
            # Reversed, so that of two columns with one name the first counts.
            yield Entry(
                where, dict(reversed(list(zip(sheet.columns, cells, strict=False)))), header
            )


def _check(sheet: Sheet) -> None:
    layout = layout_of(tuple(sheet.columns))
    if not layout.is_paper:
        raise Unusable(unrecognised(sheet.columns))
    for places in (layout.title, layout.abstract):
        if len(places) > 1 and plain_name(places[0][0]) == plain_name(places[1][0]):
            raise Unusable(f"ambiguous: two columns are headed '{places[0][0]}'; rename one")


def _header(above: list[str]) -> VenueHint:
    for text in above:
        edition = heading_of(text, opening=True) or edition_mentioned(text)
        if edition.venue:
            return edition
    return VenueHint()


def _rows(file: TextFile, sheet: Sheet) -> Iterator[tuple[int, list[str] | str]]:
    """Each row's first line number, and its cells or what is wrong with it.

    An unclosed quote swallows the rows after it, so after an error all but the row's first line are read again.
    """
    single = len(sheet.columns) == 1
    fresh = islice(enumerate(file.lines(), 1), sheet.lines, None)
    again: deque[tuple[int, str | None]] = deque()
    taken: list[tuple[int, str | None]] = []

    def feed() -> Iterator[str]:
        size = 0
        while item := (again.popleft() if again else next(fresh, None)):
            size = (size if taken else 0) + (limits.RAW_RECORD if item[1] is None else len(item[1]))
            taken.append(item)
            if size >= limits.RAW_RECORD:
                raise csv.Error(limits.RAW_TOO_LONG)
            yield item[1] or ""

    while True:
        try:
            for row in csv.reader(
                feed(), delimiter=sheet.separator, skipinitialspace=not single, strict=True
            ):
                yield taken[0][0], [sheet.separator.join(row)] if single else row
                taken.clear()
            return
        except csv.Error as error:
            number, line = taken[0]
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            cause = limits.RAW_TOO_LONG if line is None else _cause(error)
            yield number, _loosely(line or "", sheet) or cause


def _cause(error: csv.Error) -> str:
    return (
        str(error)
        if str(error) == limits.RAW_TOO_LONG
        else "a quote is not closed, or not doubled inside a cell"
    )


def _loosely(line: str, sheet: Sheet) -> list[str] | None:
    """A typed row in which quotes are just punctuation, if that gives every column its cell."""
    if not line or line.count('"') % 2 != line.count('\\"') % 2:
        return None
    mark = re.escape(sheet.separator)
    cell = re.compile(rf' *"(.*?)(?<!\\)" *(?:{mark}|$)|([^{mark}]*)(?:{mark}|$)')
    text = line.rstrip("\n")
    cells: list[str] = []
    at = 0
    while at < len(text) and len(cells) <= len(sheet.columns) and (found := cell.match(text, at)):
        cells.append(
            found[2] if found[1] is None else found[1].replace('""', '"').replace('\\"', '"')
        )
        at = found.end()
    return cells if len(cells) + text.endswith(sheet.separator) == len(sheet.columns) else None
