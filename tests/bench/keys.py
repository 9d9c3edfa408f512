"""From a key to the screen, beside fzf and the first release. They take the keys in turns."""

from statistics import median

from tests.bench.common import PAPERPANE, environment, medians, percentile, report_ratio
from tests.bench.painting import SIZE, opened, paint
from tests.bench.peers import first_release, fzf
from tests.bench.typing_replay import sampled_titles

WIDE_SIZE = (160, 45)  # The panes stand side by side, and every row of the screen changes.
TITLES = 6
KEYS_A_TITLE = 40
MOVES = 60
DOWN = "\x1b[B"
UP = "\x1b[A"  # fzf's list grows upwards.
CLEAR_LINE = "\x15"
FZF_QUIET_SECONDS = 0.35  # It may say nothing while it searches.


def typed(terminal, text, **patience):
    return [paint(terminal, key, **patience)[0] for key in text]


def typed_in_reader(terminal, text):
    paint(terminal, "/")
    times = typed(terminal, text)
    paint(terminal, "\r")
    return times


def run(work):
    for size in (SIZE, WIDE_SIZE):
        print("At {}x{}:".format(*size))
        run_at(work, size)


def run_at(work, size):
    first = first_release(work)
    with (
        opened([PAPERPANE, "--query", ""], environment(work / "full"), size=size) as reader,
        opened([*first.argv, "--query", ""], first.env, size=size) as old_reader,
        opened(*fzf(work), ready="106577/106577", size=size) as finder,
    ):
        moves = [(*typed(reader, [DOWN]), *typed(finder, [UP])) for _ in range(MOVES)]
        report_ratio("a cursor move, median / fzf", *medians(moves), 2)

        ours, old, theirs = [], [], []
        for title in sampled_titles(TITLES):
            text = title[:KEYS_A_TITLE]
            ours += typed_in_reader(reader, text)
            old += typed_in_reader(old_reader, text)
            theirs += typed(finder, text, quiet=FZF_QUIET_SECONDS)
            paint(finder, CLEAR_LINE, quiet=FZF_QUIET_SECONDS)
    report_ratio(
        "key to painted results, p95 / fzf", percentile(ours, 0.95), percentile(theirs, 0.95), 0.2
    )
    report_ratio("the same, median / the first release", median(ours), median(old), 0.5)
