"""The short forms in which the reader and the commands both show things."""

from pathlib import Path

from index.model import Paper, Progress
from index.text.safe import safe_line

MEASURE = 88  # the longest line that is comfortable to read
LONGEST_VENUE = 8


def counted(count: int, noun: str = "paper") -> str:
    ending = "" if count == 1 else "s"
    return f"{count:,} {noun}{ending}"


def short_edition(paper: Paper) -> str:
    """`ICML 26`."""
    venue = paper.venue
    if len(venue) > LONGEST_VENUE:
        venue = venue[: LONGEST_VENUE - 1].rstrip() + "…"
    return f"{venue} {paper.year % 100:02}" if paper.year else venue


def short_name(paper: Paper) -> str:
    return paper.name or paper.headline


def short_path(path: str | Path) -> str:
    text = str(path)
    home = str(Path("~").expanduser())
    if text.startswith(f"{home}/"):
        text = "~" + text.removeprefix(home)
    return safe_line(text)


def progress_line(progress: Progress, bar_width: int) -> str:
    filled = round(bar_width * min(progress.fraction, 1))
    bar = ("█" * filled).ljust(bar_width, "░")
    line = f"{bar} {progress.fraction:4.0%} {progress.label}"
    if progress.papers:
        line += f" · {progress.papers:,} papers"
    return line
