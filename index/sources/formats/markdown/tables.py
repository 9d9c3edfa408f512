"""Markdown tables with a paper in each row."""

import re

from index.sources.entry import VenueHint
from index.sources.formats.markdown.inline import title_in, without_markup
from index.sources.formats.markdown.item import OutlineItem, OutlineLevel
from index.sources.normalize.fields import TITLE_NAMES, layout_of, plain_name

_TABLE_RULE = re.compile(
    r"""
    [ ]{0,3} \|?
    (?: [ ]* :?-+:? [ ]* \| )+
    (?: [ ]* :?-+:? [ ]* )?       # The last bar is optional.
    \s*$
    """,
    re.VERBOSE,
)
_LONGEST_RULE = 2000
_UNESCAPED_BAR = re.compile(r"(?<!\\)\|")
_FOLDED_TEXT_OR_MATHS = re.compile(r"<details.{0,20000}?</details>|\$[^$]{1,200}\$")
_HIDDEN_BAR = "\0"


def is_table_rule(line: str) -> bool:
    return _TABLE_RULE.match(line) is not None


def paper_columns(lines: list[str], index: int) -> list[str]:
    """The plain names of the columns, if that line is the header of a table of papers."""
    is_last_line = index + 1 == len(lines)
    if is_last_line or "|" not in lines[index]:
        return []
    header, following = lines[index : index + 2]
    if not is_table_rule(following[:_LONGEST_RULE]):
        return []
    cells = _cells(_without_outer_bars(header))
    headings = tuple(map(without_markup, cells))
    columns = [plain_name(heading) for heading in headings]
    if layout_of(headings).is_paper or "paper" in columns:
        return columns
    return []


def row_item(line_number: int, line: str, columns: list[str], edition: VenueHint) -> OutlineItem:
    item = OutlineItem(
        line_number=line_number,
        level=OutlineLevel.TABLE_ROW,
        edition=edition,
        title_source=line,
    )
    cells = _row_cells(line, len(columns))
    surplus = cells[len(columns) :]
    if any(surplus):
        item.fault = (
            f"{len(cells)} cells under {len(columns)} headings: write a bar inside a cell as \\|"
        )
    for column, cell in zip(columns, cells, strict=False):
        if column in TITLE_NAMES and not item.title:
            item.title = title_in(cell, among_other_text="](" in cell)
            # The title's own link goes before those in other cells.
            item.title_source = f"{cell} {line}"
        elif column == "abstract":
            item.abstract_lines = [cell]
        else:
            item.fields.setdefault(column, cell)
    return item


def _row_cells(line: str, width: int) -> list[str]:
    """When there are too many cells, the bars inside maths and folded abstracts are only text."""
    row = _without_outer_bars(line)
    cells = _cells(row)
    if len(cells) <= width:
        return cells
    return _cells(_FOLDED_TEXT_OR_MATHS.sub(_with_bars_hidden, row))


def _without_outer_bars(line: str) -> str:
    row = line.strip().removeprefix("|")
    if row.endswith("\\|"):
        return row
    return row.removesuffix("|")


def _with_bars_hidden(found: re.Match[str]) -> str:
    return found[0].replace("|", _HIDDEN_BAR)


def _cells(row: str) -> list[str]:
    cells = []
    for cell in _UNESCAPED_BAR.split(row):
        with_bars = cell.replace(_HIDDEN_BAR, "|")
        cells.append(with_bars.replace("\\|", "|").strip())
    return cells
