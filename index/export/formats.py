"""The table of export formats. A new one is a row here and a module of the same name."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from os import PathLike
from pathlib import PurePath
from typing import NamedTuple

from index.errors import Problem
from index.export.entry import Entry
from index.text.safe import safe_line, safe_text


class Format(NamedTuple):
    label: str
    suffix: str
    other_suffixes: tuple[str, ...] = ()


# Each module has `write(entries: Iterable[Entry]) -> Iterator[str]`, and is imported only when it is used.
FORMATS: dict[str, Format] = {
    "markdown": Format("Markdown", ".md", (".markdown",)),
    "bibtex": Format("BibTeX", ".bib", (".bibtex",)),
    "ris": Format("RIS", ".ris"),
    "csv": Format("CSV", ".csv"),
    "jsonl": Format("JSON Lines", ".jsonl", (".ndjson",)),
    "text": Format("Plain text", ".txt"),
}


def format_for(path: str | PathLike[str]) -> str | None:
    suffix = PurePath(path).suffix.lower()
    return next((name for name, row in FORMATS.items() if suffix in (row.suffix, *row.other_suffixes)), None)


def export(entries: Iterable[Entry], format: str) -> Iterator[str]:
    """Chunks of whole lines, made as the entries arrive. None holds anything that a terminal would obey."""
    if format not in FORMATS:
        raise Problem(f"unknown format '{safe_line(format)}': choose from {', '.join(FORMATS)}")
    return map(safe_text, import_module(f"index.export.{format}").write(entries))
