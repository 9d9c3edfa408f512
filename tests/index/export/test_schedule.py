"""Sessions: read from the sites' lists, shown, and exported as a plan and a calendar."""

import csv
import time
from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from tests.lists import Machine, record, write_records

POSTERS = "Poster Session 2", "2026-07-06T22:00:00-07:00", "2026-07-06T23:45:00-07:00"
NEXT_DAY = "Poster Session 3", "2026-07-07T18:30:00-07:00", "2026-07-07T20:15:00-07:00"
TALK = "Oral 1A", "2026-07-06T18:30:00-07:00", "2026-07-06T18:45:00-07:00"
LATER_TALK = "Oral 1A", "2026-07-06T19:00:00-07:00", "2026-07-06T19:15:00-07:00"


@pytest.fixture(autouse=True)
def in_seoul():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "KST-9")
        time.tzset()
        yield
    time.tzset()


def event(number, session=(None, None, None), board=None, room="Hall A"):
    times = dict(zip(("session", "starttime", "endtime"), session, strict=True))
    paper = record(number, venue="ICML", year=2026, authors=["Ada Ames"])
    return paper | times | {"room_name": room, "poster_position": board}


@pytest.fixture
def hall(cli, tmp_path):
    events = [
        event(1, TALK, room="Auditorium"),
        event(1, POSTERS, "#1004"),
        event(2, POSTERS, "#98"),
        event(3, NEXT_DAY, "#98"),
        event(3, LATER_TALK, room="Auditorium"),
        event(4),
        event(5, POSTERS, "#1"),
        event(6, POSTERS, "#2"),
    ]
    cli.ok("add", write_records(tmp_path / "site.jsonl", events))
    ids = {int(hit["title"][-2]): hit["id"] for hit in cli.hits()}
    cli.ok("mark", "keep", ids[1], ids[3], ids[4])
    cli.ok("mark", "maybe", ids[2])
    cli.ok("mark", "skip", ids[5])
    cli.ok("note", ids[2], "ask; why,\nEND:VEVENT")
    return ids


def test_a_paper_has_its_poster_and_its_talk(cli, hall):
    paper = cli.one("topic1x")
    name, start, end = POSTERS
    poster = {"name": name, "start": start, "end": end, "room": "Hall A", "board": "#1004"}
    assert paper["session"] == poster and paper["sessions"][1]["name"] == "Oral 1A"
    assert (cli.one("topic4x")["session"], len(cli.hits("has:session"))) == (None, 5)
    shown = cli.ok("show", hall[1]).out
    assert "Tue 7 Jul 14:00–15:45 KST · Poster Session 2 · Hall A · #1004\n" in shown


def test_the_plan_goes_by_day_session_and_board_in_the_users_zone(cli, hall):
    _, plan, err = cli.ok("export", "--format", "plan")
    assert [line for line in plan.splitlines() if line.strip("=") and "Ada" not in line] == [
        "Tuesday 7 July · ICML 2026",
        "Times in KST (UTC+09:00)",
        "10:30–11:15 · Oral 1A · Auditorium",
        "[ ] 10:30–10:45  On topic1x",
        "[ ] 11:00–11:15  On topic3x",
        "14:00–15:45 · Poster Session 2 · Hall A",
        "[ ] #98  On topic2x (maybe)",
        "    > ask; why,",
        "    > END:VEVENT",
        "[ ] #1004  On topic1x",
        "Wednesday 8 July · ICML 2026",
        "Times in KST (UTC+09:00)",
        "10:30–12:15 · Poster Session 3 · Hall A",
        "[ ] #98  On topic3x",
        "No session known",
        "[ ] ICML 2026  On topic4x",
    ]
    assert "1 entry has no session" in err


def test_a_query_narrows_the_plan_and_one_by_marks_replaces_it(cli, hall):
    def planned(query):
        plan = cli("export", query, "--format", "plan").out
        return {number for number in hall if f"topic{number}x" in plan}

    cli.ok("tag", hall[6], "visit")
    assert planned("topic2x OR topic6x") == {2}
    assert planned("tag:visit") == {6}
    assert planned("venue:iclr") == set()


def test_the_calendar_has_an_event_a_session(cli, hall, tmp_path):
    def exported():
        cli.ok("export", "--output", tmp_path / "icml.ics", "--force")
        return (tmp_path / "icml.ics").read_bytes()

    text = exported()
    assert text.count(b"\n") == text.count(b"\r\n")
    calendar = Calendar.from_ical(text)
    talks, posters, _ = events = calendar.walk("VEVENT")
    assert (posters["summary"], posters["location"]) == ("Poster Session 2 (2 papers)", "Hall A")
    assert posters["dtstart"].dt == datetime(2026, 7, 7, 5, tzinfo=UTC)
    assert talks["dtend"].dt == datetime(2026, 7, 7, 2, 15, tzinfo=UTC)
    assert "> ask; why,\n    > END:VEVENT" in posters["description"]
    assert "topic4x" in calendar.walk("VTODO")[0]["description"]

    cli.ok("mark", "keep", hall[6])
    again = Calendar.from_ical(exported()).walk("VEVENT")
    assert [event["uid"] for event in again] == [event["uid"] for event in events]
    assert len({event["uid"] for event in events}) == 3


def test_a_name_that_is_used_on_two_days_is_two_sessions(cli, tmp_path):
    events = [event(1, ("Posters", *POSTERS[1:])), event(2, ("Posters", *NEXT_DAY[1:]))]
    cli.ok("add", write_records(tmp_path / "site.jsonl", events))
    cli.ok("mark", "keep", *(hit["id"] for hit in cli.hits()))
    assert cli.ok("export", "--format", "plan").out.count(" · Posters") == 2


@pytest.mark.parametrize("start", ["TBD", "2026-07-06", "0001-01-01T00:00:00+09:00", 7, None])
def test_what_is_no_time_is_no_session(cli, tmp_path, start):
    cli.ok("add", write_records(tmp_path / "site.jsonl", [event(1, ("Posters", start, None))]))
    assert cli.one("")["session"] is None


def test_a_backup_brings_the_sessions(cli, hall, tmp_path):
    cli.ok("export", "is:kept", "--output", tmp_path / "kept.jsonl")
    phone = Machine(tmp_path / "other")
    phone.ok("add", tmp_path / "kept.jsonl")
    assert phone.one("topic1x")["sessions"] == cli.one("topic1x")["sessions"]


def test_the_real_lists_give_the_times_in_seoul(cli, shared):
    posters = shared / "feeds" / "icml2026_posters.csv"
    cli.ok("add", posters, shared / "feeds" / "icml2026_events.csv")
    sessions = {hit["raw_title"]: hit["session"] for hit in cli.hits()}
    with posters.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            session = sessions[" ".join(row["name"].split())]
            start = datetime.fromisoformat(session["start"]).astimezone()
            assert (f"{start:%H:%M}", session["board"]) == (
                row["local_start"],
                row["poster_position"],
            )
