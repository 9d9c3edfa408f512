"""A JSON document of any size. What fits the record limit is parsed at once; larger containers are walked.

After a syntax error the structure around it cannot be trusted, so the rest is searched for objects like the papers
seen so far.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from index.sources import limits
from index.sources.entry import Entry, VenueHint, bad
from index.sources.formats.json.lines import decode, invalid
from index.sources.formats.json.shapes import (
    LIST_KEYS,
    element,
    header_of,
    header_under,
    is_paper,
    member,
    papers_in,
    stray,
    too_deep,
)
from index.sources.normalize.fields import plain_name
from index.sources.textfile import TextFile, Window

_CUT = "the JSON is cut off"
_SOLID = re.compile(r"[^\s\ufeff\x1a]")
_OBJECT = re.compile(r'\{\s{0,200}"[^"\\\n]{0,80}"')
_FIRST_TRY = 1 << 14
_MEMBERS_KEPT = 200


class _Broken(Exception):
    def __init__(self, reason: str, where: str = "", header: VenueHint | None = None) -> None:
        self.reason, self.where, self.header = reason, where, header or VenueHint()


def entries(file: TextFile) -> Iterator[Entry]:
    window = Window(file)
    shape: set[str] = set()
    try:
        while _next_character(window):
            for entry in _value(window, "", VenueHint(), 0):
                if not shape and is_paper(entry.fields):
                    shape = set(entry.fields)
                yield entry if entry.where else entry._replace(where="record 1")
    except _Broken as broken:
        yield bad(member(broken.where, f"line {window.line}"), broken.reason)
        if broken.reason != _CUT:
            yield from _salvage(window, broken.header, shape)


def _next_character(window: Window) -> str:
    """Passes over white space, comments, code fences and commas: a missing or extra comma loses nothing."""
    while window.seek(_SOLID):
        ahead = window.peek(2)
        if ahead in ("//", "``"):
            window.seek(re.compile("\n"))
        elif ahead[0] == ",":
            window.advance(1)
        else:
            return ahead[0]
    return ""


def _decode(window: Window) -> Any:
    """Parses the next value from ever longer stretches of the text, and moves past it."""
    size = _FIRST_TRY
    text = window.peek(size)
    while True:
        try:
            value, end = decode(text)
        except RecursionError:
            raise too_deep() from None
        except json.JSONDecodeError as error:
            at_end = error.msg.startswith("Unterminated") or error.pos > len(text) - 10
            if not at_end or (
                len(text) < size and text.rstrip().endswith("]") and error.pos < len(text.rstrip())
            ):
                raise _Broken(invalid(error)) from None
            if len(text) < size or size >= limits.RAW_RECORD:
                raise _Broken(_CUT if len(text) < size else limits.RAW_TOO_LONG) from None
            size = min(size * 8, limits.RAW_RECORD)
            text = window.peek(size)
        except ValueError as error:
            raise _Broken(invalid(error)) from None
        else:
            window.advance(end)
            return value


def _value(window: Window, where: str, header: VenueHint, depth: int) -> Iterator[Entry]:
    if depth > limits.DEPTH:
        raise too_deep()
    opening = _next_character(window)
    if opening == "[":
        yield from _array(window, where, header, depth)
        return
    try:
        value = _decode(window)
    except _Broken as broken:
        if opening != "{":
            raise _Broken(broken.reason, where, header) from None
        yield from _object(window, where, header, depth)
    else:
        yield from list(papers_in(value, where, header, depth)) or stray(value, where)


def _array(window: Window, where: str, header: VenueHint, depth: int) -> Iterator[Entry]:
    window.advance(1)
    number = 0
    while _next_character(window) != "]":
        number += 1
        yield from _value(window, element(where, number), header, depth + 1)
    window.advance(1)


def _object(window: Window, where: str, header: VenueHint, depth: int) -> Iterator[Entry]:
    """An object that is too long or broken: either a wrapper with good papers in it, or one bad record."""
    window.advance(1)
    seen: dict[str, Any] = {}
    found = False
    try:
        while _next_character(window) != "}":
            key = _key(window)
            opening = _next_character(window)
            may_hold_papers = opening in ("[", "{") and (
                plain_name(key) in LIST_KEYS or not is_paper(seen)
            )
            inner = header_under(key, header_of(seen, header)) if may_hold_papers else header
            try:
                value = _decode(window)
            except _Broken:
                if not may_hold_papers:
                    raise
                held = _value(window, member(where, key), inner, depth + 1)
            else:
                nested = may_hold_papers and key != "content"
                held = (
                    papers_in(value, member(where, key), inner, depth + 1) if nested else iter(())
                )
                if len(seen) < _MEMBERS_KEPT and (opening not in "[{" or not found):
                    seen[key] = value
            for entry in held:
                found = True
                yield entry
    except _Broken as broken:
        raise broken if broken.where else _Broken(broken.reason, where, header) from None
    window.advance(1)
    if not found:
        yield from list(papers_in(seen, where, header, depth)) or stray(seen, where)


def _key(window: Window) -> str:
    key = _decode(window) if window.peek(1) == '"' else None
    colon = _next_character(window)
    if not isinstance(key, str) or colon != ":":
        raise _Broken("not valid JSON (expecting a name and ':')" if colon else _CUT)
    window.advance(1)
    return key


def _salvage(window: Window, header: VenueHint, shape: set[str]) -> Iterator[Entry]:
    failures = 0
    reported = _OBJECT.match(window.peek(300)) is not None
    while window.seek(_OBJECT) and failures < limits.BAD_RUN // 100:
        where = f"line {window.line}"
        try:
            value = _decode(window)
        except _Broken as broken:
            failures += 1
            if not reported and (
                not shape or shape.issuperset(re.findall(r'"(\w+)"\s*:', window.peek(300))[:2])
            ):
                yield bad(where, broken.reason)
            window.advance(1)
            value = None
        reported = False
        for entry in papers_in(value, where, header):
            # What is nested in a broken paper (a review, a reference) has fewer or other fields than a paper.
            if not shape or len(shape & entry.fields.keys()) * 2 >= len(shape):
                failures = 0
                yield entry
    if window.peek(1):
        yield bad(f"after line {window.line}", "not read: too much of the JSON is broken")
