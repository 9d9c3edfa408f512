"""Projects, through the commands."""

import io
import json

import pytest

from tests.lists import record, write_records

NOTHING = {"keep": 0, "maybe": 0, "skip": 0}


@pytest.fixture
def ids(cli, tmp_path):
    write_records(tmp_path / "seeds" / "a.jsonl", map(record, range(6)))
    return [hit["id"] for hit in cli.hits()]


def decisions(cli, *flags):
    return [hit["mark"] for hit in cli.json(*flags, "search")["hits"][:3]]


def test_without_projects_there_is_only_the_default_one(cli, ids):
    cli.ok("mark", "keep", ids[0])
    assert cli.json("projects") == {"default": NOTHING | {"keep": 1}}
    assert "kept_in" not in cli.json("show", ids[0])


def test_decisions_are_the_projects_and_the_rest_is_the_papers(cli, ids):
    cli.ok("mark", "skip", ids[0])
    assert "Started the project kv" in cli.ok("--project", "kv", "mark", "keep", *ids[:2]).err
    cli.ok("--project", "KV", "note", ids[1], "shared")
    cli.ok("--project", "kv", "tag", ids[1], "too")
    assert decisions(cli) == ["skip", None, None]
    assert decisions(cli, "--project", "kv") == ["keep", "keep", None]
    shown = cli.json("show", ids[1])
    assert (shown["note"], shown["tags"], shown["kept_in"]) == ("shared", ["too"], ["kv"])
    assert [hit["id"] for hit in cli.hits("is:read")] == ids[:2]
    cli.ok("projects", "start", "other")
    assert ids[0] in [hit["id"] for hit in cli.json("--project", "other", "suggest")["hits"]]


def test_the_variable_names_the_project_unless_the_flag_does(cli, ids, monkeypatch):
    monkeypatch.setenv("PAPERPANE_PROJECT", "kv")
    cli.ok("mark", "keep", ids[0])
    cli.ok("--project", "default", "mark", "maybe", ids[0])
    assert cli.json("projects") == {"default": NOTHING | {"maybe": 1}, "kv": NOTHING | {"keep": 1}}


def test_renaming_the_default_project_leaves_an_empty_one(cli, ids):
    cli.ok("mark", "keep", ids[0])
    cli.ok("projects", "rename", "default", "thesis")
    cli.ok("mark", "skip", ids[1])
    assert decisions(cli) == [None, "skip", None]
    assert decisions(cli, "--project", "thesis") == ["keep", None, None]


def test_a_removed_project_can_be_restored_even_beside_a_new_one_of_its_name(cli, ids):
    cli.ok("--project", "kv", "mark", "keep", ids[0])
    cli.ok("projects", "remove", "kv")
    assert list(cli.json("projects")) == ["default"]
    assert "kept_in" not in cli.json("show", ids[0])
    cli.ok("projects", "start", "kv")
    assert decisions(cli, "--project", "kv") == [None] * 3
    assert "Restored kv-2" in cli.ok("projects", "restore", "kv").err
    assert decisions(cli, "--project", "kv-2") == ["keep", None, None]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["projects", "remove", "default"], "cannot be removed"),
        (["projects", "remove", "absent"], "no such project"),
        (["projects", "restore", "kv"], "no project of that name was removed"),
        (["projects", "rename", "kv", "Default"], "of that name already"),
        (["projects", "rename", "kv"], "usage"),
        (["--project", " ", "search"], "needs a name"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(cli, ids, words, cause):
    cli.ok("--project", "kv", "mark", "keep", ids[0])
    before = cli.json("projects")
    outcome = cli(*words)
    assert (outcome.status, outcome.err.count("\n")) == (2, 1) and cause in outcome.err
    assert cli.json("projects") == before


def test_every_projects_decision_follows_a_revised_paper(cli, ids, tmp_path):
    cli.ok("--project", "kv", "mark", "keep", ids[0])
    revised = record(0, abstract=record(0)["abstract"] + " The code is public.")
    write_records(tmp_path / "seeds" / "a.jsonl", [revised, *map(record, range(1, 6))])
    assert cli.one("topic0x")["id"] != ids[0]
    assert decisions(cli, "--project", "kv") == ["keep", None, None]


def test_a_backup_carries_all_projects_and_another_export_only_its_own(
    cli, ids, tmp_path, monkeypatch
):
    cli.ok("mark", "skip", ids[0])
    cli.ok("--project", "kv", "mark", "keep", ids[0])
    cli.ok("--project", "proteins", "mark", "maybe", ids[1])
    everything = cli.json("projects")
    cli.ok("--project", "kv", "export", "is:marked", "--output", tmp_path / "backup.jsonl")
    (line,) = cli.ok("export", "is:skipped", "--format", "jsonl").out.splitlines()
    assert "kv" not in json.dumps(json.loads(line) | {"raw": "", "text": "", "source": ""})
    monkeypatch.setenv("PAPERPANE_HOME", str(tmp_path / "laptop"))
    cli.ok("add", tmp_path / "backup.jsonl")
    assert cli.json("projects") == everything


def test_an_old_backup_brings_back_no_project_that_was_renamed_or_removed(cli, ids, tmp_path):
    for name in ("kv", "gone"):
        cli.ok("--project", name, "mark", "keep", ids[0])
    cli.ok("export", "is:marked", "--output", tmp_path / "backup.jsonl")
    cli.ok("projects", "rename", "kv", "caches")
    cli.ok("projects", "remove", "gone")
    cli.ok("add", tmp_path / "backup.jsonl")
    assert list(cli.json("projects")) == ["default", "caches"]


def test_ids_come_from_standard_input(cli, ids, monkeypatch):
    cli.ok("mark", "keep", ids[5])
    for words in (["tag", "-", "found"], ["mark", "maybe", "-"]):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n" + cli.ok("suggest").out))
        cli.ok(*words)
    assert [hit["id"] for hit in cli.hits("is:maybe tag:found")] == ids[:5]


def test_an_unknown_id_on_standard_input_marks_nothing(cli, ids, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{ids[0]}\nffffffffffff\n"))
    assert cli("mark", "keep", "-").status == 1
    assert cli.hits("is:kept") == []


def test_ids_among_the_tags_are_papers(cli, ids):
    cli.ok("tag", ids[0], ids[1], ids[2][:9], "x", ids[3][:4])
    assert [hit["tags"] for hit in cli.hits("tag:x")] == [sorted(["x", ids[3][:4]])] * 3
    assert cli("tag", ids[0], "ffffffffff1", "y").status == 1


@pytest.mark.parametrize(
    "command",
    [
        "search",
        "suggest",
        "map",
        "export",
        "show",
        "similar",
        "note",
        "tag",
        "venues",
        "sources",
        "doctor",
    ],
)
def test_a_command_that_only_reads_starts_no_project_and_names_those_there_are(cli, ids, command):
    cli.ok("projects", "start", "thesis")
    takes_an_id = command in ("show", "similar", "note", "tag")
    outcome = cli("--project", "typo", command, *ids[:takes_an_id])
    assert "typo: no such project; the projects are: default, thesis" in outcome.err
    depends_on_it = command in ("search", "suggest", "map", "export", "show", "similar")
    assert outcome.status == (2 if depends_on_it else 0)
    assert list(cli.json("projects")) == ["default", "thesis"]


def test_a_mistyped_or_forgotten_project_is_pointed_out(cli, ids):
    cli.ok("mark", "keep", ids[0])
    assert cli.ok("export", "is:kept").err == ""
    assert "If you meant" not in cli.ok("--project", "thesis", "mark", "keep", ids[1]).err
    assert "If you meant thesis" in cli.ok("--project", "thesiss", "mark", "keep", ids[2]).err
    assert "kept in default" in cli.ok("export", "is:kept").err
    assert cli.ok("--project", "thesis", "export", "is:kept").err == ""
