"""How the library tells of long jobs while they run."""

from typing import NamedTuple


class Progress(NamedTuple):
    label: str
    fraction: float
    papers: int = 0


WAITING = Progress("Waiting for another import to finish", 0)


class Reporter:
    """Hears how an import or a download is going. This one keeps it to itself."""

    def say(self, message: str) -> None:
        pass

    def show(self, progress: Progress) -> None:
        pass

    def finish(self) -> None:
        """The job has ended, well or not."""
