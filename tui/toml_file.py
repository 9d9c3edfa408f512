"""Finds the lines of a TOML file's mistakes, which tomllib does not tell.

It is imported at the first mistake, to keep tomli out of an ordinary start.
"""

from collections.abc import Iterator

import tomli

from index.errors import cause

MOST_BROKEN_LINES = 20


def read_around_broken_lines(lines: list[str]) -> tuple[dict[str, object], list[tuple[int, str]]]:
    """The values, and the number and fault of each broken line. Those are blanked in `lines`."""
    broken: list[tuple[int, str]] = []
    while len(broken) < MOST_BROKEN_LINES:
        try:
            return tomli.loads("\n".join(lines)), broken
        except (ValueError, RecursionError) as error:
            number, reason = _locate(error, lines)
            broken.append((number, reason))
            lines[number - 1] = ""
    return {}, broken


def line_numbers(lines: list[str]) -> dict[tuple[str, str], int]:
    """By table and name. The top level is the table with no name.

    No parser keeps positions, so each statement is parsed alone, under its table's header.
    """
    numbers: dict[tuple[str, str], int] = {}
    header = ""
    for text, first_line in _statements(lines):
        if text.lstrip().startswith("["):
            header, text = text, ""
        for name, value in tomli.loads(f"{header}\n{text}").items():
            numbers.setdefault(("", name), first_line)
            for inner_name in value if isinstance(value, dict) else ():
                numbers.setdefault((name, inner_name), first_line)
    return numbers


def _locate(error: Exception, lines: list[str]) -> tuple[int, str]:
    if not isinstance(error, tomli.TOMLDecodeError):
        return _first_unreadable_line(lines), cause(error)
    reason = error.msg[:1].lower() + error.msg[1:]
    if error.pos < len(error.doc):
        return error.lineno, reason
    # The parser ran off the end, so the mistake is where a string or a list was left open.
    return _first_unreadable_line(lines), reason


def _first_unreadable_line(lines: list[str]) -> int:
    """If every statement is sound alone, as when the last repeats a name, it is the last line."""
    readable = sum(text.count("\n") + 1 for text, _ in _statements(lines))
    return min(readable + 1, len(lines))


def _statements(lines: list[str]) -> Iterator[tuple[str, int]]:
    """Each is the fewest lines that are TOML by themselves, with the number of the first."""
    first_line = 1
    for last_line in range(1, len(lines) + 1):
        text = "\n".join(lines[first_line - 1 : last_line])
        try:
            tomli.loads(text)
        except (ValueError, RecursionError):
            continue
        yield text, first_line
        first_line = last_line + 1
