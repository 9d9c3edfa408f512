"""What a reading is asked to do, and what it has to tell afterwards."""

from dataclasses import dataclass, field

from index.model import Skip
from index.sources.limits import LISTED_SKIPS
from index.text.safe import safe_line

_LONGEST_REASON = 300


@dataclass(slots=True)
class Report:
    format: str = ""
    encoding: str | None = None
    """The encoding's name, where it is not one of Unicode's."""
    read: int = 0
    """The file's papers, rejected and withdrawn ones too."""
    with_abstract: int = 0
    skipped: list[Skip] = field(default_factory=list)
    fraction: float = 0.0
    """How much of the file has been consumed."""
    skip_count: int = 0
    """The length of `skipped`, unless there were too many to list: then its last item stands for the rest."""

    def skip(self, where: str, reason: str) -> None:
        self.skip_count += 1
        if self.skip_count <= LISTED_SKIPS:
            self.skipped.append(
                Skip(safe_line(where[:_LONGEST_REASON]), safe_line(reason[:_LONGEST_REASON]))
            )
        else:
            self.skipped[LISTED_SKIPS:] = [
                Skip("further on", f"{self.skip_count - LISTED_SKIPS:,} more, not listed")
            ]
