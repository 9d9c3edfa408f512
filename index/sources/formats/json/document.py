"""A JSON document of any size.

A value that fits the limit on a record is parsed at once. An array, or an object that is larger or
broken, is walked a member at a time.
"""

import re
from collections.abc import Iterable, Iterator

from index.sources.entry import BadRecord, CutOff, Entry, VenueHint, bad, early_end
from index.sources.formats.json.shapes import (
    JsonLocation,
    expected_papers_in,
    is_paper,
    names_paper_list,
    papers_in,
)
from index.sources.formats.json.values import CUT_OFF, JsonObject, next_character, take_value
from index.sources.textfile import TextFile
from index.sources.window import TextWindow

_MEMBERS_KEPT = 200

_OBJECT_OPENING = re.compile(r'\{\s{0,200}"[^"\\\n]{0,80}"')
_KEY = re.compile(r'"(\w+)"\s*:')
_OPENING_SIZE = 300
_MOST_FAILURES_IN_A_ROW = 1000


class _WalkEnded(Exception):
    """At a syntax error, after which the brackets cannot be trusted."""

    def __init__(self, error: BadRecord, location: JsonLocation) -> None:
        self.error = error
        self.location = location


def entries(file: TextFile) -> Iterator[Entry]:
    window = TextWindow(file.chunk)
    usual_keys: set[str] = set()
    try:
        while next_character(window):  # Files joined with `cat` hold several documents.
            for entry in _walk(window, JsonLocation()):
                if not usual_keys and is_paper(entry.fields):
                    usual_keys = set(entry.fields)
                yield entry if entry.where else entry._replace(where="record 1")
    except _WalkEnded as ended:
        where = ended.location.followed_by(window.where)
        if isinstance(ended.error, CutOff):
            yield early_end(where, str(ended.error))
        else:
            yield bad(where, str(ended.error))
            yield from _salvaged(window, ended.location.header, usual_keys)


def _walk(window: TextWindow, location: JsonLocation) -> Iterator[Entry]:
    location.check_depth()
    opening = next_character(window)
    try:
        if opening == "[":
            yield from _walk_array(window, location)
        elif opening == "{":
            yield from _parse_or_walk_object(window, location)
        else:
            yield from expected_papers_in(take_value(window), location)
    except BadRecord as error:
        raise _WalkEnded(error, location) from None


def _walk_array(window: TextWindow, location: JsonLocation) -> Iterator[Entry]:
    window.advance(len("["))
    number = 0
    while next_character(window) != "]":
        number += 1
        yield from _walk(window, location.element(number))
    window.advance(len("]"))


def _parse_or_walk_object(window: TextWindow, location: JsonLocation) -> Iterable[Entry]:
    try:
        value = take_value(window)
    except BadRecord:
        return _walk_object(window, location)
    return expected_papers_in(value, location)


def _walk_object(window: TextWindow, location: JsonLocation) -> Iterator[Entry]:
    """It is either a wrapper with good papers in it, or one paper that is too long or broken."""
    window.advance(len("{"))
    members: JsonObject = {}
    is_wrapper = False
    while next_character(window) != "}":
        key = _take_key(window)
        is_container = next_character(window) in ("[", "{")
        may_hold_papers = is_container and (names_paper_list(key) or not is_paper(members))
        papers: Iterable[Entry] = ()
        try:
            value = take_value(window)
        except BadRecord:
            if not may_hold_papers:
                raise
            papers = _walk(window, location.inside(members).member(key))
        else:
            # OpenReview's `content` is part of this object, not a paper inside it.
            if may_hold_papers and key != "content":
                papers = papers_in(value, location.inside(members).member(key))
            # Of a wrapper only the small members are needed, which may name the venue.
            is_needed = not (is_wrapper and is_container)
            if is_needed and len(members) < _MEMBERS_KEPT:
                members[key] = value
        for entry in papers:
            is_wrapper = True
            yield entry
    window.advance(len("}"))
    if not is_wrapper:
        yield from expected_papers_in(members, location)


def _take_key(window: TextWindow) -> str:
    """Moves past a member's name and its colon."""
    key = take_value(window) if window.peek(1) == '"' else None
    following = next_character(window)
    if not following:
        raise CutOff(CUT_OFF)
    if not isinstance(key, str) or following != ":":
        raise BadRecord("not valid JSON (expecting a name and ':')")
    window.advance(len(":"))
    return key


def _salvaged(window: TextWindow, header: VenueHint, usual_keys: set[str]) -> Iterator[Entry]:
    """After a syntax error, searches the rest of the file for objects like its papers.

    `usual_keys` are those of its first paper, and empty if the error came before that.
    """
    failures = 0
    # The caller has reported the error at this very place.
    is_reported = _OBJECT_OPENING.match(window.peek(_OPENING_SIZE)) is not None
    while window.seek(_OBJECT_OPENING) and failures < _MOST_FAILURES_IN_A_ROW:
        where = window.where
        try:
            value = take_value(window)
        except BadRecord as error:
            failures += 1
            first_keys = _KEY.findall(window.peek(_OPENING_SIZE))[:2]
            if not is_reported and (not usual_keys or usual_keys.issuperset(first_keys)):
                yield bad(where, str(error))
            window.advance(len("{"))
        else:
            for entry in papers_in(value, JsonLocation(where, header)):
                # A review or a reference, left over from a broken paper, has fewer or other keys.
                if len(usual_keys.intersection(entry.fields)) >= len(usual_keys) / 2:
                    failures = 0
                    yield entry
        is_reported = False
    if window.peek(1):
        yield bad(f"after {window.where}", "not read: too much of the JSON is broken")
