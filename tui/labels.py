"""The short forms in which the reader and the commands both show things."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from index.model import (
    DECISION_NAMES,
    DECISIONS,
    Decision,
    Edition,
    Paper,
    Progress,
    ScoreRank,
    Tally,
)
from index.text.safe import safe_line, shortened

if TYPE_CHECKING:
    from index.library import SyncOutcome

MEASURE = 88  # the longest line that is comfortable to read
LANDMARK_SIGN = "◆"
LONGEST_VENUE = 8


def counted(count: int, noun: str = "paper") -> str:
    ending = "" if count == 1 else "s"
    return f"{count:,} {noun}{ending}"


def short_edition(edition: Edition) -> str:
    """`ICML 26`."""
    venue, year = edition
    if len(venue) > LONGEST_VENUE:
        venue = venue[: LONGEST_VENUE - 1].rstrip() + "…"
    return f"{venue} {year % 100:02}" if year else venue


def facts(paper: Paper, rank: ScoreRank | None) -> list[str]:
    """What else is known of it, for the line that names its venue."""
    found = []
    if paper.score is not None:
        standing = f" ({_standing(rank)})" if rank else ""
        found.append(f"score {paper.score:g}{standing}")
    if paper.citations is not None:
        found.append(counted(paper.citations, "citation"))
    if paper.is_landmark:
        found.append(f"{LANDMARK_SIGN} likely a landmark")
    return found


def _standing(rank: ScoreRank) -> str:
    end, share = min(("top", rank.as_high), ("bottom", rank.as_low), key=lambda pair: pair[1])
    percent = max(math.ceil(round(100 * share, 6)), 1)
    return f"{end} {percent}%" if percent <= 50 else "median"


def background(paper: Paper, most_affiliations: int | None = None) -> list[str]:
    """Lines for below the abstract. They may be empty."""
    others = ", ".join(edition.label for edition in paper.other_editions)
    area = (paper.area or "").replace("->", " › ")
    places = [area, others and f"also {others}", paper.doi and f"doi:{paper.doi}"]
    return [
        " · ".join(filter(None, places)),
        shortened(paper.affiliations, most_affiliations, separator="; "),
    ]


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


def bar_of(share: float, width: int) -> str:
    """A share that rounds to nothing still leaves a trace."""
    bar = "▇" * round(share * width) or ("▏" if share else "")
    return bar.ljust(width)[:width]


def decision_counts(counts: Mapping[Decision, int]) -> str:
    parts = [f"{counts.get(each, 0):,} {DECISION_NAMES[each].lower()}" for each in DECISIONS]
    return ", ".join(parts)


def hit_rate(tally: Tally) -> str:
    decided = tally.counts.total()
    if not decided:
        return "Decide on a few, and it learns"
    if not tally.hit_rates:
        return f"Hit rate: {decided - tally.counts['skip']} of {decided} so far"
    line = f"Hits in each {tally.window}: " + " → ".join(map(str, tally.hit_rates))
    return " · ".join(filter(None, [line, triage_advice(tally)]))


def triage_advice(tally: Tally) -> str:
    if tally.is_time_to_stop:
        return f"none in {tally.skips_in_a_row}: time to stop?"
    if tally.needs_other_words:
        return f"none in {tally.skips_in_a_row}, and few kept: try other words"
    return ""


def sync_account(folder: Path, outcome: "SyncOutcome") -> str:
    if not outcome.machines:
        return f"Syncing through {short_path(folder)}; nothing from another machine yet"
    news = "took up their changes" if outcome.news else "nothing new"
    return f"Synced through {short_path(folder)} with {', '.join(outcome.machines)}: {news}"
