"""Where papers come from, and what became of each file."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Options:
    """The flags --venue, --year and --all. The first two override what the file says."""

    venue: str | None = None
    year: int | None = None
    everything: bool = False


@dataclass(frozen=True)
class Mirrors:
    """Base addresses of the public lists. The names are the keys of the config's [fetch] table."""

    papercopilot: str = "https://raw.githubusercontent.com/Papercopilot/paperlists/main"
    icml: str = "https://icml.cc"
    iclr: str = "https://iclr.cc"
    neurips: str = "https://neurips.cc"


class Skip(NamedTuple):
    """A record that was left out."""

    where: str
    reason: str
