"""Whole commands as real processes: importing, adding to a full library, and one-shot lookups."""

import shutil
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

from whoosh import fields, index
from whoosh.analysis import StemmingAnalyzer

from tests.bench.common import (
    CORPUS,
    PAPERPANE,
    SEEDS,
    environment,
    medians,
    read_lines,
    report,
    report_ratio,
)

STOCK_PAPERS = 10_000  # Stock Whoosh slows as it grows, so a sample flatters it.
SAMPLING_SECONDS = 0.05


def resident_megabytes(pid):
    """Of a process and everything below it."""
    try:
        status = Path(f"/proc/{pid}/status").read_text()
        children = [
            int(c)
            for f in Path(f"/proc/{pid}/task").glob("*/children")
            for c in f.read_text().split()
        ]
        own = int(status.partition("VmRSS:")[2].split()[0]) / 1024
    except (OSError, IndexError):
        return 0
    return own + sum(map(resident_megabytes, children))


def timed(argv, env=None):
    start = time.perf_counter()
    subprocess.run(argv, env=env, check=True, capture_output=True)
    return time.perf_counter() - start


def timed_with_peak(argv, env):
    """Seconds, and the peak memory of all its processes together."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(argv, env=env, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_megabytes(process.pid))
            time.sleep(SAMPLING_SECONDS)
    assert process.returncode == 0
    return time.perf_counter() - start, peak


def import_into(home, source):
    shutil.rmtree(home, ignore_errors=True)
    return timed_with_peak([PAPERPANE, "add", source], environment(home))


def stock_seconds_a_paper(folder):
    """The least that search as you type needs: stems with positions, and the unstemmed words."""
    schema = fields.Schema(
        title=fields.TEXT(StemmingAnalyzer(), stored=True),
        abstract=fields.TEXT(StemmingAnalyzer(), stored=True),
        words=fields.TEXT(phrase=False),
        venue=fields.ID(stored=True),
    )
    papers = list(islice(read_lines(CORPUS), 0, STOCK_PAPERS * 10, 10))
    folder.mkdir(exist_ok=True)
    start = time.perf_counter()
    with index.create_in(folder, schema).writer(limitmb=256) as writer:
        for p in papers:
            words = f"{p['title']} {p['abstract']}"
            writer.add_document(
                title=p["title"], abstract=p["abstract"], words=words, venue=p["venue"]
            )
    return (time.perf_counter() - start) / len(papers)


def run_import(work):
    seconds, peak = import_into(work / "full", CORPUS)
    ours, stock = (
        seconds / sum(1 for _ in read_lines(CORPUS)),
        stock_seconds_a_paper(work / "stock"),
    )
    detail = f"{seconds:.1f} s; {ours * 1000:.2f} ms a paper against {stock * 1000:.2f}"
    report("first import / stock Whoosh", ours / stock, 0.2, detail)
    size = sum(path.stat().st_size for path in (work / "full" / "cache").rglob("*.arr")) / 1e6
    report("first import, peak MB of all processes", peak, 650)
    report("the index on disk, MB", size, 280)


def run(work):
    full, empty, listing = (
        environment(work / "full"),
        environment(work / "empty"),
        min(SEEDS.iterdir()),
    )
    pairs = []
    for _ in range(5):
        shutil.rmtree(work / "empty", ignore_errors=True)
        pairs.append([timed([PAPERPANE, "add", listing], env) for env in (full, empty)])
        timed([PAPERPANE, "remove", listing], full)
    report_ratio("adding 19 abstracts, full / empty library", *medians(pairs), 2)

    id = subprocess.check_output([PAPERPANE, "dpo", "-n", "1"], env=full, text=True).split()[0]
    for words in ["search neural operator", f"show {id}", "show dpo", f"cite {id}", "cite dpo"]:
        pairs = [
            (
                timed([PAPERPANE, *words.split()], full),
                timed([sys.executable, "-c", "import numpy"]),
            )
            for _ in range(21)
        ]
        report_ratio(f"one-shot {words} / importing NumPy", *medians(pairs), 2)
