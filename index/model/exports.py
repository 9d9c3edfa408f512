"""The table of export formats. A new one is a row here and a module in `index.export`."""

from os import PathLike
from pathlib import PurePath
from typing import NamedTuple

TO_SEE = "(is:kept OR is:maybe)"
"""The query for the papers of a schedule."""


class ExportFormat(NamedTuple):
    label: str
    key: str  # picks it in the reader's menus, in which it means nothing else
    suffixes: tuple[str, ...]  # the usual one first
    is_backup: bool = False  # whether it also holds when each mark was changed
    is_bibliography: bool = False  # whether an entry needs authors and a title
    goes_by_suffix: bool = True  # or is written only when it is asked for
    is_schedule: bool = False  # whether it is for the papers that one means to see
    line_end: str = "\n"


EXPORT_FORMATS = {
    "cite": ExportFormat(
        "BibTeX for a manuscript", "x", (".bib",), is_bibliography=True, goes_by_suffix=False
    ),
    "list": ExportFormat("One line a paper, by tag", "o", (".md",), goes_by_suffix=False),
    "markdown": ExportFormat("Markdown", "m", (".md", ".markdown")),
    "bibtex": ExportFormat(
        "BibTeX with abstracts and notes", "b", (".bib", ".bibtex"), is_bibliography=True
    ),
    "ris": ExportFormat("RIS", "R", (".ris",), is_bibliography=True),
    "csv": ExportFormat("CSV", "c", (".csv",)),
    "jsonl": ExportFormat("JSON Lines", "L", (".jsonl", ".ndjson"), is_backup=True),
    "text": ExportFormat("Plain text", "t", (".txt",)),
    "plan": ExportFormat(
        "Plan for the poster hall", "P", (".txt",), goes_by_suffix=False, is_schedule=True
    ),
    "ics": ExportFormat("Calendar of sessions", "e", (".ics",), is_schedule=True, line_end="\r\n"),
}


def format_for(path: str | PathLike[str]) -> str | None:
    """The name of the format that a file's suffix stands for."""
    suffix = PurePath(path).suffix.lower()
    for name, row in EXPORT_FORMATS.items():
        if row.goes_by_suffix and suffix in row.suffixes:
            return name
    return None
