"""What an argument of a command is, and the kinds of value that one can take."""

import codecs
from argparse import ArgumentTypeError
from enum import Enum
from typing import Any, NamedTuple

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


def flag(name: str, help: str) -> Argument:
    return argument(name, help, action="store_true")


def _is_whole_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= MOST_DIGITS


def whole_number(text: str) -> int:
    if not _is_whole_number(text):
        raise ArgumentTypeError(f"'{text.strip()}' is not a whole number, 0 or more")
    return int(text)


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
