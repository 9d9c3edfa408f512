"""What an argument of a command is, and the kinds of value that one can take."""

import codecs
import os
import stat
from argparse import ArgumentTypeError
from collections.abc import Iterable
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple

from index.errors import Problem, cause
from index.home import absolute
from index.text.safe import is_web_address

YEARS = range(1000, 3000)
MOST_DIGITS = 18  # Any such number fits in 64 bits.


class Completion(Enum):
    """What a shell offers for an argument. `paperpane completion` lists all but the first."""

    PATHS = "paths"
    PROJECTS = "projects"
    VENUES = "venues"
    FILTERS = "filters"  # such as venue:iclr


class Argument(NamedTuple):
    name: str
    options: dict[str, Any]  # for `add_argument`
    completion: Completion | None
    short: str  # such as -n, if it has one

    @property
    def names(self) -> list[str]:
        return [name for name in (self.short, self.name) if name]

    @property
    def takes_value(self) -> bool:
        return self.options.get("action") != "store_true"


def argument(
    name: str, help: str, *, offers: Completion | None = None, short: str = "", **options: object
) -> Argument:
    return Argument(name, {"help": help, **options}, offers, short)


def path_argument(name: str, help: str, metavar: str = "PATH", **options: Any) -> Argument:
    return argument(name, help, metavar=metavar, offers=Completion.PATHS, **options)


def flag(name: str, help: str) -> Argument:
    return argument(name, help, action="store_true")


def _is_whole_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= MOST_DIGITS


def limit(text: str) -> int | None:
    """None for 0, which asks for all."""
    if not _is_whole_number(text):
        raise ArgumentTypeError(f"'{text.strip()}' is not a whole number, 0 or more")
    return int(text) or None


def encoding(text: str) -> str:
    try:
        b"\xff".decode(text, "replace")
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"'{text}' is no encoding, such as cp1250 or big5") from None
    return codecs.lookup(text).name


def names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def year(text: str) -> int:
    if not _is_whole_number(text) or int(text) not in YEARS:
        raise ArgumentTypeError(f"'{text.strip()}' is not a year, such as 2026")
    return int(text)


def typed_path(typed: str) -> Path:
    """As the user wrote it, so that a message or an editor can use it too."""
    if not typed:
        raise Problem("a path is empty")
    return Path(os.path.expanduser(typed))  # noqa: PTH111 - Path's raises on `~nobody`.


def existing_path(typed: str) -> Path:
    try:
        mode = typed_path(typed).stat().st_mode
    except (OSError, ValueError) as error:
        reason = cause(error)
        if is_web_address(typed):
            reason = "a web address, not a path; `paperpane fetch` downloads one"
        raise Problem(f"{typed}: {reason}") from error
    if stat.S_ISFIFO(mode):
        raise Problem(f"{typed}: a pipe, not a regular file; save it to a file first")
    return absolute(typed)


def existing_paths(typed: Iterable[str]) -> list[Path]:
    """Absolute, and each once."""
    return list(dict.fromkeys(map(existing_path, typed)))
