"""After a syntax error, searches the rest of a JSON document for objects like its papers."""

import re
from collections.abc import Iterator

from index.sources.entry import Entry, VenueHint, bad
from index.sources.formats.json.location import JsonLocation
from index.sources.formats.json.shapes import papers_in
from index.sources.formats.json.values import BrokenJson, take_value
from index.sources.window import TextWindow

_OBJECT_OPENING = re.compile(r'\{\s{0,200}"[^"\\\n]{0,80}"')
_KEY = re.compile(r'"(\w+)"\s*:')
_OPENING_SIZE = 300
_MOST_FAILURES_IN_A_ROW = 1000


def salvaged_entries(
    window: TextWindow, header: VenueHint, usual_keys: set[str]
) -> Iterator[Entry]:
    """`usual_keys` are those of the file's first paper, and empty if the error came before it."""
    failures = 0
    # The caller has reported the error at this very place.
    is_reported = _OBJECT_OPENING.match(window.peek(_OPENING_SIZE)) is not None
    while window.seek(_OBJECT_OPENING) and failures < _MOST_FAILURES_IN_A_ROW:
        where = window.where
        try:
            value = take_value(window)
        except BrokenJson as error:
            failures += 1
            if not is_reported and _opens_like_paper(window, usual_keys):
                yield bad(where, str(error))
            window.advance(len("{"))
        else:
            for entry in papers_in(value, JsonLocation(where, header)):
                if _is_like_paper(entry, usual_keys):
                    failures = 0
                    yield entry
        is_reported = False
    if window.peek(1):
        yield bad(f"after {window.where}", "not read: too much of the JSON is broken")


def _opens_like_paper(window: TextWindow, usual_keys: set[str]) -> bool:
    if not usual_keys:
        return True
    first_keys = _KEY.findall(window.peek(_OPENING_SIZE))[:2]
    return usual_keys.issuperset(first_keys)


def _is_like_paper(entry: Entry, usual_keys: set[str]) -> bool:
    """A review or a reference, left over from a broken paper, has fewer or other keys."""
    shared_keys = usual_keys.intersection(entry.fields)
    return len(shared_keys) >= len(usual_keys) / 2
