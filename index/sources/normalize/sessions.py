"""A paper's session, as a conference's site lists it or paperpane's export has it."""

from collections.abc import Mapping
from datetime import datetime

from index.model import Session
from index.sources.normalize.fields import FieldLayout, first_parsed, layout_of
from index.sources.normalize.values import line_of, numbering_of, text_of
from index.text.safe import safe_line

_YEARS = range(1971, 3000)  # Every system can put these in its own zone.


def sessions_in(fields: Mapping[str, object], layout: FieldLayout) -> tuple[Session, ...]:
    """None without a time."""
    paths = layout.session
    start = first_parsed(fields, paths["start"], _time_of)
    if not start:
        return ()
    end = first_parsed(fields, paths["end"], _time_of) or start
    name, room, board = (
        safe_line(first_parsed(fields, paths[part], parse) or "")
        for part, parse in (("name", line_of), ("room", line_of), ("board", numbering_of))
    )
    end = max(start, end, key=datetime.timestamp)
    return (
        Session(name or "Session", start.isoformat(), end.isoformat(), room or None, board or None),
    )


def exported_sessions(listed: object) -> tuple[Session, ...]:
    objects = (
        [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
    )
    rows = [each | {"session": each.get("name")} for each in objects]
    return tuple(session for row in rows for session in sessions_in(row, layout_of(tuple(row))))


def _time_of(value: object) -> datetime | None:
    text = text_of(value)
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return None
    return time if ":" in text and time.year in _YEARS else None
