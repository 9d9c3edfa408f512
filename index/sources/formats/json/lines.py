"""JSON Lines: one value a line, so a bad line costs only itself."""

from collections.abc import Iterator

from index.sources import limits
from index.sources.entry import Entry, bad
from index.sources.formats.json.shapes import JsonLocation, expected_papers_in
from index.sources.formats.json.values import decode, why_invalid
from index.sources.textfile import TextFile

# A byte order mark, a record separator, DOS's end of file, a comma and white space.
_PADDING = "\ufeff\x1e\x1a, \t\n"
_COMMENT_OR_FENCE = ("#", "//", "```")


def entries(file: TextFile) -> Iterator[Entry]:
    for number, line in enumerate(file.lines(), 1):
        where = f"line {number}"
        if line is None:
            yield bad(where, limits.RAW_TOO_LONG)
        else:
            yield from _entries_on(line, where)


def _entries_on(line: str, where: str) -> Iterator[Entry]:
    """Where files without a final line end were joined, a line holds more than one object."""
    rest = line.lstrip(_PADDING)
    while rest and not rest.startswith(_COMMENT_OR_FENCE):
        try:
            value, end = decode(rest)
        except RecursionError:
            yield bad(where, limits.TOO_DEEP)
            return
        except ValueError as error:
            yield bad(where, why_invalid(error))
            return
        members = value if isinstance(value, dict) else {}
        # The usual line is a paper as it stands, and a search of it would only cost time.
        if isinstance(members.get("abstract"), str) and "content" not in members:
            yield Entry(where, members)
        else:
            yield from expected_papers_in(value, JsonLocation(where))
        rest = rest[end:].lstrip(_PADDING) if isinstance(value, dict) else ""
