"""Runs paperpane and its peers side by side: `python -m tests.bench [PART...]`.

Needs the `bench` extra, Linux, fzf and the git history.
"""

import argparse
import tempfile
from importlib import import_module
from pathlib import Path

from tests.bench.common import CORPUS
from tests.needs import compile_packages

PARTS = {
    "import": "commands:run_import",
    "commands": "commands:run",
    "typing": "typing_replay:run",
    "reader": "reader:run",
    "keys": "keys:run",
    "lookups": "lookups:run",
    "ranking": "ranking:run",
    "joins": "joins:run",
    "check": "checking:run",
    "map": "conference_map:run",
    "relevance": "relevance:run",
    "triage": "triage:run",
    "like": "triage:run_like",
    "digest": "triage:run_digest",
    "marks": "many_marks:run",
    "stopping": "stopping:run",
    "scale": "scale:run",
    "field": "whole_field:run",
}
NEED_THE_CORPUS = {"commands", "typing", "reader", "keys", "lookups", "map", "marks"}
SLOW = ("stopping", "scale", "field")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"of {', '.join(PARTS)}; by default all but the last three",
    )
    parser.add_argument(
        "--work", type=Path, help="keep the libraries and the peers' indexes here between runs"
    )
    arguments = parser.parse_args()
    parts = arguments.parts or [part for part in PARTS if part not in SLOW]
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    compile_packages()
    with tempfile.TemporaryDirectory() as temporary:
        work = (arguments.work or Path(temporary)).resolve()
        work.mkdir(exist_ok=True)
        for part in parts:
            if part in NEED_THE_CORPUS and not (work / "full").exists():
                import_module("tests.bench.commands").import_into(work / "full", CORPUS)
            module, function = PARTS[part].split(":")
            getattr(import_module(f"tests.bench.{module}"), function)(work)


if __name__ == "__main__":
    main()
