"""A new field of a paper is one row of one table."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys

from tests.lists import abstract, record, write_list, write_records
from tests.needs import ROOT

ROW = """\
    theme: Annotated[
        str | None,
        Field(Kind.TEXT, "theme maintheme", bibtex="theme", ris="C1", in_byline=True),
    ] = None
"""
END_OF_TABLE = "\n\nFIELDS"


def command_with_the_row(folder):
    for package in ("index", "tui"):
        shutil.copytree(ROOT / package, folder / package)
    table = folder / "index" / "model" / "fields.py"
    table.write_text(table.read_text().replace(END_OF_TABLE, ROW + END_OF_TABLE, 1))

    def run(*arguments):
        argv = [sys.executable, "-c", "from tui.cli.main import run; run()", *arguments]
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
        return subprocess.check_output(argv, cwd=folder, env=env, text=True)

    return run


def test_one_row_is_read_stored_merged_and_exported(cli, tmp_path):
    cli.ok("add", write_list(tmp_path / "plain.txt", [abstract(1)]))
    cli.ok("add", write_records(tmp_path / "full.jsonl", [record(1, main_theme="Tides")]))
    cli.ok("mark", "keep", id := cli.one("")["id"])

    run = command_with_the_row(tmp_path / "changed")
    assert json.loads(run("show", id, "--json"))["theme"] == "Tides"
    (row,) = csv.DictReader(io.StringIO(run("export", "--format", "csv")))
    assert (row["theme"], row["mark"]) == ("Tides", "keep")
    written = {"bibtex": "theme = {Tides}", "ris": "C1  - Tides", "markdown": "2026 · Tides"}
    for format, text in written.items():
        assert text in run("export", "--format", format)

    for name in ("backup.jsonl", "refs.ris"):
        run("export", "--output", file := tmp_path / name)
        assert json.loads(run("--from", file, "show", id, "--json"))["theme"] == "Tides"
