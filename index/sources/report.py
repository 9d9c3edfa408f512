"""The account of reading one file: what it was, what it gave and what was left out."""

from dataclasses import dataclass, field

from index.model import Skip
from index.sources.limits import LISTED_SKIPS
from index.text.safe import safe_line

_LONGEST_TEXT = 300


@dataclass(slots=True)
class Report:
    format: str = ""
    encoding: str | None = None
    """The encoding's name, unless it is Unicode or plain ASCII."""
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
