"""`paperpane cite`, and the manual's recipes for editors."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.index.citing.papers import AS_PREPRINT, MOTHS, TITLE, entry
from tests.lists import PAPERPANE, abstract, record, write_list, write_records
from tests.needs import ROOT, need_program
from tests.terminal import Pty, environment

KEY = "marsh2022tidenet"


def recipe(language):
    manual = (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", manual, re.DOTALL)[1]


def test_a_paper_is_found_by_whatever_names_it(cli, library):
    id = cli.one("tidenet")["id"]
    for words in (id, id[:8], "tidenet", TITLE, "marsh 2022", entry(), "harbour"):
        found = cli.json("cite", words)
        assert (found["key"], found["added"], found["paper"]["id"]) == (KEY, False, id), words
    _, out, err = cli.ok("cite", "tidenet")
    assert out == found["entry"] and err.startswith(TITLE) and not list(library.iterdir())


def test_an_entry_is_appended_once_and_the_rest_stays(cli, library):
    before = entry("moths", **MOTHS).replace("\n", "\r\n").rstrip().encode()
    (path := library / "refs.bib").write_bytes(before)
    first = cli.json("cite", "tidenet", "--bib", "refs.bib")
    after = before + ("\n\n" + first["entry"]).replace("\n", "\r\n").encode()
    assert first["added"] and path.read_bytes() == after
    assert cli.ok("cite", "tidenet", "--bib", "refs.bib").out == f"{KEY}\n"
    assert path.read_bytes() == after and "2 confirmed" in cli.ok("check", "refs.bib").out


@pytest.mark.parametrize(
    "changes",
    [
        AS_PREPRINT,
        AS_PREPRINT | {"title": TITLE.replace("Small Models", "Tiny Networks")},
        {"year": "2021", "author": "Marsh, I. et al."},
    ],
)
def test_the_files_own_key_for_that_work_is_printed(cli, library, changes):
    (path := library / "refs.bib").write_text(text := entry("mine", **changes))
    assert cli.ok("cite", "tidenet", "--bib", "refs.bib").out == "mine\n"
    assert path.read_text() == text


def test_a_key_that_the_file_has_for_another_work_is_passed_over(cli, library):
    sibling = entry(KEY, title="TideNet 2: Forecasting Harbour Levels with Small Models")
    (library / "refs.bib").write_text(sibling)
    for _ in range(2):
        assert cli.ok("cite", "tidenet", "--bib", "refs.bib").out == f"{KEY}forecasting\n"


def test_a_paper_without_authors_or_a_title_is_added_once(cli, library):
    cli.ok("add", write_list(library / "list.txt", [abstract(7)]))
    cli.ok("add", write_records(library / "bare.jsonl", [{"title": "Gulls"}]))
    for words in ("topic7x", "gulls"):
        added = [cli.json("cite", words, "--bib", "new.bib")["added"] for _ in range(2)]
        assert added == [True, False]


@pytest.mark.parametrize("words", ["lund", "harbour levels with small models", "zebra", ""])
def test_a_script_is_never_given_a_guess(cli, library, words):
    sibling = record(9, title="On Harbour Levels with Small Models and Tides", authors=["Al Moss"])
    cli.ok("add", write_records(library / "more.jsonl", [sibling]))
    status, out, err = cli("cite", words, "--bib", "refs.bib")
    assert (status, out) == (1, "") and cli.json("cite", words) is None
    assert not (library / "refs.bib").exists()
    assert (cli.one("tidenet")["id"] in err) == (words != "zebra")


def test_a_terminal_is_given_a_choice(library):
    with Pty([*PAPERPANE, "cite", "lund", "--bib", "refs.bib"], cwd=library) as terminal:
        terminal.wait_for("Which one? 1-2")
        number = re.search(r"(\d)\. Counting Moths", terminal.screen())[1]
        terminal.send(f"{number}\r")
        assert terminal.wait() == 0
    assert "{vela2023counting," in (library / "refs.bib").read_text()


def test_two_at_once_both_land(library):
    commands = [[*PAPERPANE, "cite", words, "--bib", "refs.bib"] for words in ("tidenet", "moths")]
    running = [subprocess.Popen(command, stdin=subprocess.DEVNULL) for command in commands]
    assert [each.wait() for each in running] == [0, 0]
    assert (library / "refs.bib").read_text().count("@inproceedings") == 2


def test_the_recipe_for_vim(library):
    (library / "vimrc").write_text("filetype on\n" + recipe("vim"))
    (library / "main.tex").write_text("~\n\\cite{lost}\\bibliography{refs}\n")
    quickfix = "call writefile([getqflist()[0].lnum . getqflist()[0].text], 'quickfix')"
    steps = ["1", "Cite tidenet", "Cite zebra's $(x)", "write", "silent make!", quickfix, "quit!"]
    vim = [need_program("vim"), "-Nu", "vimrc", "-i", "NONE", "-es", "main.tex"]
    path = f"{Path(need_program('paperpane')).parent}:{environment()['PATH']}"
    typed = "\n".join(steps) + "\n"
    subprocess.run(vim, input=typed, text=True, env=environment({"PATH": path}), timeout=60)
    assert (library / "main.tex").read_text().startswith(f"~\\cite{{{KEY}}}\n")
    assert (library / "quickfix").read_text() == "2lost is undefined\n"


def test_the_recipe_for_vs_code(cli, library):
    cite, check = json.loads(recipe("json"))["tasks"]
    (library / "main.tex").write_text(f"\\cite{{{KEY},lost}}\\bibliography{{refs}}")
    cli.ok(*(word.replace("${input:paper}", "harbour -survey") for word in cite["args"]))
    pattern = check["problemMatcher"]["pattern"]["regexp"]
    problems = re.findall(pattern, cli(*check["args"]).out, re.MULTILINE)
    assert problems == [("main.tex", "1", "lost is undefined")]
