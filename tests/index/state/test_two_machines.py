"""What must hold however two machines hear of each other: by `sync`, or by export and add."""

import json
import re
import shutil
import time
from pathlib import Path

import pytest

from tests.lists import Machine, abstract, record

TIDES = record(1, title="Deep Tides", authors=["Wei Li"])
SOCKS = record(2, title="Deep Socks", authors=["Jun Li"])
NOTHING = {"keep": 0, "maybe": 0, "skip": 0}
HOUR = 3600 * 10**9


@pytest.fixture(params=["sync", "export and add"])
def exchange(request, laptop, server):
    """Each way in turn, unless one has nothing new to send. Returns what each was told."""
    delivered = set()

    def by_sync(machine, received):
        machine.folder.mkdir(exist_ok=True)
        if received:
            delivered.add(Path(shutil.copy(received, machine.folder)))
        told = machine.ok("sync", machine.folder).err
        [own] = set(machine.folder.iterdir()) - delivered
        return told, own

    def by_export(machine, received):
        told = ""
        if received:
            told = machine.ok("add", shutil.copy(received, machine.home / "in.jsonl")).err
        own = machine.home / "out.jsonl"
        told += machine("export", "is:marked", "--output", own, "--force").err
        return told, own if own.exists() else None

    def exchange(times=2):
        take_and_send = by_sync if request.param == "sync" else by_export
        told, sent, path = {laptop: "", server: ""}, {}, None
        for machine in [laptop, *(server, laptop) * times]:
            lines, path = take_and_send(machine, path)
            told[machine] += lines
            content = path.read_bytes() if path else b""
            if content == sent.get(machine):
                break
            sent[machine] = content
        return told

    for machine in (laptop, server):
        machine.hold(TIDES, SOCKS)
    return exchange


@pytest.fixture
def tides(exchange, laptop):
    return laptop.id("title:tides")


@pytest.fixture
def socks(exchange, laptop):
    return laptop.id("title:socks")


@pytest.mark.parametrize("kind", ["decision", "tag", "removal"])
def test_the_latest_change_stands_even_if_it_repeats_an_earlier_one(
    laptop, server, exchange, tides, kind
):
    ours, theirs, query, found = {
        "decision": (["mark", "keep", tides], ["mark", "skip", tides], "is:kept", 1),
        "tag": (["tag", tides, "x"], ["tag", tides, "--remove", "x"], "has:tag", 1),
        "removal": (["mark", "none", tides], ["mark", "keep", tides], "is:kept", 0),
    }[kind]
    laptop.ok("mark", "maybe", tides)
    laptop.ok(*ours)
    exchange(times=1)
    server.ok(*theirs)
    laptop.ok(*ours)
    exchange()
    assert len(laptop.hits(query)) == len(server.hits(query)) == found


def test_a_change_outdates_what_it_was_made_on_though_that_came_from_a_fast_clock(
    laptop, server, exchange, tides, monkeypatch
):
    with monkeypatch.context() as fast:
        ahead = time.time_ns() + HOUR
        fast.setattr("time.time_ns", lambda: ahead)
        for command in (["mark", "skip"], ["note"], ["tag"]):
            server.ok(*command, tides, *["early"] * (len(command) == 1))
    exchange(times=1)
    stamps = json.loads(laptop.backup().read_text())["paperpane"]
    for command in (
        ["mark", "keep", tides],
        ["note", tides, "late"],
        ["tag", tides, "--remove", "early"],
    ):
        laptop.ok(*command)
    exchange()
    shown = server.json("show", tides)
    assert (shown["mark"], shown["note"], shown["tags"]) == ("keep", "late", [])
    later = json.loads(laptop.backup().read_text())["paperpane"]
    assert later["earlier_notes"] == [stamps["note"]] and later["note"] > stamps["note"]


def test_edits_of_one_note_made_apart_repeat_and_revive_nothing(laptop, server, exchange, tides):
    laptop.ok("note", tides, "Looks wrong. Read the proof.")
    exchange(times=1)
    laptop.ok("note", tides, "Read the proof. It holds.")
    server.ok("note", tides, "Looks wrong. Read the whole proof.")
    exchange()
    assert laptop.ok("note", tides).out == server.ok("note", tides).out
    assert laptop.ok("note", tides).out == "Read the whole proof. It holds.\n"


@pytest.mark.parametrize(
    ("theirs", "is_blended"), [("It is unsound. Cite it.", True), ("It is sound. Cite 2.", False)]
)
def test_a_sentence_that_neither_wrote_is_shown_with_both_versions(
    laptop, server, exchange, tides, theirs, is_blended
):
    laptop.ok("note", tides, "It is sound. Cite it.")
    exchange(times=1)
    laptop.ok("note", tides, "It is not sound. Cite it.")
    server.ok("note", tides, theirs)
    told = "".join(exchange().values())
    for piece in (f"Check the note on {tides}", "'It is not sound.'", "'It is unsound.'"):
        assert (piece in told) == is_blended


def test_a_rename_a_removal_and_a_restoring_travel(laptop, server, exchange, tides):
    for name in ("a", "b"):
        laptop.ok("--project", name, "mark", "keep", tides)
    exchange(times=1)
    laptop.ok("projects", "rename", "a", "thesis")
    laptop.ok("projects", "remove", "b")
    server.ok("--project", "a", "mark", "maybe", tides)
    exchange()
    expected = {"default": NOTHING, "thesis": NOTHING | {"maybe": 1}}
    assert laptop.json("projects") == server.json("projects") == expected
    server.ok("projects", "restore", "b")
    exchange()
    assert laptop.json("projects")["b"] == NOTHING | {"keep": 1}


@pytest.mark.parametrize("reused_on", ["laptop", "server", "a server that never had it"])
def test_a_name_that_is_used_again_is_another_project(laptop, server, exchange, tides, reused_on):
    laptop.ok("--project", "paper", "mark", "keep", tides)
    if reused_on == "laptop":
        exchange(times=1)
    laptop.ok("projects", "rename", "paper", "icml")
    if reused_on == "server":
        exchange(times=1)
    (laptop if reused_on == "laptop" else server).ok("--project", "paper", "mark", "skip", tides)
    exchange()
    expected = {"default": NOTHING, "icml": NOTHING | {"keep": 1}, "paper": NOTHING | {"skip": 1}}
    assert laptop.json("projects") == server.json("projects") == expected


def test_a_project_started_on_both_is_one(laptop, server, exchange, tides, socks):
    laptop.ok("--project", "thesis", "mark", "keep", tides)
    server.ok("--project", "Thesis", "mark", "keep", socks)
    exchange(times=1)
    server.ok("projects", "rename", "thesis", "book")
    server.ok("--project", "book", "mark", "none", tides)
    exchange()
    expected = {"default": NOTHING, "book": NOTHING | {"keep": 1}}
    assert laptop.json("projects") == server.json("projects") == expected


def test_two_projects_that_are_given_one_name_stay_two(laptop, server, exchange, tides):
    for machine, name, decision in ((laptop, "a", "keep"), (server, "b", "skip")):
        machine.ok("--project", name, "mark", decision, tides)
        machine.ok("projects", "rename", name, "x")
    exchange()
    expected = {"default": NOTHING, "x": NOTHING | {"keep": 1}, "x-2": NOTHING | {"skip": 1}}
    assert laptop.json("projects") == server.json("projects") == expected


@pytest.mark.parametrize("first", ["laptop", "server"])
def test_a_key_given_twice_stays_with_the_earlier_and_both_are_told_once(
    laptop, server, exchange, tides, socks, first
):
    citing = [(laptop, tides, "Deep Tides Li"), (server, socks, "Deep Socks Li")]
    (_, _, earlier), (_, _, later) = citing = citing[:: 1 if first == "laptop" else -1]
    for machine, id, title in citing:
        machine.ok("mark", "keep", id)
        assert machine.keys() == {title: "li2025deep"}
    new_key = "li2025deep" + later.split()[1].lower()
    for told in exchange().values():
        assert (
            len(re.findall(f"Two papers had the citation key li2025deep.* as {new_key}", told)) == 1
        )
    assert laptop.keys() == server.keys() == {earlier: "li2025deep", later: new_key}
    assert "citation key" not in "".join(exchange().values())


def test_a_changed_key_travels_and_the_old_one_is_not_given_again(
    laptop, server, exchange, tides, socks
):
    assert laptop.ok("key", tides).out == server.ok("key", tides).out == "li2025deep\n"
    laptop.ok("key", tides, "tides")
    assert "citation key" not in "".join(exchange().values())
    assert server.ok("key", tides).out == "tides\n"
    assert server.ok("key", socks).out == "li2025deepsocks\n"


def test_two_versions_that_were_cited_apart_end_with_one_key_and_all_marks(
    laptop, server, exchange
):
    server.hold(
        TIDES | {"abstract": abstract(1) + " The code is public.", "year": 2024, "venue": "arXiv"}
    )
    for machine, tag in ((laptop, "a"), (server, "b")):
        machine.ok("tag", machine.id("title:tides"), tag)
        machine.keys()
    assert "li2024deep is no longer used; cite 'Deep Tides' as li2025deep" in exchange()[server]
    assert laptop.keys() == server.keys() == {"Deep Tides Li": "li2025deep"}
    assert laptop.one("has:tag")["tags"] == server.one("has:tag")["tags"] == ["a", "b"]


@pytest.mark.parametrize("text", ["", abstract(1)], ids=["one title", "one abstract"])
def test_papers_that_have_one_id_on_two_machines_keep_their_own_marks(
    laptop, server, exchange, text
):
    laptop.hold(TIDES | {"abstract": text})
    server.hold((SOCKS if text else TIDES) | {"abstract": text, "authors": ["Cy Chu"]})
    assert laptop.id("") == server.id("")
    laptop.ok("note", laptop.id(""), "Li's")
    server.ok("note", server.id(""), "Chu's")
    exchange()
    for machine in (laptop, server):
        hits = machine.hits("has:note")
        assert {hit["authors"][0]: hit["note"] for hit in hits} == {
            "Wei Li": "Li's",
            "Cy Chu": "Chu's",
        }
        assert [machine.json("show", hit["id"]) for hit in hits] == hits
    keys = laptop.keys(format="bibtex")
    assert len(set(keys.values())) == 2 and server.keys(format="bibtex") == keys


# By first author: the paper's title, and its fields before and after the correction.
CORRECTIONS = {
    "Wei Li": ("Deep Tides", {"year": 2025}, {"year": 2022}),
    "Ada Ames": ("Counting Bees", {"authors": ["Ada Ames", "Walter Wrong"]}, {}),
    "Cy Chu": ("Sparse Reefs", {"doi": "10.1000/wrong"}, {"doi": None}),
    "Di Dow": (
        "Deep Tides in Coastal Models of the North",
        {"title": "Deep Tidse in Coastal Models of the North"},
        {},
    ),
    "Ed Eng": ("Quiet Harbours", {"venue": "NeurIPS"}, {"venue": "ICML"}),
}


@pytest.mark.parametrize("fields", [{"abstract": ""}, {}], ids=["bare", "with an abstract"])
def test_a_correction_of_ones_own_source_stands_and_travels(laptop, server, exchange, fields):
    def keys_by_author(machine):
        return {name.split()[-1]: key for name, key in machine.keys().items()}

    before, after = {}, {}
    for number, (author, (title, wrong, right)) in enumerate(CORRECTIONS.items(), 10):
        paper = record(number, title=title, authors=[author], **fields)
        before[author], after[author] = paper | wrong, paper | right
    laptop.hold(*before.values())
    server.hold(SOCKS)
    laptop.ok("mark", "keep", *(hit["id"] for hit in laptop.hits()))
    keys = keys_by_author(laptop)
    exchange()
    laptop.hold(*after.values())
    exchange()
    for machine in (laptop, server):
        kept = machine.hits("is:kept")
        assert sorted(hit["authors"][0] for hit in kept) == sorted(CORRECTIONS)
        for hit in kept:
            author = hit["authors"][0]
            _, wrong, _ = CORRECTIONS[author]
            for name in wrong:
                assert hit[name] == after[author][name], author
        assert keys_by_author(machine) == keys and len(keys) == len(CORRECTIONS)


def test_a_paper_that_only_the_other_has_is_found_by_its_words(laptop, server, exchange, tides):
    server.hold(SOCKS)
    laptop.ok("mark", "keep", tides)
    exchange()
    server.lose_cache()
    assert server.one("tides")["mark"] == server.one("author:wei")["mark"] == "keep"


def test_colleagues_who_keep_adding_each_others_exports_gain_no_more_projects(tmp_path):
    ann, bob = Machine(tmp_path / "ann"), Machine(tmp_path / "bob")
    for machine in (ann, bob):
        machine.hold(TIDES, SOCKS)
    ann.ok("mark", "keep", tides := ann.id("tides"))
    bob.ok("--project", "kv", "mark", "keep", bob.id("socks"))
    bob.ok("--project", "ann", "add", ann.backup())
    ann.ok("--project", "bob", "add", bob.backup())
    assert list(ann.json("projects")) == ["default", "bob", "bob/kv"]
    seen = []
    for decision in ("maybe", "skip", "keep") * 2:
        ann.ok("mark", decision, tides)
        bob.backup()
        ann.backup()
        seen.append([*ann.json("projects"), *bob.json("projects")])
    assert seen[1] == seen[-1] and max(name.count("/") for name in seen[-1]) == 1
    assert ann.json("projects")["default"] == bob.json("projects")["ann"] == NOTHING | {"keep": 1}
