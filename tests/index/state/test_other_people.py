"""Exports from another machine or another person: nothing of ours is lost to them."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.lists import record, write_records

EXPORTS = Path(__file__).parent


@pytest.fixture
def id(cli, tmp_path):
    write_records(tmp_path / "seeds" / "a.jsonl", map(record, range(3)))
    return cli.one("topic0x")["id"]


@pytest.fixture
def there(cli, id, tmp_path, monkeypatch):
    """Runs commands in a second home, and then gives its backup."""

    def there(*commands):
        backup = tmp_path / "theirs.jsonl"
        with monkeypatch.context() as patch:
            patch.setenv("PAPERPANE_HOME", str(tmp_path / "other"))
            for command in commands:
                cli.ok(*command)
            cli.ok("export", "is:marked", "--output", backup, "--force")
        return backup

    return there


@pytest.fixture
def ours(cli, tmp_path):
    def backup():
        cli.ok("export", "is:marked", "--output", tmp_path / "ours.jsonl", "--force")
        return tmp_path / "ours.jsonl"

    return backup


@pytest.fixture
def clashing(cli, id, there):
    cli.ok("mark", "keep", id)
    cli.ok("note", id, "mine")
    second = cli.one("topic1x")["id"]
    return there(["mark", "skip", id], ["note", id, "theirs"], ["mark", "keep", second])


def marks(cli, id, *flags):
    shown = cli.json(*flags, "show", id)
    return shown["mark"], shown["note"]


def test_looking_at_an_export_shows_its_marks_in_the_gaps_and_saves_none(cli, id, clashing):
    for _ in range(2):
        hits = cli.json("--from", clashing, "search", "is:kept")["hits"]
        assert [hit["note"] for hit in hits] == ["mine", ""]
    assert [(hit["id"], hit["note"]) for hit in cli.hits("is:marked")] == [(id, "mine")]


def test_a_paper_can_be_marked_while_its_export_is_looked_at(cli, clashing):
    id = cli.one("topic1x")["id"]
    for command in (["mark", "maybe", id], ["note", id, "mine"], ["tag", id, "--remove", "x"]):
        cli.ok("--from", clashing, *command)
    assert marks(cli, id) == marks(cli, id, "--from", clashing) == ("maybe", "mine")


def test_add_says_what_it_changed_and_keeps_what_it_replaced(cli, id, clashing):
    said = cli.ok("add", clashing).err
    assert "1 decision added, 1 decision replaced, 1 note joined to yours" in said
    assert marks(cli, id) == ("skip", "mine\n\ntheirs")
    cli.ok("add", re.search(r"paperpane add (\S+)", said)[1])
    assert marks(cli, id) == ("keep", "mine\n\ntheirs")


def test_with_a_project_their_decisions_are_put_apart_also_after_a_rebuild(cli, id, clashing, home):
    cli.ok("--project", "colleague", "add", clashing)
    cli.ok("projects", "rename", "colleague", "lab")
    shutil.rmtree(home / "cache")
    assert marks(cli, id) == ("keep", "mine\n\ntheirs")
    assert cli.json("projects") == {
        "default": {"keep": 1, "maybe": 0, "skip": 0},
        "lab": {"keep": 1, "maybe": 0, "skip": 1},
    }


def test_with_a_project_their_removals_remove_nothing(cli, id, there, ours):
    cli.ok("note", id, "mine")
    cli.ok("tag", id, "x")
    theirs = there(["add", ours()], ["note", id, ""], ["tag", id, "--remove", "x"])
    cli.ok("--project", "colleague", "add", theirs)
    assert (cli.json("show", id)["tags"], marks(cli, id)[1]) == (["x"], "mine")


@pytest.mark.parametrize("last", ["third", ""])
def test_a_note_written_on_top_replaces_ours_which_is_kept(cli, id, there, ours, last):
    cli.ok("note", id, "first")
    theirs = there(["add", ours()], ["note", id, "second"], ["note", id, last])
    said = cli.ok("add", theirs).err
    assert marks(cli, id) == (None, last)
    cli.ok("add", re.search(r"paperpane add (\S+)", said)[1])
    assert marks(cli, id) == (None, "first")


def test_two_edits_of_one_note_are_joined_once_on_both_machines(cli, id, there, ours):
    cli.ok("note", id, "first")
    there(["add", ours()], ["note", id, "no"])
    cli.ok("note", id, "not sure")
    for _ in range(2):
        cli.ok("add", there(["add", ours()]))
    assert marks(cli, id) == (None, "no\n\nnot sure")
    assert json.loads(there(["add", ours()]).read_text())["note"] == "no\n\nnot sure"


def test_our_own_older_backup_changes_nothing(cli, id, ours):
    cli.ok("note", id, "first")
    backup = ours()
    cli.ok("note", id, "second")
    assert "Marks from" not in cli.ok("add", backup).err
    assert marks(cli, id) == (None, "second")


@pytest.mark.parametrize("source_is_gone", [False, True])
def test_taking_the_last_mark_back_reaches_the_other_machine(
    cli, id, there, tmp_path, source_is_gone
):
    cli.ok("add", shutil.copy(there(["mark", "keep", id]), tmp_path / "first.jsonl"))
    if source_is_gone:
        write_records(tmp_path / "seeds" / "a.jsonl", [record(2)])
    cli.ok("add", there(["mark", "none", id]))
    assert marks(cli, id) == (None, "")


def test_format_1_still_imports(cli):
    cli.ok("add", EXPORTS / "export-1.jsonl")
    hit = cli.one("sift")
    assert (hit["mark"], hit["note"], hit["tags"]) == ("keep", "Ask for the code.", ["to-read"])


def test_format_2_imports(cli):
    cli.ok("add", EXPORTS / "export-2.jsonl")
    hit = cli.one("sift")
    assert (hit["mark"], hit["note"], hit["kept_in"]) == ("skip", "Ask for the code.", ["sieves"])


@pytest.mark.parametrize(
    ("project", "note"), [({}, "Later."), ({"project": None}, "Ask for the code.\n\nLater.")]
)
def test_an_older_note_stays_out_only_where_an_earlier_release_has_weighed_it(
    cli, home, tmp_path, project, note
):
    paper = {"title": "Sieves", "abstract": "We sift sand with a learned sieve."}
    write_records(tmp_path / "seeds" / "a.jsonl", [paper])
    cli.ok("note", cli.one("sift")["id"], "Later.")
    source = {"path": str(EXPORTS / "export-1.jsonl"), "venue": None, "year": None, "all": False}
    registry = {"format": 1, "sources": [source | project]}
    (home / "data" / "sources.json").write_text(json.dumps(registry))
    assert cli.one("sift")["note"] == note


def test_adding_their_file_again_leaves_it_in_their_project(cli, id, clashing):
    cli.ok("--project", "colleague", "add", clashing)
    cli.ok("add", clashing)
    assert marks(cli, id)[0] == "keep"


def test_a_note_that_only_starts_like_ours_is_joined(cli, id, there):
    cli.ok("note", id, "Useful")
    cli.ok("add", there(["note", id, "Useful only as a warning"]))
    assert marks(cli, id)[1] == "Useful\n\nUseful only as a warning"


def test_renaming_projects_doubles_no_decision_on_either_machine(cli, id, there, ours):
    cli.ok("mark", "keep", id)
    cli.ok("--project", "kv", "mark", "skip", id)
    there(["add", ours()])
    cli.ok("projects", "rename", "default", "thesis")
    cli.ok("projects", "rename", "kv", "caches")
    before = cli.json("projects")
    theirs = there(["add", ours()])
    line = json.loads(theirs.read_text())
    assert line["mark"] is None and set(line["paperpane"]["projects"]) == {"thesis", "caches"}
    cli.ok("add", theirs)
    assert cli.json("projects") == before


def test_our_own_backup_added_in_its_project_changes_nothing(cli, id, ours, monkeypatch):
    cli.ok("mark", "keep", id)
    cli.ok("projects", "start", "kv")
    monkeypatch.setenv("PAPERPANE_PROJECT", "kv")
    assert "Marks from" not in cli.ok("add", ours()).err
    assert list(cli.json("projects")) == ["default", "kv"]


def test_the_count_of_decisions_follows_an_added_export_at_once(cli, id, there):
    cli.ok("add", there(["mark", "keep", id]))
    there(["mark", "skip", id])
    assert cli.json("projects") == {"default": {"keep": 0, "maybe": 0, "skip": 1}}
