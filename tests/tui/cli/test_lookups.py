"""A paper is found by one command, with no id, and commands pass papers on through pipes."""

import io
import json
import re
import shlex

import pytest

from tests.needs import ROOT
from tests.tui.shelf import LONG, RECORDS, record, write_list
from tui.cli.commands import COMMANDS
from tui.cli.main import main
from tui.cli.parser import GENERAL_EXAMPLES, parse_arguments
from tui.reader.wording import SAMPLE_SEARCHES


@pytest.fixture
def ids(cli):
    write_list([*RECORDS, record("Marl", "ICML", 2026, "We train MARL agents to face a bad bee.")])
    return {hit["title"].partition(":")[0]: hit["id"] for hit in cli.hits()}


@pytest.fixture
def pipe(monkeypatch):
    return lambda text: monkeypatch.setattr("sys.stdin", io.StringIO(text))


def test_words_with_no_command_are_a_search(cli, ids):
    assert cli("protein", "-torsion", "-n", 1) == cli.ok("search", "protein", "-torsion", "-n", 1)
    assert cli("nothinglikeit").status == 1


@pytest.mark.parametrize(("slip", "meant"), [("serach", "search"), ("exprt", "export")])
def test_a_slip_gets_a_suggestion(cli, ids, slip, meant):
    status, out, err = cli(slip, "ocean")
    assert (status, out) == (2, "") and f"did you mean {meant}?" in err


def test_a_word_of_the_papers_is_no_slip(cli, ids):
    assert ids["Marl"] in cli.ok("marl").out


@pytest.mark.parametrize("words", ["banditry", "Banditry: a study", "regret venue:iclr"])
def test_show_and_similar_take_any_query(cli, ids, words):
    assert cli.json("show", *words.split())["id"] == ids["Banditry"]
    by_id = cli.json("similar", ids["Banditry"])
    assert cli.json("similar", words)["hits"] == by_id["hits"]


def test_show_says_when_others_were_as_likely(cli, ids):
    assert "The first hit of 3" in cli.ok("show", "ocean").err
    assert cli.ok("show", "Reefnet: a study").err == ""


def test_a_word_that_could_start_an_id_is_the_word(cli, ids):
    assert {cli.json("show", word)["id"] for word in ("face", "bad", "bee")} == {ids["Marl"]}


def test_show_takes_several_ids_and_a_pipe(cli, ids, pipe):
    pipe(cli.ok("search", "protein").out)
    lines = cli.ok("show", ids["Wavelet"], "-", "--fields", "id").out.splitlines()
    shown = [json.loads(line)["id"] for line in lines]
    assert shown == [ids["Wavelet"], *(hit["id"] for hit in cli.hits("protein"))]


@pytest.mark.parametrize(
    ("variable", "width"), [(None, 80), ("COLUMNS", 50), ("FZF_PREVIEW_COLUMNS", 40)]
)
def test_show_wraps_at_words_in_a_pipe(cli, ids, monkeypatch, variable, width):
    monkeypatch.delenv("COLUMNS", raising=False)
    if variable:
        monkeypatch.setenv(variable, str(width))
    shown = cli.ok("show", "tidenet").out
    assert width - 10 < max(map(len, shown.splitlines())) <= width
    assert LONG in " ".join(shown.split())


def test_short_flags(cli, ids, tmp_path):
    assert cli("search", "ocean", "-n", 2) == cli("search", "ocean", "--limit", 2)
    for line in ["search ocean -n2", "search ocean -n=2", "-n 2 ocean"]:
        assert cli(*line.split()) == cli("search", "ocean", "--limit", 2)
    assert "goes after the command" in cli("-n", 2, "search", "ocean").err
    assert cli.ok("export", "ocean", "-f", "ris", "-o", tmp_path / "out", "-n", 1).out == ""
    assert (tmp_path / "out").read_text().count("TY  - ") == 1


@pytest.mark.parametrize("line", ["search ocean -x", "search ocean -o out", "ocean -l 3"])
def test_another_letter_is_refused(cli, ids, line):
    status, out, err = cli(*line.split())
    assert (status, out) == (2, "") and "is no flag" in err


def test_export_reads_ids_in_their_order(cli, ids, pipe):
    pipe(f"{ids['Zebrafy']} and more\n{ids['Tidenet']}\n")
    exported = cli.ok("export", "-", "-f", "ris").out
    assert re.findall(r"TI  - (\w+)", exported) == ["Zebrafy", "Tidenet"]


def test_cite_reads_one_id(cli, ids, pipe):
    pipe(cli.ok("search", "regret").out)
    assert "Banditry" in cli.ok("cite", "-").out
    assert cli("cite", ids["Tidenet"], ids["Reefnet"]).status == 2


def test_an_empty_pipe_exports_nothing(cli, ids, pipe):
    pipe("")
    assert cli("export", "-")[:2] == (1, "")


def test_suggest_reads_a_text(cli, ids, pipe):
    pipe("Our draft bounds the regret of contextual bandits when feedback is delayed or missing.")
    assert cli.json("suggest", "--like", "-")["hits"][0]["id"] == ids["Banditry"]


def test_a_project_may_be_named_after_the_command(cli, ids):
    cli.ok("mark", "keep", ids["Helixer"], "--project", "folding")
    assert cli.json("search", "--project=folding", "is:kept")["total"] == 1
    assert cli.json("search", "is:kept")["total"] == 0


def test_fields_choose_the_keys(cli, ids):
    hits = json.loads(cli.ok("search", "regret", "--fields", "id,year").out)["hits"]
    assert hits == [{"id": ids["Banditry"], "year": 2026}]
    status, out, err = cli("search", "regret", "--fields", "id,yaer")
    assert (status, out) == (2, "") and "'yaer'" in err


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_has_examples_that_parse(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["help", name])
    assert f"examples:\n  paperpane {name}" in capsys.readouterr().out
    assert {parse_arguments(shlex.split(line)).command for line in COMMANDS[name].examples} == {
        name
    }


@pytest.mark.parametrize("flags", [["-n", 20], ["-n20"], ["--limit=20"], ["--sort", "year"]])
def test_on_a_terminal_any_flag_of_search_prints_the_results(cli, ids, monkeypatch, flags):
    monkeypatch.setattr("tui.cli.main.has_terminal", lambda: True)
    assert cli.ok("protein", *flags).out == cli.ok("search", "protein", *flags).out != ""


def test_on_a_terminal_words_alone_open_the_reader(cli, ids, monkeypatch):
    monkeypatch.setattr("tui.cli.main.has_terminal", lambda: True)
    monkeypatch.setattr("tui.cli.reader.reader", lambda given: print(given.first_query) or 0)
    assert cli.ok("protein", "-torsion", "--", "-n").out == "protein -torsion -n\n"


def test_the_general_examples_parse():
    lines = [shlex.split(line, comments=True) for line in GENERAL_EXAMPLES if "--help" not in line]
    assert [parse_arguments(line).command for line in lines] == [None, "search", "show", "fetch"]


def test_what_a_newcomer_is_told_to_try_finds_papers_in_the_sample(cli):
    first_steps = (ROOT / "README.md").read_text().partition("## First steps")[2].split("```")[1]
    lines = re.findall(r"^paperpane (.*)", first_steps, re.MULTILINE)
    assert len(lines) == 3
    for line in [*lines, *SAMPLE_SEARCHES]:
        assert cli.ok(*shlex.split(line, comments=True)).out
