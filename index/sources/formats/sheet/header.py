"""Finds a CSV or TSV file's separator and header row."""

import csv
import io
import re
from itertools import islice
from typing import NamedTuple

from index.sources.normalize.fields import ROLES, layout_of, plain_name

_SEPARATORS = ",\t;|"
_ROWS_ABOVE = 15
_ROWS_CHECKED = 8
_TABLE_NAME = re.compile(r"\.(?:csv|tsv|tab)(?:\.gz)?$", re.IGNORECASE)


class Sheet(NamedTuple):
    separator: str
    columns: list[str]
    above: list[str]
    """The rows above the header, each as one text."""
    lines: int
    """The lines up to and including the header."""


def sheet_in(head: str, file_name: str) -> Sheet | None:
    """A header that names a title or abstract, or failing that the first row of what is plainly a table."""
    named = _TABLE_NAME.search(file_name) is not None
    best: tuple[tuple[int, int, int], Sheet] | None = None
    for separator in _SEPARATORS:
        rows = _rows(head, separator)
        for index, (lines, cells) in enumerate(rows[:_ROWS_ABOVE]):
            known = sum(plain_name(cell) in ROLES for cell in cells)
            below = [len(row) for _, row in rows[index + 1 : index + 1 + _ROWS_CHECKED]]
            is_paper = known > 0 and layout_of(tuple(cells)).is_paper
            if is_paper and len(cells) == 1:
                fits = separator == "," and (named or (index == 0 and "\n\n" not in head.strip()))
            elif is_paper:
                regular = sum(count >= len(cells) - 1 and count > 1 for count in below) * 2 >= len(
                    below
                )
                fits = (
                    named
                    or (index == 0 and known > 1)
                    or (regular and index < 6 and _are_labels(cells))
                )
            else:
                regular = below.count(len(cells)) >= max(1 if named else 2, len(below) - 1)
                fits = len(cells) > 1 and regular and (named or (index == 0 and _are_labels(cells)))
            score = (is_paper, known if is_paper else -index, len(cells))
            if fits and (best is None or score > best[0]):
                above = [" ".join(row).strip() for _, row in rows[:index]]
                best = score, Sheet(separator, cells, above, lines)
            if fits and is_paper and known > 1:
                break
    return best[1] if best else None


def _rows(head: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(head.replace("\0", "")), delimiter=separator, skipinitialspace=True
    )
    filled = (
        (reader.line_num, [cell.strip() for cell in row]) for row in reader if "".join(row).strip()
    )
    return list(islice(filled, _ROWS_ABOVE + _ROWS_CHECKED))


def _are_labels(cells: list[str]) -> bool:
    return (
        sum(len(cell.split()) <= 3 and not cell.endswith(".") for cell in cells) * 4
        > len(cells) * 3
    )
