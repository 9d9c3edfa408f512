"""`fetch all` from a loopback copy of the hosts, and the reader on what it brings."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from statistics import median

from index.model import Mirrors
from tests.bench.commands import resident_megabytes, timed, timed_with_peak
from tests.bench.common import CORPUS, PAPERPANE, environment, percentile, report, report_ratio
from tests.bench.hosts import write_hosts
from tests.bench.keys import KEYS_A_TITLE, typed_in_reader
from tests.bench.painting import opened
from tests.bench.typing_replay import sampled_titles


@contextmanager
def served(folder):
    """Yields the variables that point every mirror at it."""
    argv = [sys.executable, "-u", "-m", "http.server", "0", "-b", "127.0.0.1", "-d", folder]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        port = int(server.stdout.readline().split(b" port ")[1].split()[0])
        names = Mirrors._fields
        bases = {f"PAPERPANE_FETCH_{n.upper()}": f"http://127.0.0.1:{port}/{n}" for n in names}
        try:
            yield bases | {"no_proxy": "*"}
        finally:
            server.terminate()


def megabytes_in(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def run(work):
    hosts, home = work / "hosts", work / "field"
    if not hosts.exists():
        write_hosts(hosts)
    shutil.rmtree(home, ignore_errors=True)
    with served(hosts) as mirrors:
        env = environment(home) | mirrors
        seconds, peak = timed_with_peak([PAPERPANE, "fetch", "all"], env)
        report("fetch all a second time, s", timed([PAPERPANE, "fetch", "all"], env), None)
    venues = subprocess.check_output([PAPERPANE, "venues", "--json"], env=env)
    report("papers, in thousands", sum(json.loads(venues).values()) / 1000, 250, at_least=True)
    shutil.rmtree(work / "full", ignore_errors=True)
    import_seconds = timed([PAPERPANE, "add", CORPUS], environment(work / "full"))
    report_ratio("fetch all / importing the corpus", seconds, import_seconds, None)
    report("its peak memory, MB", peak, 700)
    report("its lists on disk, MB", megabytes_in(home / "data"), None)
    report("its index on disk, MB", megabytes_in(home / "cache"), None)
    run_reader(work)


def run_reader(work):
    envs = [environment(work / name) for name in ("field", "full")]
    searches = [[timed([PAPERPANE, "search", "adam"], env) for env in envs] for _ in range(7)]
    report_ratio(
        "a search command / on the corpus", *map(median, zip(*searches, strict=True)), None
    )
    reader = [PAPERPANE, "--query", ""]
    with opened(reader, envs[0]) as field, opened(reader, envs[1]) as corpus:
        times = [], []
        for title in sampled_titles(8):
            for terminal, own in zip((field, corpus), times, strict=True):
                own += typed_in_reader(terminal, title[:KEYS_A_TITLE])
        report_ratio("key to paint, median / on the corpus", *map(median, times), None)
        report_ratio("the same, p95", *(percentile(own, 0.95) for own in times), None)
        report("the reader's memory, MB", resident_megabytes(field.pid), None)
