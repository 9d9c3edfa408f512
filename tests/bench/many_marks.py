"""What ten thousand marks cost, against fifty."""

import random
import shutil
import time
from statistics import median

from tests.bench.commands import timed
from tests.bench.common import PAPERPANE, SEEDS, environment, medians, open_library, report

FEW, MANY = 50, 10_000
KEPT_SHARE = 0.2
DECISIONS = 60


def with_marks(work, count):
    """A home with the corpus, in which random papers are kept or skipped."""
    home = work / f"marks-{count}"
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(work / "full", home)
    library = open_library(home)
    everything = library.search("")
    papers = [everything[row] for row in random.Random(0).sample(range(len(everything)), count)]
    kept = int(count * KEPT_SHARE)
    library.marks.decide(papers[:kept], "keep")
    library.marks.decide(papers[kept:], "skip")
    return library


def seconds_a_decision(libraries):
    """From the key to the next paper, in turns so that both meet the same machine."""
    sessions = [library.triage(library.search("venue:iclr26")) for library in libraries]
    papers = [session.next().paper for session in sessions]
    times = [[] for _ in sessions]
    for number in range(DECISIONS):
        for place, session in enumerate(sessions):
            start = time.perf_counter()
            session.decide(papers[place], "skip" if number % 3 else "keep")
            papers[place] = session.next().paper
            times[place].append(time.perf_counter() - start)
    return map(median, times)


def seconds_from_a_file(library, *command):
    """With no index of that file yet."""
    times = []
    for _ in range(5):
        for folder in library.home.cache.glob("from-*"):
            shutil.rmtree(folder)
        argv = [PAPERPANE, "--from", min(SEEDS.iterdir()), *command]
        times.append(timed(argv, environment(library.home.data.parent)))
    return median(times)


def report_sync(library, work):
    """Each command writes its machine's whole file."""
    env, id = environment(library.home.data.parent), library.search("")[0].id
    folder = work / "sync"
    shutil.rmtree(folder, ignore_errors=True)
    times = []
    for _ in range(5):
        timed([PAPERPANE, "sync", folder], env)
        synced = timed([PAPERPANE, "mark", "keep", id], env)
        timed([PAPERPANE, "sync", "--off"], env)
        times.append((synced, timed([PAPERPANE, "mark", "skip", id], env)))
    megabytes = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
    synced, alone = medians(times)
    print(f"mark with sync: {synced:.2f} s against {alone:.2f}; the file has {megabytes:.2f} MB")


def run(work):
    libraries = [with_marks(work, count) for count in (FEW, MANY)]
    few, many = seconds_a_decision(libraries)
    detail = f"{many * 1000:.0f} ms against {few * 1000:.0f}"
    report("a decision, 10,000 / 50 marks", many / few, 1.5, detail)
    for command in (["search", "model"], ["suggest"]):
        few, many = (seconds_from_a_file(library, *command) for library in libraries)
        report(f"--from FILE {command[0]}, 10,000 marks, s", many, 1, f"{few:.2f} with 50")
    for library in libraries:
        report_sync(library, work)
