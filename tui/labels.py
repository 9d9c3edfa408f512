"""The short forms in which the reader and the commands both show things."""

from pathlib import Path

from index.model import Decision, Paper
from index.text.safe import safe_line

DECISION_SIGNS: dict[Decision | None, str] = {"keep": "★", "maybe": "?", "skip": "✗", None: " "}
DECISION_NAMES: dict[Decision | None, str] = {
    "keep": "Kept",
    "maybe": "Maybe",
    "skip": "Skipped",
    None: "Unmarked",
}


def counted(count: int, noun: str = "paper") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def short_edition(paper: Paper) -> str:
    venue = paper.venue if len(paper.venue) <= 8 else f"{paper.venue[:7].rstrip()}…"
    return f"{venue} {paper.year % 100:02}" if paper.year else venue


def short_path(path: str | Path) -> str:
    home = str(Path("~").expanduser())
    return safe_line(
        f"~{str(path)[len(home) :]}" if str(path).startswith(f"{home}/") else str(path)
    )
