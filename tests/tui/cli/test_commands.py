"""The command line's contract: flags, JSON keys and exit statuses."""

import csv
import io
import json
import os
import re

import pytest

from index.model import EXPORT_FORMATS
from tests.lists import abstract, record, write_list, write_records
from tests.needs import ROOT
from tests.webserver import Reply, WebServer
from tui.cli.commands import COMMANDS, GLOBAL_ARGUMENTS
from tui.cli.main import main

PAPER_KEYS = set(
    "id venue year title name headline authors text raw links url track source "
    "mark tags note".split()
)
ANSWER_KEYS = {"query", "total", "venues", "notes", "hits"}
RAW = "We bound the $\\ell_2$ error of a **survey** of graphs. See https://example.org/code."


@pytest.fixture
def id(cli, tmp_path):
    """A library of 26 papers, and the id of the one that has every field."""
    write_list(tmp_path / "seeds" / "a.txt", map(abstract, range(25)))
    full = record(
        99,
        abstract=RAW,
        title="Graphs",
        authors=["A. One"],
        url="https://example.org/p",
        decision="Oral",
    )
    write_records(tmp_path / "seeds" / "b.jsonl", [full])
    return cli.one("survey")["id"]


def test_show(cli, id, tmp_path):
    text = "We bound the ℓ₂ error of a survey of graphs. See https://example.org/code."
    expected = {
        "id": id,
        "venue": "ICLR",
        "year": 2025,
        "title": "Graphs",
        "name": None,
        "headline": "Graphs",
        "authors": ["A. One"],
        "text": text,
        "raw": RAW,
        "links": ["https://example.org/code"],
        "url": "https://example.org/p",
        "track": "Oral",
        "source": str(tmp_path / "seeds" / "b.jsonl"),
        "mark": None,
        "tags": [],
        "note": "",
    }
    assert cli.json("show", id[:5].upper()).items() >= expected.items()
    assert cli("show", id, "--raw") == (0, RAW + "\n", "")
    assert cli.ok("show", id).out.startswith(f"Graphs\nA. One\nICLR 2025 · Oral · {id}\n\n{text}\n")


def test_search_limits_and_counts(cli, id):
    answer = cli.json("search")
    assert answer.keys() >= ANSWER_KEYS and all(hit.keys() >= PAPER_KEYS for hit in answer["hits"])
    assert (answer["total"], len(answer["hits"])) == (26, 20)
    assert answer["venues"] == cli.json("venues") == {"ICML 2026": 25, "ICLR 2025": 1}
    assert [len(cli.ok("search", "--limit", n).out.splitlines()) for n in (0, 3, 99)] == [26, 3, 26]
    assert cli.ok("search", "survey").out.split() == [id, "ICLR", "25", "Graphs"]
    assert cli.json("search", "--sort", "year", "--limit", 0)["hits"][-1]["id"] == id
    assert cli.json("search", "--any", "a survey (of topic3x: or")["total"] >= 2


@pytest.mark.parametrize(
    ("words", "query", "total"),
    [
        (["-survey"], "-survey", 25),
        (["learn", "--limit", "1", "-topic3x", "-topic4x"], "learn -topic3x -topic4x", 23),
        (["-venue:icml"], "-venue:icml", 1),
        (["-hyper", "survey"], "-hyper survey", 1),
    ],
)
def test_a_word_with_a_dash_excludes(cli, id, words, query, total):
    answer = cli.json("search", *words)
    assert (answer["query"], answer["total"]) == (query, total)


def test_after_two_dashes_everything_is_a_word(cli, id):
    cli.ok("note", id, "--", "--json", "-h")
    assert cli.ok("note", id).out == "--json -h\n"


def test_map(cli, id):
    answer = cli.json("map")
    assert list(answer) == ["total", "start_here", "years", "areas", "authors"]
    assert sum(year["papers"] for year in answer["years"]) == answer["total"] == 26
    paper = cli.json("show", id)
    status, out, err = cli("map", "survey", "grphs", "--json")
    assert (status, err.strip()) == (0, cli.json("search", "survey", "grphs")["notes"][0])
    assert json.loads(out)["years"] == [{"year": 2025, "papers": 1, "key_papers": [paper]}]
    assert cli.ok("map", "survey").out == f"1 paper\n\nStart here\n{id}   ICLR 25  Graphs\n"
    status, out, _ = cli("map", "zzzzqq", "--json")
    assert (status, json.loads(out)) == (1, {key: [] for key in answer} | {"total": 0})
    assert cli("map", "zzzzqq") == (1, "", "Nothing found.\n")


def test_a_short_map_names_no_paper_twice(cli, tmp_path):
    papers = [record(number, year=2020 + number % 3) for number in range(12)]
    write_records(tmp_path / "seeds" / "a.jsonl", papers)
    out = cli.ok("map").out
    assert "Year by year" in out
    assert len(re.findall(r"\b[0-9a-f]{12}\b", out)) == 10


def test_nothing_found_is_status_1_and_still_one_line_of_json(cli, id):
    for arguments in (["search", "zzzzqq"], ["suggest", "zzzzqq"], ["similar", "nosuch"]):
        status, out, _ = cli(*arguments, "--json")
        assert (
            status == 1 and json.loads(out).keys() >= ANSWER_KEYS and json.loads(out)["hits"] == []
        )
        assert cli(*arguments)[:2] == (1, "")
    assert cli("show", "nosuch", "--json")[:2] == (1, "null\n")
    for arguments in (
        ["mark", "keep", id, "nosuch"],
        ["note", "nosuch", "x"],
        ["tag", "nosuch"],
        ["export", "is:kept"],
    ):
        assert cli(*arguments)[:2] == (1, "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("serch x", "serch"),
        ("search --limit -1", "'-1'"),
        ("search --limit ten", "'ten'"),
        ("search --jsno", "--jsno"),
        ("search --stdin word", "--stdin"),
        ("search x -o y", "-o is no flag"),
        ("export x -y", "-y is no flag"),
        ("search --fields id,titel", "no key 'titel'"),
        ("export - word", "give no query"),
        ("--from absent search", "absent"),
        ("--from", "--from"),
        ("--from . add .", "--from"),
        ("--query x search", "--query"),
        ("show", "PAPER"),
        ("mark love 1", "love"),
        ("add . --year 26", "'26'"),
        ("remove absent", "not a path that was added"),
        ("export --format pdf", "pdf"),
        ("fetch iclr", "a year"),
        ("", "needs a terminal"),
    ],
)
def test_bad_usage_is_status_2_and_one_line(cli, monkeypatch, tmp_path, line, cause):
    monkeypatch.chdir(tmp_path)
    write_list(tmp_path / "seeds" / "a.txt", [abstract(1)])
    status, out, err = cli(*line.split())
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


def test_an_ambiguous_id_is_status_2(cli, id):
    starts = [hit["id"][0] for hit in cli.hits()]
    status, _, err = cli("show", max(starts, key=starts.count))
    assert status == 2 and "give more" in err


def test_marks_notes_and_tags(cli, id):
    cli.ok("mark", "maybe", id, cli.one("topic1x")["id"])
    cli.ok("note", id, "read", "-twice")
    cli.ok("tag", id, "To Read", "graphs", "old")
    cli.ok("tag", id, "--remove", "old")
    assert (cli.ok("note", id).out, cli.ok("tag", id).out) == ("read -twice\n", "graphs\nto-read\n")
    assert len(cli.hits("is:maybe")) == 2
    cli.ok("mark", "none", id)
    paper = cli.one("tag:graphs")
    assert (paper["mark"], paper["note"], paper["tags"]) == (
        None,
        "read -twice",
        ["graphs", "to-read"],
    )
    cli.ok("tag", id, "ocean", "#", "reef")
    assert cli.one("tag:reef")["tags"] == ["graphs", "ocean", "reef", "to-read"]
    assert cli("tag", id, "--remove").status == cli("tag", id, "#").status == 2


def test_similar_and_suggest(cli, id):
    one, two = cli.one("topic1x")["id"], cli.one("topic2x")["id"]
    hits = cli.json("similar", one, "--limit", 5)["hits"]
    assert len(hits) == 5 and one not in [hit["id"] for hit in hits]
    assert "nothing is kept" in cli.json("suggest")["notes"][0]
    cli.ok("mark", "keep", one)
    cli.ok("mark", "skip", two)
    answer = cli.json("suggest", "venue:icml", "--limit", 0)
    assert answer["total"] == 23 and not {id, one, two} & {hit["id"] for hit in answer["hits"]}
    assert cli.ok("suggest").out


def test_export(cli, id, tmp_path):
    for format in EXPORT_FORMATS:
        assert "Graphs" in cli.ok("export", f"id:{cli.one('survey')['id']}", "--format", format).out
    cli.ok("export", "--output", file := tmp_path / "all.csv")
    assert (
        len(list(csv.DictReader(io.StringIO(whole := file.read_text(encoding="utf-8-sig"))))) == 26
    )
    status, _, err = cli("export", "survey", "--output", file)
    assert status == 2 and "--force" in err and file.read_text(encoding="utf-8-sig") == whole
    cli.ok("export", "survey", "--output", file, "--force")
    assert "topic1x" not in file.read_text(encoding="utf-8").lower()
    assert cli("export", "--output", tmp_path / "absent" / "a.md").status == 2


def test_sources(cli, id, tmp_path):
    assert cli.json("sources") == [
        {
            "path": str(tmp_path / "seeds" / name),
            "format": format,
            "read": read,
            "with_abstract": read,
            "skipped": [],
        }
        for name, format, read in (("a.txt", "venue-list", 25), ("b.jsonl", "jsonl", 1))
    ]


def test_fetch(cli, monkeypatch):
    with WebServer() as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        papers = [record(1, year=2019), record(2, year=2019, status="Reject")]
        server.serve("/papercopilot/iclr/iclr2019.json", papers, papers, Reply(status=404))
        assert "2 papers read, 0 merged, 1 skipped" in cli.ok("fetch", "iclr", 2019).err
        cli.ok("add", "--all", cli.json("sources")[0]["path"])
        assert "0 skipped" in cli.ok("fetch", "iclr", 2019).err
        status, _, err = cli("fetch", "iclr", 2019)
        assert (status, err.count("\n")) == (2, 1)
        cli.ok("fetch", url := server.serve("/mine.json", [record(3)]))
        assert (
            cli("fetch", url, 2019).status
            == cli("fetch", server.serve("/page", b"<html></html>")).status
            == 2
        )
    assert cli.json("venues") == {"ICLR 2019": 2, "ICLR 2025": 1}


def test_doctor_names_what_is_wrong_and_the_cure(cli, tmp_path, home):
    cli.ok("add", gone := write_list(tmp_path / "a.txt", [abstract(1)]))
    gone.unlink()
    (home / "config.toml").write_text("theme = \n")
    out = cli.ok("doctor").out
    assert re.findall(r"^\w+$", out, re.M) == ["Library", "Configuration", "Terminal", "Clipboard"]
    assert "1 paper from 1 file" in out and f"paperpane remove {gone}" in out and "line 1" in out


def test_version_and_help(cli, capsys):
    assert re.fullmatch(r"paperpane \d\S+\n", cli.ok("--version").out)
    for arguments in ([], *([name] for name in COMMANDS)):
        with pytest.raises(SystemExit, match="0"):
            main([*arguments, "--help"])
        assert capsys.readouterr().out.startswith(" ".join(["usage: paperpane", *arguments]))


def test_the_docs_give_every_command_its_flags_and_no_others():
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    usage = {
        name: set(re.findall(r"--[a-z-]+", rest))
        for name, rest in re.findall(r"^paperpane (\w*)(.*)$", page.split("```")[1], re.M)
    }
    declared = {"": GLOBAL_ARGUMENTS} | {
        name: command.arguments for name, command in COMMANDS.items()
    }
    assert usage == {
        name: {a.name for a in own if a.name.startswith("--")} for name, own in declared.items()
    }
    assert all(f"`{key}`" in page for key in PAPER_KEYS)


def test_an_address_or_a_pipe_in_row_of_a_path_says_what_to_do(cli, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for typed, advice in [
        ("http://127.0.0.1/a.bib", "paperpane fetch"),
        (tmp_path / "pipe", "save it to a file"),
    ]:
        status, _, message = cli("add", typed)
        assert status == 2 and advice in message
