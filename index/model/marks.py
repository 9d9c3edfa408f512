"""What a user can say about a paper."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

Decision = Literal["keep", "maybe", "skip"]
DECISIONS: tuple[Decision, ...] = ("keep", "maybe", "skip")
DECISION_NAMES: dict[Decision | None, str] = {
    "keep": "Kept",
    "maybe": "Maybe",
    "skip": "Skipped",
    None: "Unmarked",
}
DECISION_SIGNS: dict[Decision | None, str] = {"keep": "★", "maybe": "?", "skip": "✗", None: " "}

DEFAULT_PROJECT = "default"


class Marks(NamedTuple):
    """As one project sees them. The decision is its own, and the rest is the paper's."""

    decision: Decision | None = None
    note: str = ""
    tags: tuple[str, ...] = ()
    read: bool = False
    elsewhere: tuple[tuple[str, Decision], ...] = ()  # other projects' names and decisions

    @property
    def is_marked(self) -> bool:
        """In any project."""
        return bool(self.decision or self.note or self.tags or self.elsewhere)

    @property
    def kept_in(self) -> list[str]:
        return [name for name, decision in self.elsewhere if decision == "keep"]


NO_MARKS = Marks()


class Project(NamedTuple):
    keys: tuple[str, ...]  # what its facts are stored under: one for each machine that started it
    name: str
    first_name: str
    removed: int = 0  # when it was, in microseconds since 1970

    @property
    def key(self) -> str:
        return self.keys[0]

    @property
    def is_default(self) -> bool:
        return self.key == DEFAULT_PROJECT


class Brief(NamedTuple):
    """What is sought: a sentence, passages of a draft, or the papers of a bibliography."""

    texts: tuple[str, ...] = ()
    cited: tuple[str, ...] = ()  # the ids of the papers that are known already
    name: str = ""  # for the user: the files that it was read from
    drafts: tuple[str, ...] = ()  # those of the texts that the user wrote; a project keeps none


def tags_among(all_marks: Iterable[Marks]) -> list[str]:
    """Sorted, and each once."""
    tags: set[str] = set()
    for marks in all_marks:
        tags.update(marks.tags)
    return sorted(tags)


class Tally(NamedTuple):
    """How a triage is going."""

    counts: Counter[Decision]
    window: int  # decisions in each figure of `hit_rates`
    hit_rates: list[int]  # papers kept or deferred in each of the latest windows, oldest first
    skips_in_a_row: int
    is_time_to_stop: bool
    needs_other_words: bool  # Many were skipped, but too few kept to judge by.
