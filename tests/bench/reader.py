"""The reader in a real pseudo-terminal of 120x40: start-up, typing, memory and bytes sent."""

import sys
import time
from pathlib import Path
from statistics import median

from tests.bench.commands import resident_megabytes
from tests.bench.common import PAPERPANE, SEEDS, environment, open_library, percentile, report
from tests.bench.painting import SIZE, opened, paint
from tests.bench.typing_replay import sampled_titles
from tests.terminal import Pty

STARTS = 9
KEY_REPEAT_SECONDS = 1 / 30
HELD_KEYS = 90


def seconds_until(terminal, start, wanted):
    while wanted not in terminal.raw:
        assert time.perf_counter() - start < 30, terminal.screen()
        time.sleep(0.001)
    return time.perf_counter() - start


def start_up(argv, env, *milestones):
    start = time.perf_counter()
    with Pty(argv, env, SIZE) as terminal:
        return [seconds_until(terminal, start, wanted) for wanted in milestones]


def run(work):
    env = environment(work / "full")
    open_library(work / "full", SEEDS)
    full, small = [PAPERPANE, "--query", ""], [PAPERPANE, "--from", SEEDS, "--query", ""]
    minimal = [sys.executable, Path(__file__).with_name("minimal_app.py")]
    rows = [
        start_up(minimal, env, b"Abstract") + start_up(full, env, b"Abstract", b" 1/")
        for _ in range(STARTS)
    ]
    peer, frame, filled = map(median, zip(*rows, strict=True))
    report(
        "first frame / minimal Textual app",
        frame / peer,
        1.3,
        f"{frame * 1e3:.0f} ms against {peer * 1e3:.0f}",
    )
    report("filled list / minimal Textual app", filled / peer, 1.6, f"{filled * 1e3:.0f} ms")

    with opened(full, env) as big, opened(small, env) as little:
        time.sleep(3)
        report("bytes when idle, in 3 s", paint(big, "", quiet=3)[1], 0)
        moves = [paint(big, "j", quiet=0.25)[1] for _ in range(80)]
        paint(big, "/language model\r", quiet=1)  # Highlights cost bytes too.
        moves += [paint(big, "j", quiet=0.25)[1] for _ in range(80)]
        paint(big, "\x1b", quiet=1)
        report(
            "kB a cursor move, at most", max(moves) / 1000, 5, f"median {median(moves) / 1000:.1f}"
        )
        before = big.received
        for _ in range(HELD_KEYS):
            big.send("j")
            time.sleep(KEY_REPEAT_SECONDS)
        lag, _ = paint(big, "", quiet=0.5)
        report(
            "held key, seconds of painting after release",
            lag,
            0.2,
            f"{(big.received - before) / HELD_KEYS:.0f} B a key",
        )

        times = [], []
        for title in sampled_titles(6):
            for terminal, own in zip((big, little), times, strict=True):
                paint(terminal, "/")
                own += [paint(terminal, key)[0] * 1000 for key in title[:40]]
                paint(terminal, "\r")
        ours, peer = (percentile(own, 0.95) for own in times)
        report(
            "key to painted results p95, full / 95 papers",
            ours / peer,
            2,
            f"{ours:.0f} ms against {peer:.0f}",
        )
        report("the reader's memory after all that, MB", resident_megabytes(big.pid), 250)
