"""Runs the guide's `console` blocks in order. In their output, `…` stands for what is left out."""

import io
import os
import re
import shlex
import shutil
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.needs import ROOT
from tui.cli.main import main

GUIDE = (ROOT / "docs" / "guide.md").read_text(encoding="utf-8")


@pytest.fixture
def tour(monkeypatch):
    """What the guide's first block sets up."""
    folder = shutil.copytree(ROOT / "tests" / "guide", Path.home() / "tour")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PAPERPANE_HOME", str(folder / "home"))
    monkeypatch.setenv("PAPERPANE_SEEDS", str(folder / "seeds"))
    monkeypatch.setenv("COLUMNS", "80")
    yield
    time.tzset()


def examples():
    for block in re.findall(r"```console\n(.*?)```", GUIDE, re.DOTALL):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, shown = example.partition("\n")
            yield command, shown


def output_of(command):
    """Both streams, in the order in which a terminal would get them."""
    words, variables = shlex.split(command), {}
    while "=" in words[0]:
        name, _, value = words.pop(0).partition("=")
        variables[name] = str(Path(value).expanduser())
    program, *arguments = words
    if program == "mkdir":
        Path(*arguments).mkdir()
        return ""
    assert program == "paperpane" and not {"fetch", "--fetch"} & set(arguments), command
    output = io.StringIO()
    with patch.dict(os.environ, variables), redirect_stdout(output), redirect_stderr(output):
        time.tzset()
        main(arguments)
    return output.getvalue()


def pattern(shown):
    """Alone on a line, `…` is any number of lines; otherwise it is a part of one."""
    return "".join(
        r"(?:.*\n)*" if line == "…\n" else ".*".join(map(re.escape, line.split("…")))
        for line in shown.splitlines(keepends=True)
    )


@pytest.mark.usefixtures("tour")
def test_the_guide_shows_what_its_commands_print():
    steps = list(examples())
    assert len(steps) == GUIDE.count("\n$ ") > 0
    for command, shown in steps:
        printed = output_of(command)
        assert re.fullmatch(pattern(shown), printed), f"$ {command}\n{printed}"
