"""An Excel workbook. Each visible sheet that has a header of papers is read as a CSV file is."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import Any

from index.sources import limits
from index.sources.entry import Entry, TooLarge, Unusable, bad
from index.sources.formats.sheet import SheetHeader, SheetRow, entries_under, sheet_in
from index.sources.normalize.fields import names_paper, unrecognised
from index.text.safe import single_spaced

_ROWS_WITH_HEADER = 40
_LONGEST_HEADING = 200


def is_workbook(path: Path) -> bool:
    if not path.is_file() or not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return "xl/workbook.xml" in archive.namelist()


def entries(path: Path) -> Iterator[Entry]:
    import openpyxl  # Slow to import.

    _check_size(path)
    warnings.filterwarnings("ignore", module="openpyxl")  # About styles that it passes over.
    other_columns: list[str] = []
    passed_over: list[str] = []
    has_papers = False
    with (
        path.open("rb") as file,
        closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book,
    ):
        for sheet in book.worksheets:
            rows = _rows_of(sheet)
            opening = list(islice(rows, _ROWS_WITH_HEADER))
            header = _header_in(opening)
            if header and names_paper(header.columns):
                has_papers = True
                below = chain(opening[header.last_line :], rows)
                header.rows_above.append(sheet.title)  # It may name the venue.
                yield from entries_under(header, below, place=f"{sheet.title}, row")
            elif any(any(row.cells) for row in opening):
                other_columns += header.columns if header else []
                passed_over.append(sheet.title)
    if not has_papers:
        raise Unusable(unrecognised(other_columns) if other_columns else "no table in it")
    for name in passed_over:
        yield bad(f"sheet {name}", "it has no header with a title or an abstract")


def _check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise TooLarge(f"larger than the limit of {limits.WORKBOOK_BYTES // 10**6} MB unpacked")


def _rows_of(sheet: Any) -> Iterator[SheetRow]:
    if sheet.sheet_state != "visible":
        return
    sheet.reset_dimensions()  # Some programs state them wrongly, which would cut the table short.
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        yield SheetRow(number, ["" if value is None else str(value) for value in values])


def _header_in(opening: list[SheetRow]) -> SheetHeader | None:
    """Each row is made one line, so that the header's line is its row."""
    width = max((len(row.cells) for row in opening), default=0)
    text = io.StringIO()
    for row in opening:
        cells = [single_spaced(cell)[:_LONGEST_HEADING] for cell in row.cells]
        csv.writer(text, lineterminator="\n").writerow(cells + [""] * (width - len(cells)))
    return sheet_in(text.getvalue(), "sheet.csv", separators=",")
