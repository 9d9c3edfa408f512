"""How far a long job has come."""

from typing import NamedTuple


class Progress(NamedTuple):
    label: str
    fraction: float
    papers: int = 0

    def describe(self, bar_width: int) -> str:
        filled = round(bar_width * min(self.fraction, 1))
        count = f" · {self.papers:,} papers" if self.papers else ""
        return (
            f"{'█' * filled}{'░' * (bar_width - filled)} {self.fraction:4.0%} {self.label}{count}"
        )


WAITING = Progress("Waiting for another import to finish", 0)
