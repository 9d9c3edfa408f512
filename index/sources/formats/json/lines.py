"""JSON Lines: one value a line, so a bad line costs only itself."""

import json
import re
from collections.abc import Iterator
from typing import Any

from index.sources import limits
from index.sources.entry import Entry, VenueHint, bad
from index.sources.formats.json.shapes import papers_in, stray
from index.sources.textfile import TextFile

_DECODER = json.JSONDecoder(strict=False)
_LAST_COMMA = re.compile(r",\s*[]}]")
_MOST_REPAIRS = 20


def entries(file: TextFile) -> Iterator[Entry]:
    header = VenueHint()
    for number, line in enumerate(file.lines(), 1):
        where = f"line {number}"
        if line is None:
            yield bad(where, limits.RAW_TOO_LONG)
            continue
        # More than one value is on a line where files without a final line end were joined.
        while (line := line.lstrip("\ufeff\x1e\x1a, \t\n")) and not line.startswith(
            ("#", "//", "```")
        ):
            try:
                value, end = decode(line)
            except RecursionError:
                yield bad(where, limits.TOO_DEEP)
                break
            except ValueError as error:
                yield bad(where, invalid(error))
                break
            if type(value) is not dict:
                yield from list(papers_in(value, where, header)) or stray(value, where)
                break
            if (
                type(value.get("abstract")) is str and "content" not in value
            ):  # The usual line needs no search.
                yield Entry(where, value, header)
            else:
                yield from list(papers_in(value, where, header)) or stray(value, where)
            line = line[end:]


def decode(text: str) -> tuple[Any, int]:
    """The value that opens the text, and its end. A comma before a closing bracket is forgiven."""
    for _ in range(_MOST_REPAIRS):
        try:
            return _DECODER.raw_decode(text)
        except json.JSONDecodeError as error:
            # Python 3.13 points at the comma, and earlier versions at the bracket.
            comma = text.rfind(",", 0, error.pos + 1)
            found = _LAST_COMMA.match(text, max(comma, 0))
            if not found or error.pos not in (comma, found.end() - 1):
                raise
            text = f"{text[:comma]} {text[comma + 1 :]}"
    return _DECODER.raw_decode(text)


def invalid(error: ValueError) -> str:
    detail = (
        error.msg.removesuffix(" at").removesuffix(" starting")
        if isinstance(error, json.JSONDecodeError)
        else ""
    )
    return f"not valid JSON ({detail[:1].lower() + detail[1:] or 'a number is too long'})"
