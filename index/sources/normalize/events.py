"""What a conference's site lists: events, each a paper in a session."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from index.model import Session
from index.sources.entry import Entry
from index.sources.normalize.fields import Fields
from index.sources.normalize.values import abstract_of, line_of, numbering_of, text_of
from index.text.safe import safe_line, single_spaced

_YEARS = range(1971, 3000)  # Every system can put these in its own zone.

# Many times the largest conference. Past either, the remaining events go through as they are.
_MOST_EVENTS = 50_000
_MOST_CHARACTERS = 100_000_000


def sessions_in(fields: Fields) -> tuple[Session, ...]:
    """None without a time."""
    start = fields.first("start", _time_of)
    if not start:
        return ()
    end = fields.first("end", _time_of) or start
    end = max(start, end, key=datetime.timestamp)
    name = safe_line(fields.first("session", line_of) or "") or "Session"
    room = safe_line(fields.first("room", line_of) or "") or None
    board = safe_line(fields.first("board", numbering_of) or "") or None
    return (Session(name, start.isoformat(), end.isoformat(), room, board),)


def _time_of(value: object) -> datetime | None:
    text = text_of(value)
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return None
    return time if ":" in text and time.year in _YEARS else None


def with_shared_abstracts(entries: Iterable[Entry]) -> Iterator[Entry]:
    """An oral is listed twice, as a talk and as a poster, and only one may have the abstract.

    Events without an abstract come last, with that of their title if there is exactly one.
    """
    abstracts_by_title: dict[str, set[str]] = {}
    held_back: list[Entry] = []
    events = 0
    characters = 0
    for entry in entries:
        is_event = "virtualsite_url" in entry.fields
        title = _comparable_title(entry) if is_event else ""
        if not title or events >= _MOST_EVENTS or characters >= _MOST_CHARACTERS:
            yield entry
            continue
        events += 1
        if abstract := abstract_of(entry.fields.get("abstract")):
            characters += len(title) + len(abstract)
            abstracts_by_title.setdefault(title, set()).add(abstract)
            yield entry
        else:
            characters += len(str(entry.fields))
            held_back.append(entry)

    for entry in held_back:
        abstracts = abstracts_by_title.get(_comparable_title(entry), set())
        if len(abstracts) == 1:
            [abstract] = abstracts
            entry = entry._replace(fields={**entry.fields, "abstract": abstract})
        yield entry


def _comparable_title(entry: Entry) -> str:
    title = text_of(entry.fields.get("name"))
    return single_spaced(title.lower())
