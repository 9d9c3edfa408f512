"""How wide text is on a terminal. Where Rich and tmux would disagree, the text is made simpler."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len as rich_cell_len
from rich.cells import set_cell_size
from rich.segment import Segment

Line = list[Segment]

CACHED_TEXTS = 4096

_DISPUTED = re.compile(
    """(?: \u200d [\u2190-\u2bff\U0001f000-\U0001faff] \ufe0f? | [\U0001f3fb-\U0001f3ff] )+
       | \u200d
       | (?P<sign> . ) \ufe0f \u20e3?
    """,
    re.VERBOSE,
)


def cell_len(text: str) -> int:
    return len(text) if text.isascii() else _cell_len(text)


def width_of(line: Iterable[Segment]) -> int:
    return sum([len(text) if text.isascii() else _cell_len(text) for text, _, _ in line])


def start_that_fits(text: str, width: int) -> str:
    start = text[: 4 * width]  # Accents take no room.
    while (excess := cell_len(start) - width) > 0:
        start = start[: -max(excess // 2, 1)]
    return start


def undisputed(line: Line) -> Line:
    """A family becomes its first member, and a space takes the cell that ⚠ may grow into."""
    return [
        each if each.text.isascii() else each._replace(text=_simpler(each.text)) for each in line
    ]


@lru_cache(CACHED_TEXTS)
def _cell_len(text: str) -> int:
    """The vowel signs of Indian scripts take a cell, which Rich does not count."""
    text = _simpler(text)
    signs = [each for each in text if each > "\u0900" and unicodedata.category(each) == "Mc"]
    return rich_cell_len(text) + sum(not rich_cell_len(sign) for sign in signs)


@lru_cache(CACHED_TEXTS)
def _simpler(text: str) -> str:
    return _DISPUTED.sub(_stand_in, text)


def _stand_in(found: re.Match[str]) -> str:
    return set_cell_size(found["sign"], rich_cell_len(found[0])) if found["sign"] else ""
