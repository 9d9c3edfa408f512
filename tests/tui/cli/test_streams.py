"""What reaches a pipe or a terminal, in any locale and from any text."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from index.model import EXPORT_FORMATS
from tests.lists import PAPERPANE, abstract, record, run, write_list, write_records
from tests.needs import ROOT, need
from tests.terminal import Pty, environment

ESCAPES = "\x1b[31m\x1b]0;title\x07\x9b2J\x7f\u202e"
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202e\ud800-\udfff]")


@pytest.fixture
def id(cli, tmp_path):
    write_list(
        tmp_path / "seeds" / "a.txt",
        ["Schrödinger bridges bound the $\\ell_2$ error. " + abstract(1)],
    )
    return cli.one("")["id"]


def test_stdin_answers_each_line_as_it_arrives_even_once_the_cache_is_deleted(id, home):
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*PAPERPANE, "search", "--stdin", "--json"], stdin=pipe, stdout=pipe
    ) as process:

        def total(line):
            process.stdin.write(line)
            process.stdin.flush()
            return json.loads(process.stdout.readline())["total"]

        assert list(map(total, [b"bridges\r\n", b"zzzzqq\n", b"\n", b'"(\xff\x00 bridges\n'])) == [
            1,
            0,
            1,
            1,
        ]
        shutil.rmtree(home / "cache")
        assert total(b"bridges\n") == 1
    assert process.returncode == 0


@pytest.mark.parametrize("line", ["search", "export", "--help", "--version"])
def test_a_closed_pipe_ends_quietly(id, line):
    reading, writing = os.pipe()
    os.close(reading)
    done = run(line, capture_output=False, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("redirection", "status"), [(">&-", 1), ("2>&- <&-", 1), ("--json >/dev/full", 2)]
)
def test_closed_and_full_streams(id, redirection, status):
    need("/dev/full" not in redirection or sys.platform == "linux", "/dev/full")
    done = run("search", "zzzzqq", through=["sh", "-c", f'"$@" {redirection}', "sh"])
    assert (done.returncode, done.stdout) == (status, b"")


def test_neither_the_commands_nor_the_core_import_a_user_interface(id, tmp_path):
    script = """
import importlib, pkgutil, sys
import index
for module in pkgutil.walk_packages(index.__path__, "index."):
    importlib.import_module(module.name)
assert not sys.modules.keys() & {"tui", "textual", "rich"}
from tui.cli.main import main
for line in sys.argv[1:]:
    assert main(line.split()) in (0, 1) or line.startswith("fetch") or "--copy" in line, line
assert not sys.modules.keys() & {"textual", "rich"}
"""
    file = write_list(tmp_path / "b.txt", [abstract(2)])
    lines = [
        f"add {file}",
        "sources",
        "venues",
        "search x",
        f"show {id} --copy",
        f"similar {id}",
        f"mark keep {id}",
    ]
    lines += [
        f"note {id} x",
        f"tag {id} x",
        "suggest",
        "map",
        "export",
        "doctor",
        "completion bash",
        "fetch x",
        f"remove {file}",
    ]
    done = subprocess.run(
        [sys.executable, "-c", script, *lines],
        cwd=ROOT,
        capture_output=True,
        check=False,
        start_new_session=True,
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour_on_a_terminal(id, env, coloured):
    with Pty([*PAPERPANE, "search"], env) as terminal:
        terminal.wait_for(id)
        assert terminal.wait() == 0 and (b"\x1b[" in terminal.raw) == coloured


@pytest.mark.parametrize("odd", [ESCAPES, "\udcff\udce9"], ids=["escapes", "undecodable"])
def test_a_strangers_text_stays_text(cli, tmp_path, odd):
    need(sys.platform == "linux" or odd == ESCAPES, "file names that are not UTF-8")
    fields = {
        name: f"a{odd}b {name}" for name in ("title", "venue", "track", "keywords", "authors")
    }
    hostile = record(
        1,
        abstract=f"{abstract(1)} {odd} https://example.org/{odd}",
        url=f"https://a.org/{odd}",
        **fields,
    )
    folder = write_records(
        tmp_path / odd / f"{odd}.jsonl", [hostile, record(2, decision=f"Reject {odd}"), {odd: 1}]
    ).parent
    write_list(folder / f"x{odd}.txt", [abstract(3)], heading=abstract(4))
    (folder / f"empty{odd}").touch()
    outcomes = [
        cli.ok("add", folder),
        cli.ok("add", write_list(tmp_path / "a.txt", [abstract(5)]), "--venue", f"V{odd}"),
    ]
    id = cli.one("topic1x")["id"]
    lines = [
        ["note", id, f"a{odd}b"],
        ["tag", id, f"a{odd}b"],
        ["note", id],
        ["tag", id],
        ["mark", "keep", id],
    ]
    lines += [["show", id, "--raw"], ["doctor"], ["search", "--any", f"topic1x {odd}"]]
    lines += [["export", "--format", format] for format in EXPORT_FORMATS]
    lines += [
        ["export", "--format", format, "--output", tmp_path / f"{format}{odd}"]
        for format in EXPORT_FORMATS
    ]
    answers = [
        ["show", id],
        ["search"],
        ["search", f"topic1x {odd}"],
        ["venues"],
        ["sources"],
        ["similar", id],
        ["suggest"],
        ["map"],
    ]
    outcomes += [
        cli.ok(*line) for line in (*lines, *answers, *([*line, "--json"] for line in answers))
    ]
    refused = [
        [odd],
        ["show", odd],
        ["add", odd + "x"],
        ["remove", odd],
        ["search", f"--{odd}"],
        ["fetch", odd],
    ]
    refused += [
        ["search", f"{field}:x{odd}"]
        for field in ("venue", "tag", "id", "year", "note", "title", "is")
    ]
    outcomes += [cli(*line) for line in refused]
    folder.rename(tmp_path / "away")
    outcomes += [cli.ok("search"), cli.ok("doctor"), cli.ok("remove", folder), cli.ok("show", id)]
    assert [outcome for outcome in outcomes if CONTROL.search(outcome.out + outcome.err)] == []


@pytest.mark.parametrize(
    ("env", "shown"),
    [
        ({"LC_ALL": "C"}, "Schrödinger bridges bound the ℓ₂".encode()),
        (
            {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
            b"Schrodinger bridges bound the l2",
        ),
        ({"PYTHONIOENCODING": "latin-1"}, b"Schr\xf6dinger bridges bound the l2"),
    ],
)
def test_any_locale(id, env, shown):
    assert shown in run("show", id, env=environment(env)).stdout
    assert "Schrödinger bridges bound the ℓ₂".encode() in run("export", env=environment(env)).stdout
