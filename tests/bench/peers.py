"""Other programs over the same corpus: paperpane's first release, and fzf."""

import compileall
import subprocess
import sys
from typing import NamedTuple

from tests.bench.common import CORPUS, environment, read_lines
from tests.needs import ROOT

FIRST_RELEASE = "d005807"


class Program(NamedTuple):
    argv: list
    env: dict


def first_release(work):
    """Taken from the git history, with a library of its own."""
    code, home = work / "first-code", work / "first-home"
    argv = [sys.executable, "-P", "-c", "from tui.cli.main import run; run()"]
    env = environment(home) | {"PYTHONPATH": str(code)}
    if not home.exists():
        code.mkdir(exist_ok=True)
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=code, check=True)
        compileall.compile_dir(code, quiet=1)
        subprocess.run([*argv, "add", CORPUS], env=env, check=True, capture_output=True)
    return Program(argv, env)


def fzf(work):
    """Exact matches in the titles and abstracts, with the abstract as a preview."""
    lines = work / "fzf.tsv"
    with lines.open("w", encoding="utf-8") as out:
        for paper in read_lines(CORPUS):
            fields = (" ".join(paper[name].split()) for name in ("title", "abstract"))
            print(*fields, sep="\t", file=out)
    options = ["--exact", "--delimiter=\t", "--preview=echo {2}", "--preview-window=wrap"]
    return Program(["sh", "-c", 'exec fzf "$@" < "$0"', lines, *options], {})
