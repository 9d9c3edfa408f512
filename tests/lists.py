"""Invented papers, files of them, and the command run on them in this process or in a real one."""

import json
import random
import subprocess
import sys
from typing import NamedTuple

from tests.needs import ROOT
from tui.cli.main import main

PAPERPANE = [
    sys.executable,
    "-c",
    f"import sys; sys.path.insert(0, {str(ROOT)!r}); import tui.cli.main as m; m.run()",
]

_WORDS = [
    a + b + c
    for a in "bdfgklmnprt"
    for b in ("a", "o", "u", "ar", "ol")
    for c in ("bik", "dor", "mun", "vak")
]


def abstract(number, length=60):
    """Its first word, such as `topic7x`, is in no other."""
    words = random.Random(number).sample(_WORDS, length)
    return f"Topic{number}x shows that we can learn the {' '.join(words)} in this way."


def record(number, **fields):
    return {
        "title": f"On topic{number}x",
        "abstract": abstract(number),
        "venue": "ICLR",
        "year": 2025,
    } | fields


def write_list(path, abstracts, heading="ICML 2026 Papers"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n\n".join([heading, *abstracts]), encoding="utf-8")
    return path


def write_records(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(each) + "\n" for each in records), encoding="utf-8")
    return path


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


class Cli:
    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *arguments):
        return Outcome(main(list(map(str, arguments))), *self._capsys.readouterr())

    def ok(self, *arguments):
        outcome = self(*arguments)
        assert outcome.status == 0, outcome.err
        return outcome

    def json(self, *arguments):
        (line,) = self(*arguments, "--json").out.splitlines()
        return json.loads(line)

    def hits(self, query=""):
        return self.json("search", query, "--limit", 0)["hits"]

    def one(self, query):
        (hit,) = self.hits(query)
        return hit


def run(*arguments, through=(), **options):
    """The command in a real process, which must never show a traceback."""
    options = {"capture_output": True, "timeout": 60} | options
    done = subprocess.run([*through, *PAPERPANE, *arguments], check=False, **options)
    assert b"Traceback" not in done.stderr and b"Exception ignored" not in done.stderr, done.stderr
    return done
