"""A JSON document of any size.

A value that fits the limit on a record is parsed at once. An array, or an object that is larger or
broken, is walked a member at a time.
"""

from collections.abc import Iterable, Iterator

from index.sources.entry import Entry, bad, early_end
from index.sources.formats.json.location import JsonLocation
from index.sources.formats.json.salvage import salvaged_entries
from index.sources.formats.json.shapes import (
    expected_papers_in,
    is_paper,
    names_paper_list,
    papers_in,
)
from index.sources.formats.json.values import (
    CUT_OFF,
    BrokenJson,
    JsonCutOff,
    JsonObject,
    next_character,
    take_value,
)
from index.sources.textfile import TextFile
from index.sources.window import TextWindow

_MEMBERS_KEPT = 200


class _WalkEnded(Exception):
    """At a syntax error, after which the brackets cannot be trusted."""

    def __init__(self, error: BrokenJson, location: JsonLocation) -> None:
        self.error = error
        self.location = location


def entries(file: TextFile) -> Iterator[Entry]:
    window = TextWindow(file.chunk)
    usual_keys: set[str] = set()
    try:
        for entry in _walk_file(window):
            if not usual_keys and is_paper(entry.fields):
                usual_keys = set(entry.fields)
            yield entry
    except _WalkEnded as ended:
        where = ended.location.followed_by(window.where)
        if isinstance(ended.error, JsonCutOff):
            yield early_end(where, str(ended.error))
        else:
            yield bad(where, str(ended.error))
            yield from salvaged_entries(window, ended.location.header, usual_keys)


def _walk_file(window: TextWindow) -> Iterator[Entry]:
    """Files joined with `cat` hold several documents."""
    while next_character(window):
        for entry in _walk(window, JsonLocation()):
            yield entry if entry.where else entry._replace(where="record 1")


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
    except BrokenJson as error:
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
    except BrokenJson:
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
        except BrokenJson:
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
        raise JsonCutOff(CUT_OFF)
    if not isinstance(key, str) or following != ":":
        raise BrokenJson("not valid JSON (expecting a name and ':')")
    window.advance(len(":"))
    return key
