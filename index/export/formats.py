"""Writes papers in a named format. Each format is a module of that name, with a `write`."""

from collections.abc import Iterable, Iterator
from importlib import import_module

from index.errors import Problem
from index.export.marked_paper import MarkedPaper
from index.model import EXPORT_FORMATS
from index.text.safe import safe_line, safe_text


def export(papers: Iterable[MarkedPaper], format: str) -> Iterator[str]:
    """Chunks of whole lines, made as the papers arrive, with nothing that a terminal obeys."""
    if format not in EXPORT_FORMATS:
        choices = ", ".join(EXPORT_FORMATS)
        raise Problem(f"unknown format '{safe_line(format)}': choose from {choices}")
    module = import_module(f"index.export.{format}")
    chunks = module.write(papers)
    line_end = EXPORT_FORMATS[format].line_end
    return (safe_text(chunk).replace("\n", line_end) for chunk in chunks)
