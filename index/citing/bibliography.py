"""A user's .bib file: its entries, and changes that leave every other byte as it was."""

import io
import os
import re
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from index.citing.reference import Reference
from index.errors import Problem, cause
from index.export.file import write_file
from index.model.citing import BrokenEntry, Mention
from index.sources.encoding import encoding_of
from index.sources.formats.bibtex.entries import read_bibtex
from index.text.safe import safe_line

_LINE_END = re.compile("\r\n?|\n")
_COMMENT = re.compile(r"%.*|@\s*(?:comment|string|preamble)\b(?s:.*)", re.IGNORECASE)


class Edit(NamedTuple):
    """Of the bibliography's `text`."""

    start: int
    end: int
    text: str


class Bibliography:
    def __init__(self, path: Path, macros: dict[str, str], content: bytes | None = None) -> None:
        """`macros` are those of the files before it, and gain its own."""
        self.path = path
        self.content = _content_of(path) if content is None else content
        self._codec = encoding_of(io.BytesIO(self.content), None).codec
        # Bytes that fit no character stand for themselves, and are written back as they were.
        is_wide = self._codec.startswith(("utf-16", "utf-32"))
        self._errors = "replace" if is_wide else "surrogateescape"
        self._stored = self.content.decode(self._codec, self._errors)
        self.text = _LINE_END.sub("\n", self._stored)
        self.references: list[Reference] = []
        self.broken: list[BrokenEntry] = []
        for block, entry in read_bibtex(io.StringIO(self.text).read, macros):
            if block.fault or not block.key:
                at = Mention(safe_line(block.key), path, block.line)
                self.broken.append(BrokenEntry(at, safe_line(block.fault or "it has no key")))
            else:
                self.references.append(Reference(block, entry, path))
        self.references.sort(key=lambda reference: reference.block.start)
        has_entries = self.references or self.broken
        if not has_entries and _COMMENT.sub("", self.text).strip("\ufeff \t\n"):
            raise Problem(safe_line(f"{path}: not BibTeX: it has no entry"))

    def changed(self, edits: Sequence[Edit]) -> bytes:
        """The file's content after them. New lines end as the line before them does."""
        stored = self._stored
        if self._encoded(stored) != self.content:
            raise Problem(safe_line(f"{self.path}: cannot be changed as it is; save it as UTF-8"))
        found = re.finditer("\r\n", stored)
        long_ends = [end.start() - before for before, end in enumerate(found)]  # in `text`
        for edit in sorted(edits, reverse=True):
            start, end = (place + bisect_left(long_ends, place) for place in edit[:2])
            ends = _LINE_END.findall(stored, 0, end) or _LINE_END.findall(stored) or ["\n"]
            stored = stored[:start] + edit.text.replace("\n", ends[-1]) + stored[end:]
        return self._encoded(stored)

    def replace_with(self, content: bytes) -> None:
        if os.path.exists(self.path):  # noqa: PTH110 - Path's raises on a name that is too long.
            if not os.access(self.path, os.W_OK):
                raise Problem(safe_line(f"cannot write {self.path}: it is read-only"))
            if _content_of(self.path) != self.content:
                raise Problem(safe_line(f"{self.path}: was saved meanwhile, and is left as it is"))
        write_file(self.path, [content], overwrite=True)

    def _encoded(self, text: str) -> bytes:
        try:
            return text.encode(self._codec, self._errors)
        except UnicodeEncodeError as error:
            lacking = f"its encoding has no '{error.object[error.start]}'"
            raise Problem(safe_line(f"{self.path}: {lacking}; save it as UTF-8")) from error


def _content_of(path: Path) -> bytes:
    try:
        if not path.is_file():  # Opening a named pipe would wait for a writer.
            path.stat()
            raise Problem(safe_line(f"{path}: not a regular file"))
        return path.read_bytes()
    except OSError as error:
        raise Problem(safe_line(f"{path}: {cause(error)}")) from error
