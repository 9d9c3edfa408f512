"""Sends changed cells straight to the terminal, all those of one turn of the event loop at once.

Textual's compositor would wait for its next frame, and then cut up and join every line of every
widget that changed, which takes longer than the search did.
"""

import asyncio
from collections.abc import Callable
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from rich.segment import Segment

from tui.widgets.cells import Line, width_of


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
