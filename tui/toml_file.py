"""Reads TOML with line numbers, passing over the lines that are broken.

tomllib does not say where an error is, so tomli takes over from the first mistake on. It is
imported only then, to keep it out of an ordinary start.
"""

import json
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from index.errors import cause

MOST_BROKEN_LINES = 20

# Besides their own error, which is a ValueError, both parsers raise these on a number of thousands
# of digits and on thousands of nested brackets.
_PARSE_ERRORS = (ValueError, RecursionError)

TomlTable = dict[str, object]


class BrokenLine(NamedTuple):
    number: int
    reason: str


class _TomlStatement(NamedTuple):
    """A header, a comment, or a setting with all of its lines."""

    text: str
    first_line: int
    last_line: int


@dataclass(frozen=True)
class TomlFile:
    values: TomlTable = field(default_factory=dict)
    broken_lines: list[BrokenLine] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # with the broken ones blank

    def line_of(self, name: str, table: str = "") -> int:
        return self._line_numbers.get((table, name), 1)

    @cached_property
    def _line_numbers(self) -> dict[tuple[str, str], int]:
        """No parser keeps positions, so parse each statement alone, under its table's header."""
        import tomli

        numbers: dict[tuple[str, str], int] = {}
        header = ""
        for statement in _statements(self.lines):
            if statement.text.lstrip().startswith("["):
                header = statement.text
                values = tomli.loads(header)
            else:
                values = tomli.loads(f"{header}\n{statement.text}")
            for table_and_name in _names_in(values):
                numbers.setdefault(table_and_name, statement.first_line)
        return numbers


def read_toml(data: bytes) -> TomlFile:
    text = data.decode(json.detect_encoding(data), "replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n")
    try:
        return TomlFile(tomllib.loads(text), lines=lines)
    except _PARSE_ERRORS:
        return _read_around_broken_lines(lines)


def _read_around_broken_lines(lines: list[str]) -> TomlFile:
    import tomli

    broken_lines: list[BrokenLine] = []
    while len(broken_lines) < MOST_BROKEN_LINES:
        try:
            values = tomli.loads("\n".join(lines))
        except _PARSE_ERRORS as error:
            broken = _locate(error, lines)
            broken_lines.append(broken)
            lines[broken.number - 1] = ""
        else:
            return TomlFile(values, broken_lines, lines)
    return TomlFile(broken_lines=broken_lines)


def _locate(error: Exception, lines: list[str]) -> BrokenLine:
    import tomli

    if not isinstance(error, tomli.TOMLDecodeError):
        return BrokenLine(_first_unreadable_line(lines), cause(error))
    reason = error.msg[:1].lower() + error.msg[1:]
    if error.pos < len(error.doc):
        return BrokenLine(error.lineno, reason)
    # The parser ran off the end, so the mistake is where a string or a list was left open.
    return BrokenLine(_first_unreadable_line(lines), reason)


def _first_unreadable_line(lines: list[str]) -> int:
    """If every statement is sound alone, as when the last repeats a name, it is the last line."""
    ends = [statement.last_line for statement in _statements(lines)]
    last_readable = max(ends, default=0)
    return min(last_readable + 1, len(lines))


def _statements(lines: list[str]) -> Iterator[_TomlStatement]:
    """Each is the fewest lines that are TOML by themselves."""
    import tomli

    first_line = 1
    for last_line in range(1, len(lines) + 1):
        text = "\n".join(lines[first_line - 1 : last_line])
        try:
            tomli.loads(text)
        except _PARSE_ERRORS:
            continue
        yield _TomlStatement(text, first_line, last_line)
        first_line = last_line + 1


def _names_in(values: TomlTable) -> Iterator[tuple[str, str]]:
    """Pairs of a table and a name in it. The top level is the table with no name."""
    for name, value in values.items():
        yield "", name
        if isinstance(value, dict):
            for inner_name in value:
                yield name, inner_name
