"""From a key to the screen, beside fzf. They take the keys in turns."""

from statistics import median

from tests.bench.common import (
    CORPUS,
    PAPERPANE,
    environment,
    medians,
    percentile,
    read_lines,
    report_ratio,
)
from tests.bench.painting import SIZE, opened, paint
from tests.bench.typing_replay import sampled_titles

WIDE_SIZE = (160, 45)  # The panes stand side by side, and every row of the screen changes.
TITLES = 6
KEYS_A_TITLE = 40
MOVES = 60
DOWN = "\x1b[B"
UP = "\x1b[A"  # fzf's list grows upwards.
CLEAR_LINE = "\x15"
FZF_QUIET_SECONDS = 0.35  # It may say nothing while it searches.


def fzf(work):
    """Exact matches in the titles and abstracts, with the abstract as a preview."""
    lines = work / "fzf.tsv"
    with lines.open("w", encoding="utf-8") as out:
        for paper in read_lines(CORPUS):
            fields = (" ".join(paper[name].split()) for name in ("title", "abstract"))
            print(*fields, sep="\t", file=out)
    options = ["--exact", "--delimiter=\t", "--preview=echo {2}", "--preview-window=wrap"]
    return ["sh", "-c", 'exec fzf "$@" < "$0"', lines, *options]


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
    with (
        opened([PAPERPANE, "--query", ""], environment(work / "full"), size=size) as reader,
        opened(fzf(work), {}, ready="106577/106577", size=size) as finder,
    ):
        moves = [(*typed(reader, [DOWN]), *typed(finder, [UP])) for _ in range(MOVES)]
        report_ratio("a cursor move, median / fzf", *medians(moves), 2)

        ours, theirs = [], []
        for title in sampled_titles(TITLES):
            text = title[:KEYS_A_TITLE]
            ours += typed_in_reader(reader, text)
            theirs += typed(finder, text, quiet=FZF_QUIET_SECONDS)
            paint(finder, CLEAR_LINE, quiet=FZF_QUIET_SECONDS)
    report_ratio(
        "key to painted results, p95 / fzf", percentile(ours, 0.95), percentile(theirs, 0.95), 0.2
    )
    report_ratio("the same, median / fzf", median(ours), median(theirs), None)
