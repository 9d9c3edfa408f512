"""What a user can say about a paper."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Decision = Literal["keep", "maybe", "skip"]
DECISIONS: tuple[Decision, ...] = ("keep", "maybe", "skip")
DECISION_NAMES: dict[Decision | None, str] = {
    "keep": "Kept",
    "maybe": "Maybe",
    "skip": "Skipped",
    None: "Unmarked",
}
DECISION_SIGNS: dict[Decision | None, str] = {"keep": "★", "maybe": "?", "skip": "✗", None: " "}


@dataclass(frozen=True, slots=True)
class Marks:
    decision: Decision | None = None
    note: str = ""
    tags: tuple[str, ...] = ()
    read: bool = False


def tags_among(all_marks: Iterable[Marks]) -> list[str]:
    """Sorted, and each once."""
    tags: set[str] = set()
    for marks in all_marks:
        tags.update(marks.tags)
    return sorted(tags)
