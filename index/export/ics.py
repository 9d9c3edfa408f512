"""A calendar: an event for each session, and one task for the papers that have none."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from icalendar import Calendar, Component, Event, Todo

from index.export.marked_paper import MarkedPaper
from index.export.plan import schedule_of, zone_of
from index.model.ids import short_hash
from index.text.safe import safe_text


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    visits, unscheduled = schedule_of(papers)
    calendar = Calendar()
    calendar.add("prodid", "-//paperpane//EN")
    calendar.add("version", "2.0")
    namesakes: Counter[str] = Counter()
    for visit in visits:
        count = "1 paper" if len(visit.stops) == 1 else f"{len(visit.stops)} papers"
        entries = [*visit.entries(), f"Times in {zone_of(visit.start)}"]
        name = f"{visit.edition.label} {visit.name} {visit.start.astimezone(UTC):%F}"
        namesakes[name] += 1
        event = Event()
        _describe(event, f"{name} {namesakes[name]}", f"{visit.name} ({count})", entries)
        event.add("dtstart", visit.start.astimezone(UTC))
        if visit.end > visit.start:
            event.add("dtend", visit.end.astimezone(UTC))
        if visit.rooms:
            event.add("location", ", ".join(visit.rooms))
        calendar.add_component(event)
    if unscheduled:
        task = Todo()
        _describe(task, "unscheduled", "Papers with no session known", unscheduled)
        calendar.add_component(task)
    yield calendar.to_ical().decode()


def _describe(component: Component, identity: str, summary: str, entries: list[str]) -> None:
    """By its `identity`, a calendar that is given the export again updates it."""
    component.add("uid", f"{short_hash(identity)}@paperpane")
    component.add("dtstamp", datetime.now(UTC))
    component.add("summary", summary)
    component.add("description", safe_text("\n\n".join(entries)))
