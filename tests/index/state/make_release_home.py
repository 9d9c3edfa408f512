"""Has a release write a home and a backup, and notes what it showed.

`python -m tests.index.state.make_release_home NAME COMMAND` adds `releases/NAME`.
"""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.lists import abstract, record, write_list, write_records

RELEASES = Path(__file__).with_name("releases")
HOME = "{home}"  # stands for the folder in the stored files

BIB = """
@article{ames2015, title={Deep Learning}, author={Ames, Ada}, journal={Tidal Letters}, year=2015}
@book{chu2016, title={Deep Learning}, author={Chu, Cy}, publisher={Harbour}, year=2016}
@inproceedings{dow, title={On topic5x}, author={Dow, Di}, booktitle={ICLR}, year=2025}
"""


def shown(run, has_projects):
    """What a later release must show too. `run` gives a command's output."""
    projects = json.loads(run("projects", "--json")) if has_projects else {"default": {}}
    marks = {}
    for project in projects:
        flags = ["--project", project] * has_projects
        hits = json.loads(run(*flags, "search", "is:marked", "--json"))["hits"]
        marks[project] = {
            " ".join([hit["title"] or hit["raw"][:8], *hit["authors"]]): [
                hit["mark"],
                hit["note"],
                hit["tags"],
            ]
            for hit in hits
        }
    keys = {
        format: sorted(
            re.findall(r"^@\w+{(.*),$", run("export", "is:marked", "--format", format), re.M)
        )
        for format in ["bibtex", *["cite"] * has_projects]
    }
    return {"marks": marks, "keys": keys}


def use(run, home, has_projects):
    """Returns ids and keys that are to go on working, each with the title that it names."""
    records = [record(number, authors=["Di Dow"]) for number in range(8)]
    listed = [abstract(10), abstract(11)]

    def hold():
        write_records(home / "seeds" / "papers.jsonl", records)
        write_list(home / "seeds" / "list.txt", listed)

    def id(query):
        return json.loads(run("search", query, "--json"))["hits"][0]["id"]

    hold()
    if has_projects:  # The first release took the two `Deep Learning` for one paper.
        (home / "seeds" / "refs.bib").write_text(BIB)
    ids = [id(f"topic{number}x") for number in range(8)]
    run("mark", "keep", *ids[:3], ids[5], id("topic10x"))
    run("mark", "skip", ids[3])
    run("mark", "none", ids[3])
    run("note", ids[0], "First.")
    run("note", ids[0], "Compare with β = 2.\n\nAsk for the code.")
    run("tag", ids[1], "to-read", "old")
    run("tag", ids[1], "--remove", "old")
    if has_projects:
        run("note", id("author:chu"), "The book.")
        run("projects", "start", "sand", "sifting", "sand")
        run("--project", "sand", "mark", "maybe", ids[0], ids[4])
        run("projects", "rename", "sand", "sieves")
        run("--project", "pebbles", "mark", "keep", ids[1])
        run("projects", "remove", "pebbles")
        run("export", "--format", "cite")
        keys = json.loads((path := home / "data" / "citation-keys.json").read_text())
        keys["keys"] |= {ids[1]: "my-own-key", ids[6]: "only-cited"}
        path.write_text(json.dumps(keys))
    for number in (1, 6):
        records[number]["abstract"] += " The code is public."
    del records[2]
    hold()
    run("venues")
    return {ids[number]: f"On topic{number}x" for number in ((1, 2, 6) if has_projects else (1, 2))}


def make(name, command):
    target = RELEASES / name
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        own = {"PAPERPANE_HOME": folder, "PAPERPANE_SEEDS": f"{folder}/seeds"}

        def run(*words):
            return subprocess.check_output([command, *words], env=os.environ | own, text=True)

        def keep(name, text):
            (target / name).write_text(text.replace(folder, HOME), encoding="utf-8")

        has_projects = "projects" in run("--help")
        ids = use(run, home, has_projects)
        shutil.copytree(home / "seeds", target / "seeds")
        keep("shown.json", json.dumps(shown(run, has_projects) | {"ids": ids}, indent=1) + "\n")
        keep("backup.jsonl", run("export", "is:marked", "--format", "jsonl"))
        for path in (home / "data").glob("*.json"):
            keep(path.name, path.read_text())
        connection = sqlite3.connect(home / "data" / "marks.db")
        [(version,)] = connection.execute("PRAGMA user_version")
        keep(
            "marks.sql",
            "\n".join([f"PRAGMA user_version = {version};", *connection.iterdump(), ""]),
        )


if __name__ == "__main__":
    make(*sys.argv[1:])
