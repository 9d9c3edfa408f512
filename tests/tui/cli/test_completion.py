"""The completion scripts, in real shells."""

import os
from pathlib import Path

import pytest

from tests.needs import need_program
from tests.terminal import Pty
from tests.tui.shelf import stock

SHELL_OPTIONS = {"bash": ["--norc", "-i"], "zsh": ["-f", "-i"], "fish": ["--no-config", "-i"]}
DOCUMENTED_LINES = {
    "bash": 'eval "$(paperpane completion bash)"',
    "zsh": 'eval "$(paperpane completion zsh)"',
    "fish": "paperpane completion fish | source",
}
COMPLETIONS = {
    "sugg": "suggest",
    "--from pap": "--from papers.txt",
    "--from x export --form": "--from x export --format",
    "export --format bi": "export --format bibtex",
    "export --output pap": "export --output papers.txt",
    "search two words --so": "search two words --sort",
    "mark ke": "mark keep",
    "add pap": "add papers.txt",
    "add first second pap": "add first second papers.txt",
    r"add my\ l": r"add my\ list.txt",
    "add ~/at": "add ~/at-home.txt",
    "--project the": "--project thesis",
    "search x --project th": "search x --project thesis",
    "fetch neu": "fetch neurips",
    "search lora venue:icl": "search lora venue:iclr",
    "search pap\tX": "search papX",
    "search 'two venue:icl\tX": "search 'two venue:icl",
}


@pytest.fixture(autouse=True)
def library(cli):
    stock()
    cli.ok("projects", "start", "thesis")


def check_completions(shell, loading_line, folder, completions):
    for path in (folder / "papers.txt", folder / "my list.txt", Path.home() / "at-home.txt"):
        path.touch()
    completions = dict(completions)
    if shell != "zsh":
        completions["--from=pap"] = "--from=papers.txt"
    commands = Path(need_program("paperpane")).parent
    env = {"PATH": f"{commands}{os.pathsep}{os.environ['PATH']}"}
    argv = [need_program(shell), *SHELL_OPTIONS[shell]]
    with Pty(argv, env, cwd=folder, size=(100, 60)) as terminal:
        terminal.send(f"{loading_line}; echo load''ed\r")
        terminal.wait_for("loaded")
        for typed, completed in completions.items():
            terminal.send(f"paperpane {typed}\t")
            terminal.wait_for(f"paperpane {completed}")
            terminal.send("\x15")


@pytest.mark.parametrize("shell", SHELL_OPTIONS)
def test_the_documented_line(tmp_path, shell):
    check_completions(shell, DOCUMENTED_LINES[shell], tmp_path, COMPLETIONS)


@pytest.mark.parametrize("shell", SHELL_OPTIONS)
def test_a_saved_script(cli, tmp_path, shell):
    script = tmp_path / "completion"
    script.write_text(cli.ok("completion", shell).out)
    some = {typed: COMPLETIONS[typed] for typed in ("sugg", "add pap", "--project the")}
    check_completions(shell, f"source {script}", tmp_path, some)
