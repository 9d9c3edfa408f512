"""Text as the cells of a terminal: measured, cut, styled and wrapped. Rich's is too slow for a key.

Where Rich and tmux would disagree on a width, the text is made simpler.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len as rich_cell_len
from rich.cells import set_cell_size
from rich.segment import Segment
from rich.style import Style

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


def _start_that_fits(text: str, width: int) -> str:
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


def fitted(line: Line, width: int, fill: Style) -> Line:
    """Padded to the width, or cut with an ellipsis."""
    spare = width - width_of(line)
    if spare == 0:
        return line
    if spare > 0:
        return [*line, Segment(" " * spare, fill)]
    if width < 1:
        return []
    cut: Line = []
    room = width - 1
    for text, style, _ in line:
        start = text if cell_len(text) <= room else _start_that_fits(text, room)
        cut.append(Segment(start, style))
        room -= cell_len(start)
        if start != text:
            break
    return [*cut, Segment(" " * room + "…", cut[-1].style)]


def clipped(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    if width < 1:
        return ""
    return _start_that_fits(text, width - 1).rstrip() + "…"


class Emphasis(NamedTuple):
    start: int
    end: int
    style: Style


class StyledText(NamedTuple):
    text: str
    base: Style
    emphases: Sequence[Emphasis] = ()  # A later one lies over an earlier one.

    def segments(self) -> Line:
        return next(self._lines([range(len(self.text))]))

    def wrapped(self, width: int) -> list[Line]:
        return list(self._lines(line_ranges(self.text, width)))

    def _lines(self, stretches: Iterable[range]) -> Iterator[Line]:
        cuts = sorted({0, *(edge for each in self.emphases for edge in (each.start, each.end))})
        styles = [self.base] * len(cuts)  # from each cut to the next
        for start, end, style in self.emphases:
            for slot in range(bisect_right(cuts, start) - 1, bisect_right(cuts, end) - 1):
                styles[slot] += style
        for stretch in stretches:
            first = bisect_right(cuts, stretch.start)
            inner = cuts[first : bisect_right(cuts, stretch.stop - 1)]
            pieces = pairwise([stretch.start, *inner, stretch.stop])
            yield [
                Segment(self.text[start:end], styles[slot])
                for slot, (start, end) in enumerate(pieces, first - 1)
            ]


def line_ranges(text: str, width: int) -> Iterator[range]:
    """Lines end at a space where there is one. The spaces between two lines are in neither."""
    offset = 0
    for paragraph in text.split("\n"):
        start = 0
        length = len(paragraph.rstrip(" "))
        while True:
            stop = _line_end(paragraph, start, length, width)
            yield range(offset + start, offset + stop)
            start = len(paragraph) - len(paragraph[stop:].lstrip(" "))
            if start >= length:
                break
        offset += len(paragraph) + 1


def _line_end(text: str, start: int, length: int, width: int) -> int:
    fitting = text[start : min(start + width, length)]
    if cell_len(fitting) > width:
        fitting = _start_that_fits(fitting, width) or fitting[0]
    stop = start + len(fitting)
    if stop == length:
        return stop
    whole_words = text[start : stop + 1].rpartition(" ")[0].rstrip(" ")
    whole_folders = fitting[: fitting.rstrip("/").rfind("/") + 1]  # of a long address
    is_worth_it = 2 * len(whole_folders) > len(fitting)
    return start + len(whole_words or (whole_folders if is_worth_it else fitting))
