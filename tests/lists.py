"""Invented papers, files of them, and the command run on them in this process or in a real one."""

import io
import json
import os
import random
import re
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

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


class Machine(Cli):
    """A home of its own, whose one source is the file that `hold` writes."""

    def __init__(self, home):
        self.home = home
        self.folder = home / "Sync"
        home.mkdir(parents=True, exist_ok=True)

    def __call__(self, *arguments):
        out, err = io.StringIO(), io.StringIO()
        own = {"PAPERPANE_HOME": str(self.home), "PAPERPANE_SEEDS": str(self.home / "seeds")}
        with patch.dict(os.environ, own), redirect_stdout(out), redirect_stderr(err):
            return Outcome(main(list(map(str, arguments))), out.getvalue(), err.getvalue())

    def hold(self, *records):
        write_records(self.home / "seeds" / "papers.jsonl", records)

    def id(self, query):
        return self.one(query)["id"]

    def lose_cache(self):
        shutil.rmtree(self.home / "cache", ignore_errors=True)

    def backup(self):
        self.ok("export", "is:marked", "--output", self.home / "backup.jsonl", "--force")
        return self.home / "backup.jsonl"

    def keys(self, query="is:marked", format="cite"):
        """By title and first author."""
        text = self.ok("export", query, "--format", format).out
        entries = re.findall(r"@\w+{(.*),\n  title = {(.*)},\n(?:  author = {(\w+))?", text)
        return {
            re.sub("[{}]", "", f"{title} {author}").strip(): key for key, title, author in entries
        }


def run(*arguments, through=(), **options):
    """The command in a real process, which must never show a traceback."""
    options = {"capture_output": True, "timeout": 60} | options
    done = subprocess.run([*through, *PAPERPANE, *arguments], check=False, **options)
    assert b"Traceback" not in done.stderr and b"Exception ignored" not in done.stderr, done.stderr
    return done
