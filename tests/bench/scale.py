"""Ten times the corpus, against the corpus. It needs about 8 GB of disk."""

import re

from tests.bench.commands import import_into, resident_megabytes
from tests.bench.common import (
    CORPUS,
    PAPERPANE,
    environment,
    percentile,
    read_lines,
    report,
    write_lines,
)
from tests.bench.reader import opened, paint
from tests.bench.typing_replay import keystrokes, paperpane_engine, sampled_titles, timed

TIMES = 10
ACRONYM = re.compile(r"\b[A-Z][a-z]*[A-Z][A-Za-z]{2,}\b")


def as_another_work(paper, copy):
    """The copy marks its title and sentences and renames its methods."""
    abstract = ACRONYM.sub(rf"\g<0>{copy}", paper["abstract"]).replace(". ", f" v{copy}. ")
    title = f"{paper['title']} v{copy}"
    return paper | {"title": title, "abstract": f"V{copy}: {abstract} V{copy}.", "url": None}


def copies():
    yield from read_lines(CORPUS)
    for copy in range(1, TIMES):
        yield from (as_another_work(paper, copy) for paper in read_lines(CORPUS))


def reader_megabytes(home):
    with opened([PAPERPANE, "--query", ""], environment(home)) as terminal:
        for key in "/" + sampled_titles(1)[0]:
            paint(terminal, key)
        return resident_megabytes(terminal.pid)


def run(work):
    sources = {"full": CORPUS, "tenfold": write_lines(work / "tenfold.jsonl", copies())}
    imports = [import_into(work / name, source) for name, source in sources.items()]
    times = timed([paperpane_engine(work / name) for name in sources], keystrokes(sampled_titles()))
    figures = {
        "import time, s": [seconds for seconds, _ in imports],
        "import peak memory, MB": [peak for _, peak in imports],
        "typing p95, ms": [percentile(own, 0.95) for own in times],
        "reader's memory, MB": [reader_megabytes(work / name) for name in sources],
    }
    for name, (once, tenfold) in figures.items():
        report(f"10x / 1x {name}", tenfold / once, TIMES, f"{tenfold:.1f} against {once:.1f}")
