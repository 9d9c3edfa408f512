"""Text with styled stretches, as segments and as wrapped lines. Rich's is too slow for a key."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from tui.widgets.cells import Line, cell_len, start_that_fits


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
        fitting = start_that_fits(fitting, width) or fitting[0]
    stop = start + len(fitting)
    if stop == length:
        return stop
    whole_words = text[start : stop + 1].rpartition(" ")[0].rstrip(" ")
    whole_folders = fitting[: fitting.rstrip("/").rfind("/") + 1]  # of a long address
    is_worth_it = 2 * len(whole_folders) > len(fitting)
    return start + len(whole_words or (whole_folders if is_worth_it else fitting))
