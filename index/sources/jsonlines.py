"""JSON Lines: one value a line, so a bad line costs only itself."""

import json
from collections.abc import Iterator

from index.sources import limits
from index.sources.entry import Edition, Entry, bad
from index.sources.jsonshapes import papers_in, stray
from index.sources.textfile import TextFile

DECODER = json.JSONDecoder(strict=False)


def entries(file: TextFile) -> Iterator[Entry]:
    header = Edition()
    for number, line in enumerate(file.lines(), 1):
        where = f"line {number}"
        if line is None:
            yield bad(where, limits.RAW_TOO_LONG)
            continue
        # More than one value is on a line where files without a final line end were joined.
        while (line := line.lstrip("\ufeff\x1e\x1a, \t\n")) and not line.startswith(("#", "//")):
            try:
                value, end = DECODER.raw_decode(line)
            except RecursionError:
                yield bad(where, limits.TOO_DEEP)
                break
            except ValueError as error:
                yield bad(where, invalid(error))
                break
            yield from list(papers_in(value, where, header)) or stray(value, where)
            line = line[end:] if isinstance(value, dict) else ""


def invalid(error: ValueError) -> str:
    detail = error.msg.removesuffix(" at").removesuffix(" starting") if isinstance(error, json.JSONDecodeError) else ""
    return f"not valid JSON ({detail[:1].lower() + detail[1:] or 'a number is too long'})"
