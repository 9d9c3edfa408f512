"""A JSON Lines backup restores everything, and needs no index to."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from index.home import Home
from index.library import Library
from index.model import Scope
from index.state.facts import Topic
from index.state.store import StateStore
from tests.lists import abstract, record, write_records

BARE = {"title": "Deep Learning", "authors": ["Ada Ames"], "venue": "Tidal Letters", "year": 2015}


def library_of(machine):
    home = machine.home
    return closing(Library(Home(home / "data", home / "cache", home / "config", home / "seeds")))


def facts(machine, *topics):
    with closing(StateStore(machine.home / "data")) as store:
        return {topic: sorted(store.facts(topic)) for topic in topics}


@pytest.fixture
def used(laptop):
    """Gives the ids that its first papers began with."""
    records = [record(number, authors=["Wei Li"]) for number in range(6)]
    laptop.hold(*records)
    ids = [hit["id"] for hit in laptop.hits()]
    laptop.ok("projects", "start", "bees", "hive microphones")
    laptop.ok("--project", "old", "mark", "keep", ids[0])
    laptop.ok("projects", "remove", "old")
    laptop.ok("mark", "keep", ids[1])
    laptop.ok("note", ids[1], "private words")
    laptop.ok("key", ids[2], "only-cited")
    with library_of(laptop) as library:
        library.bring_up_to_date()
        library.marks.mark_read(library.find(ids[3]))
        library.save_search("mine", "topic1x", Scope())
    for number in (1, 4):
        records[number]["abstract"] += " The code is public."
    laptop.hold(*records)
    return ids


@pytest.mark.parametrize("query", ["is:marked", ""])
@pytest.mark.parametrize("source_is_gone", [False, True])
def test_everything_comes_back(laptop, server, used, query, source_is_gone):
    keys = laptop.keys("is:kept"), laptop.keys("is:kept", "bibtex")
    if source_is_gone:
        laptop.hold(record(9))
    laptop.ok("export", query, "--output", backup := laptop.home / "backup.jsonl")
    server.ok("add", backup)
    topics = set(Topic) - {Topic.COPIES, Topic.IDS}
    assert facts(server, *topics) == facts(laptop, *topics)
    assert (server.keys("is:kept"), server.keys("is:kept", "bibtex")) == keys
    assert server.json("show", used[1])["note"] == "private words"
    assert server.ok("key", used[2]).out == "only-cited\n"
    assert server.hits("topic3x is:read")
    assert "Restored old" in server.ok("projects", "restore", "old").err
    assert server.json("projects")["old"]["keep"] == 1
    server.hold(record(4, authors=["Wei Li"], abstract=abstract(4) + " The code is public."))
    assert server.json("show", used[4])["title"] == "On topic4x"


def test_each_line_is_a_paper_and_holds_a_note_only_where_the_manual_says(laptop, used):
    lines = list(map(json.loads, laptop.backup().read_text().splitlines()))
    assert all(line["headline"] and line["paperpane"]["format"] == 3 for line in lines)
    assert "private" not in json.dumps([line | {"note": ""} for line in lines])


def test_a_project_alone_is_backed_up(laptop, server):
    laptop.hold(record(1))
    laptop.ok("projects", "start", "bees", "hive microphones")
    server.ok("add", laptop.backup())
    assert facts(server, Topic.PROJECTS) == facts(laptop, Topic.PROJECTS)


def test_a_colleagues_backup_brings_no_keys_and_no_projects_of_theirs(laptop, server, used):
    server.ok("--project", "ann", "add", laptop.backup())
    assert list(server.json("projects")) == ["default", "ann"]
    assert server.ok("key", used[2]).out == "li2025topic2x\n"


@pytest.mark.parametrize("text", ["", abstract(1)], ids=["one title", "one abstract"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_namesake_that_came_later_takes_no_mark(laptop, server, text, order):
    first = BARE | {"abstract": text}
    laptop.hold(first)
    for command in (["mark", "keep"], ["tag"], ["note"]):
        laptop.ok(*command, laptop.id(""), *["intro"] * (len(command) == 1))
    keys = laptop.keys(), laptop.keys(format="bibtex")
    laptop.hold(
        *[first, first | {"authors": ["Cy Chu"], "title": "Deep Learning"[len(text) > 0 :]}][
            ::order
        ]
    )
    laptop.lose_cache()
    server.ok("add", laptop.backup())
    for machine in (laptop, server):
        hit = machine.one("is:marked")
        assert (hit["authors"], hit["mark"], hit["tags"], hit["note"]) == (
            ["Ada Ames"],
            "keep",
            ["intro"],
            "intro",
        )
        assert (machine.keys(), machine.keys(format="bibtex")) == keys
    assert len(set(laptop.keys("", "bibtex").values())) == 2


def test_marks_that_were_lost_beside_a_current_index_come_back(laptop, server, used):
    server.ok("add", laptop.backup())
    (server.home / "data" / "marks.db").unlink()
    shutil.rmtree(server.home / "data" / "backups")
    assert server.one("is:kept")["note"] == "private words"


def test_a_rebuilt_index_does_not_read_the_marks_of_an_export_again(laptop, server, used):
    server.ok("--project", "ann", "add", laptop.backup())
    before = facts(server, *Topic)
    server.lose_cache()
    assert server.ok("venues").err == "" and facts(server, *Topic) == before


def test_a_line_that_was_edited_into_another_paper_is_not_linked_to_the_first(laptop, server, used):
    line = json.loads(laptop.ok("export", "is:kept", "--format", "jsonl").out)
    other = line | {"raw_title": "Another", "raw": abstract(9), "note": "another note"}
    server.ok("add", write_records(server.home / "edited.jsonl", [line, other]))
    assert [hit["note"] for hit in server.hits("is:kept")] == ["private words", "another note"]


def test_format_3_imports(server):
    server.ok("add", Path(__file__).with_name("export-3.jsonl"))
    hit = server.json("--project", "sieves", "search", "is:kept")["hits"][0]
    assert (hit["title"], hit["note"], hit["tags"]) == ("Sieves", "Ask for the code.", ["to-read"])
    assert server.ok("key", hit["id"]).out == "sieves\n"


def test_a_fact_that_an_edit_has_spoiled_is_reported(laptop, server):
    laptop.hold(record(1))
    laptop.ok("mark", "keep", id := laptop.id(""))
    laptop.ok("key", id, "tides")
    backup = laptop.backup()
    backup.write_text(backup.read_text().replace('"tides"', '"two words"'))
    told = server.ok("add", backup).err
    assert "backup.jsonl: 1 decision added. Left out 1 of its `facts`" in told
