"""When and where a paper is presented."""

from datetime import datetime
from typing import NamedTuple


class Session(NamedTuple):
    """The times are in ISO 8601. Without an offset they are taken to be the user's."""

    name: str
    start: str
    end: str
    room: str | None = None
    board: str | None = None

    @property
    def local_start(self) -> datetime:
        return datetime.fromisoformat(self.start).astimezone()

    @property
    def local_end(self) -> datetime:
        return datetime.fromisoformat(self.end).astimezone()

    @property
    def label(self) -> str:
        """`Tue 7 Jul 10:30–12:15 KST · Poster Session 1 · Hall A · #125`."""
        start = self.local_start
        time = f"{start:%a} {start.day} {start:%b} {hours(start, self.local_end)} {start:%Z}"
        return " · ".join(filter(None, [time, self.name, self.room, self.board]))


def hours(start: datetime, end: datetime) -> str:
    return f"{start:%H:%M}" if start == end else f"{start:%H:%M}–{end:%H:%M}"
