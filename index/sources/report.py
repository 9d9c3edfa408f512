"""The account of reading one file: what it was, what it gave and what was left out."""

from collections import Counter
from dataclasses import dataclass, field

from index.model import Record, Skip
from index.sources.decisions import Decisions
from index.sources.limits import LISTED_SKIPS
from index.text.render.readable import render_line
from index.text.safe import safe_line, shortened

_LONGEST_TEXT = 300
_AUTHORS_SHOWN = 2
_CHARACTERS_SHOWN = 60


@dataclass(slots=True)
class Report:
    format: str = ""
    encoding: str | None = None
    """The encoding's name, unless it is Unicode or plain ASCII."""
    as_read: str = ""
    """With such an encoding, a piece of a line by which to check it."""
    read: int = 0
    """The file's papers, rejected and withdrawn ones too."""
    with_abstract: int = 0
    skipped: list[Skip] = field(default_factory=list)
    """When there are too many to list, the last item stands for the rest."""
    fraction: float = 0.0
    """How much of the file has been consumed."""
    early_end: str | None = None
    """Why the end of the file is missing, if it is."""
    skip_count: int = 0
    """All the skips, listed or not."""
    damage: str = ""
    """Why a compressed file ended before it should have, if it did."""
    first: str = ""
    """The first paper that was taken, as it was understood."""
    lacking: Counter[str] = field(default_factory=Counter)
    """How many of those taken have no abstract, no authors, no year and no link."""
    decisions: Decisions = field(default_factory=Decisions)

    def take(self, record: Record) -> None:
        self.first = self.first or _in_one_line(record)
        self.lacking["an abstract"] += not record.abstract
        self.lacking["authors"] += not record.authors
        self.lacking["a year"] += not record.year
        self.lacking["a link"] += not record.url

    def skip(self, where: str, reason: str) -> None:
        self.skip_count += 1
        unlisted = self.skip_count - LISTED_SKIPS
        if unlisted > 0:
            del self.skipped[LISTED_SKIPS:]
            where = "further on"
            reason = f"{unlisted:,} more, not listed"
        self.skipped.append(Skip(_short_line(where), _short_line(reason)))


def _short_line(text: str) -> str:
    return safe_line(text[:_LONGEST_TEXT])


def _in_one_line(record: Record) -> str:
    parts = {
        "title": record.title or "",
        "by": shortened(record.authors, _AUTHORS_SHOWN, "; "),
        "in": record.edition.label,
        "abstract": record.abstract,
    }
    return " · ".join(f"{label} {_quoted(text)}" for label, text in parts.items() if text)


def _quoted(text: str) -> str:
    line = safe_line(render_line(text[:_LONGEST_TEXT]))
    return f"'{line[:_CHARACTERS_SHOWN]}…'" if len(line) > _CHARACTERS_SHOWN else f"'{line}'"
