"""Sends changed cells straight to the terminal, all those of one turn of the event loop at once.

Textual's compositor would wait for its next frame, and then cut up and join every line of every
widget that changed, which takes longer than the search did.
"""

import asyncio
import re
from collections.abc import Callable, Iterable
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from rich.cells import cached_cell_len, set_cell_size
from rich.segment import Segment

Line = list[Segment]

_EMOJI_SELECTOR = "\ufe0f"
_WITH_SELECTOR = re.compile(f"(.){_EMOJI_SELECTOR}")


class Change(NamedTuple):
    x: int  # where it starts, in cells
    segments: Line


class Painter:
    def __init__(self, send: Callable[[str], None], on_error: Callable[[Exception], None]) -> None:
        self._send = send
        self._on_error = on_error
        self._due: dict[Callable[[], str], None] = {}  # in order, each once

    def ask(self, paint: Callable[[], str]) -> None:
        """`paint` will be called soon, and gives what to send."""
        if not self._due:
            asyncio.get_running_loop().call_soon(self._paint)
        self._due[paint] = None

    def _paint(self) -> None:
        due, self._due = self._due, {}
        try:
            if frame := "".join([paint() for paint in due]):
                self._send(frame)
        except Exception as error:
            self._on_error(error)


def width_of(line: Iterable[Segment]) -> int:
    return sum([len(text) if text.isascii() else cached_cell_len(text) for text, _, _ in line])


def undisputed(line: Line) -> Line:
    """Terminals disagree on whether ⚠ grows wide as an emoji, so a space takes that cell."""
    return [
        segment._replace(text=_WITH_SELECTOR.sub(_padded_sign, segment.text))
        if _EMOJI_SELECTOR in segment.text
        else segment
        for segment in line
    ]


def _padded_sign(match: re.Match[str]) -> str:
    return set_cell_size(match[1], cached_cell_len(match[0]))


def cursor_to(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


def change(old: Line, new: Line) -> Change:
    """What lies between the start and the end that two lines of one width have in common."""
    start = _in_common(old, new)
    end = _in_common(old[start:][::-1], new[start:][::-1])
    was = old[start : len(old) - end]
    now = new[start : len(new) - end]
    if was and now and was[-1].style == now[-1].style:
        text, style, _ = now[-1]
        blank = min(_trailing_spaces(was[-1].text), _trailing_spaces(text))
        now[-1] = Segment(text[: len(text) - blank], style)
    return Change(width_of(new[:start]), now)


def _in_common(old: Line, new: Line) -> int:
    """How many segments they start with alike."""
    return sum(takewhile(bool, map(eq, old, new)))


def _trailing_spaces(text: str) -> int:
    return len(text) - len(text.rstrip(" "))
