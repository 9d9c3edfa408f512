"""What the benchmarks share: the data, libraries to measure, and the report's lines."""

import gzip
import json
import os
import sys
from pathlib import Path
from statistics import median

from index.home import Home
from index.library import Library
from tests.needs import SHARED_DATA

CORPUS = SHARED_DATA / "corpus.jsonl.gz"
SEEDS = SHARED_DATA / "seeds"
PAPERPANE = str(Path(sys.executable).with_name("paperpane"))


def read_lines(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def write_lines(path, records):
    with path.open("w", encoding="utf-8") as out:
        out.writelines(json.dumps(record) + "\n" for record in records)
    return path


def environment(home):
    return {**os.environ, "PAPERPANE_HOME": str(home), "PAPERPANE_SEEDS": str(home / "no-seeds")}


def open_library(home, *only):
    library = Library(Home(home / "data", home / "cache", home / "config.toml", None), only)
    library.bring_up_to_date()
    return library


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def report(work, value, target, detail="", *, at_least=False):
    verdict = (
        ""
        if target is None
        else "met"
        if (value >= target if at_least else value <= target)
        else "MISSED"
    )
    goal = "" if target is None else f"{'>=' if at_least else '<='} {target:g}"
    print(f"{work:<46}{value:>9.3f}  {goal:<9}{verdict:<7}{detail}", flush=True)


def report_ratio(work, ours, theirs, target):
    """Of two times in seconds."""
    report(work, ours / theirs, target, f"{ours * 1e3:,.1f} ms against {theirs * 1e3:,.1f}")


def medians(pairs):
    """Of ours and of the peer's, which were measured in turns."""
    return map(median, zip(*pairs, strict=True))
