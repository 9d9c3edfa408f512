"""A plan for the conference, in the order that one would walk it. A phone wraps its plain text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from index.export.markdown import quoted_note
from index.export.marked_paper import MarkedPaper, each_once
from index.model import Edition, Session, hours
from index.text.safe import safe_line

LONGEST_PAUSE = timedelta(minutes=90)  # between two talks of one session
AUTHORS_SHOWN = 2

_RULE = "=" * 28  # It fits a phone.
_NUMBER = re.compile(r"([0-9]{1,9})")


class Stop(NamedTuple):
    marked: MarkedPaper
    session: Session


class Visit(NamedTuple):
    """One session, and the papers to see there."""

    edition: Edition
    name: str
    stops: list[Stop]

    @property
    def start(self) -> datetime:
        return min(stop.session.local_start for stop in self.stops)

    @property
    def end(self) -> datetime:
        return max(stop.session.local_end for stop in self.stops)

    @property
    def rooms(self) -> list[str]:
        return list(dict.fromkeys(stop.session.room for stop in self.stops if stop.session.room))

    def entries(self) -> Iterator[str]:
        """Each leads with what sets it apart within the session."""
        has_one_time = len({stop.session.local_start for stop in self.stops}) == 1
        has_one_room = len(self.rooms) == 1
        for marked, session in self.stops:
            time = "" if has_one_time else hours(session.local_start, session.local_end)
            place = [time, "" if has_one_room else session.room, session.board]
            yield _entry(marked, " ".join(filter(None, place)))


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    visits, unscheduled = schedule_of(papers)
    blocks = []
    for day, of_day in groupby(visits, key=lambda visit: visit.start.date()):
        own = list(of_day)
        editions = ", ".join(dict.fromkeys(visit.edition.label for visit in own))
        heading = f"{day:%A} {day.day} {day:%B} · {editions}"
        blocks.append(f"\n{heading}\nTimes in {zone_of(own[0].start)}\n{_RULE}")
        for visit in own:
            blocks.append(" · ".join([hours(visit.start, visit.end), visit.name, *visit.rooms]))
            blocks += visit.entries()
    if unscheduled:
        blocks += [f"\nNo session known\n{_RULE}", *unscheduled]
    yield "\n\n".join(blocks).lstrip("\n") + "\n"


def schedule_of(papers: Iterable[MarkedPaper]) -> tuple[list[Visit], list[str]]:
    """The visits, the earliest first, and an entry for each paper that has no session."""
    by_name: dict[tuple[Edition, str], list[Stop]] = defaultdict(list)
    unscheduled = []
    for marked in each_once(papers):
        for session in marked.paper.sessions:
            by_name[marked.paper.edition, session.name].append(Stop(marked, session))
        if not marked.paper.sessions:
            unscheduled.append(_entry(marked, marked.paper.edition.label))
    visits = [
        Visit(edition, name, stops)
        for (edition, name), namesakes in by_name.items()
        for stops in _without_pauses(sorted(namesakes, key=_walking_order))
    ]
    return sorted(visits, key=lambda visit: (visit.start, visit.name)), unscheduled


def _entry(marked: MarkedPaper, lead: str) -> str:
    """A box to tick and the title, then the authors and the note. No line is wrapped."""
    paper, marks = marked.paper, marked.marks
    title = safe_line(paper.headline) + (" (maybe)" if marks.decision == "maybe" else "")
    below = [
        safe_line(paper.author_line(AUTHORS_SHOWN)),
        " ".join(f"#{tag}" for tag in marks.tags),
        *quoted_note(marks),
    ]
    first = "  ".join(filter(None, [lead, title]))
    return "\n    ".join([f"[ ] {first}", *filter(None, below)])


def zone_of(time: datetime) -> str:
    """`KST (UTC+09:00)`."""
    offset = f"UTC{time.isoformat()[-6:]}"
    return f"{time:%Z} ({offset})" if f"{time:%Z}".isalpha() and time.utcoffset() else offset


def _walking_order(stop: Stop) -> tuple[object, ...]:
    session = stop.session
    board = (session.board or "").lstrip("# ")
    return session.local_start, not board, _naturally(session.room or ""), _naturally(board)


def _naturally(text: str) -> list[str | int]:
    """So that 98 comes before 104."""
    return [int(part) if place % 2 else part for place, part in enumerate(_NUMBER.split(text))]


def _without_pauses(stops: list[Stop]) -> Iterator[list[Stop]]:
    """A name may be used again, later or on another day."""
    together = stops[:1]
    for stop in stops[1:]:
        if stop.session.local_start - together[-1].session.local_end > LONGEST_PAUSE:
            yield together
            together = []
        together.append(stop)
    yield together
