"""Markdown tables with a paper in each row."""

import re
from collections.abc import Iterator
from dataclasses import replace

from index.sources.formats.paper_list.inline import marked, plain
from index.sources.formats.paper_list.labels import LABELS
from index.sources.formats.paper_list.line import Level, Line
from index.sources.normalize.fields import TITLE_NAMES, plain_name

OTHER_COLUMN = "other"

_TABLE_RULE = re.compile(r" {0,3}\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?\s*$")
_LONGEST_RULE = 2000
_UNESCAPED_BAR = re.compile(r"(?<!\\)\|")
_FOLDED_TEXT_OR_MATHS = re.compile(r"<details.{0,20000}?</details>|\$[^$]{1,200}\$")


def columns_of(header: str, following: str) -> list[str]:
    """The labels of the columns, if the line is a table's header."""
    if "|" not in header or not _TABLE_RULE.match(following[:_LONGEST_RULE]):
        return []
    return [_label(plain(marked(cell).text)) for cell in _cells(header)]


def _label(heading: str) -> str:
    """`Conference/Journal` and `Title & Authors` go by their first known word."""
    names = map(plain_name, [heading, *re.split(r"[/&,]| and ", heading)])
    return next((name for name in names if name in LABELS), OTHER_COLUMN)


def row_lines(row: Line, columns: list[str]) -> Iterator[Line]:
    """The title's cell first, and then each other under its column's label."""
    if _TABLE_RULE.match(row.source):
        return
    texts = _cells(row.source)
    if len(texts) > len(columns):  # Then the bars inside maths and folded abstracts are only text.
        texts = _cells(_FOLDED_TEXT_OR_MATHS.sub(_with_bars_escaped, row.source))
    fault = ""
    if any(texts[len(columns) :]):
        fault = (
            f"{len(texts)} cells under {len(columns)} headings: write a bar inside a cell as \\|"
        )
    cells = [
        replace(row, source=text, label=label) for label, text in zip(columns, texts, strict=False)
    ]
    title = _title_cell(cells)
    if title or "abstract" in columns:
        source = title.source if title else ""
        yield replace(row, source=source, level=Level.ITEM, label="title", fault=fault)
        yield from (cell for cell in cells if cell is not title and cell.source)


def _title_cell(cells: list[Line]) -> Line | None:
    """A column called `Paper` or `Name` may hold only links or short names."""
    if stated := next((cell for cell in cells if "title" in cell.label), None):
        return stated
    named = [cell for cell in cells if cell.label in TITLE_NAMES]
    others = [cell for cell in cells if cell.label in (OTHER_COLUMN, "link")]
    titles = (cell for cell in named + others if replace(cell, label="").has_title)
    return next(titles, named[0] if named else None)


def _with_bars_escaped(found: re.Match[str]) -> str:
    return _UNESCAPED_BAR.sub(r"\\|", found[0])


def _cells(line: str) -> list[str]:
    cells = _UNESCAPED_BAR.split(line.strip().removeprefix("|"))
    if not cells[-1]:
        cells.pop()
    return [cell.replace("\\|", "|").strip() for cell in cells]
