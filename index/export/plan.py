"""A plan for the conference, by day and session. Plain text, which a phone wraps to its width."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from index.export.marked_paper import MarkedPaper
from index.export.schedule import schedule_of, zone_of
from index.model import hours

_RULE = "=" * 28  # It fits a phone.


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    yield "\n\n".join(_blocks(papers)).lstrip("\n") + "\n"


def _blocks(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    visits, unscheduled = schedule_of(papers)
    for day, of_day in groupby(visits, key=lambda visit: visit.start.date()):
        own = list(of_day)
        editions = ", ".join(dict.fromkeys(visit.edition.label for visit in own))
        yield (
            f"\n{day:%A} {day.day} {day:%B} · {editions}\nTimes in {zone_of(own[0].start)}\n{_RULE}"
        )
        for visit in own:
            yield " · ".join([hours(visit.start, visit.end), visit.name, *visit.rooms])
            yield from visit.entries()
    if unscheduled:
        yield f"\nNo session known\n{_RULE}"
        yield from unscheduled
