"""Writes papers in the format of a given name. Each format is a module of that name with `write`."""

from collections.abc import Iterable, Iterator
from importlib import import_module

from index.errors import Problem
from index.export.marked_paper import MarkedPaper
from index.model import EXPORT_FORMATS
from index.text.safe import safe_line, safe_text


def export(entries: Iterable[MarkedPaper], format: str) -> Iterator[str]:
    """Chunks of whole lines, made as the entries arrive. None holds anything that a terminal would obey."""
    if format not in EXPORT_FORMATS:
        raise Problem(
            f"unknown format '{safe_line(format)}': choose from {', '.join(EXPORT_FORMATS)}"
        )
    return map(safe_text, import_module(f"index.export.{format}").write(entries))
