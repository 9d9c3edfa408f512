"""What `check` finds in a bibliography, and what `cite` does to one."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from index.model.paper import Edition


class Verdict(StrEnum):
    """The worst first."""

    ABSENT = auto()
    DIFFERS = auto()
    PUBLISHED = auto()
    UNKNOWN = auto()
    CONFIRMED = auto()


class Aspect(StrEnum):
    TITLE = auto()
    AUTHORS = auto()
    VENUE = auto()
    YEAR = auto()
    DOI = auto()
    ARXIV = auto()
    URL = auto()


class Difference(NamedTuple):
    field: Aspect
    yours: str
    library: str
    """Empty where it has nothing to set beside an entry that is impossible."""
    reason: str = ""


class Mention(NamedTuple):
    """A key where it stands, in a bibliography or in a manuscript."""

    key: str
    path: Path
    line: int


class NamedPaper(NamedTuple):
    id: str | None  # None for one that arXiv has told of, and the library lacks
    title: str
    authors: str
    edition: Edition


class CheckedEntry(NamedTuple):
    at: Mention
    title: str
    authors: str
    verdict: Verdict
    paper: NamedPaper | None = None
    """The work that it cites; for one that is absent, the nearest."""
    differences: tuple[Difference, ...] = ()
    evidence: str = ""


class BrokenEntry(NamedTuple):
    at: Mention
    reason: str


class FixedFile(NamedTuple):
    path: Path
    copy: Path  # of the file as it was
    keys: list[str]
    diff: str


class Advice(NamedTuple):
    """What would settle entries that are unknown, and how many."""

    fetch: str = ""  # the words after `paperpane fetch`
    by_fetch: int = 0
    by_arxiv: int = 0


@dataclass
class CheckReport:
    entries: list[CheckedEntry] = field(default_factory=list)
    broken: list[BrokenEntry] = field(default_factory=list)
    duplicates: list[list[Mention]] = field(default_factory=list)
    undefined: list[Mention] = field(default_factory=list)
    unused: list[Mention] = field(default_factory=list)
    fixable: int = 0  # entries that `--fix` would change
    fixed: list[FixedFile] = field(default_factory=list)
    advice: Advice = field(default_factory=Advice)
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # what was asked for, and could not be done

    @property
    def has_errors(self) -> bool:
        is_wrong = (entry.verdict in (Verdict.ABSENT, Verdict.DIFFERS) for entry in self.entries)
        return bool(self.broken or self.undefined or any(is_wrong))


class Citation(NamedTuple):
    key: str
    entry: str
    was_added: bool = False
    warnings: tuple[str, ...] = ()
