"""A screen of text to read: terms and their meanings under headings, in as many columns as fit."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.segment import Segment
from textual.app import ComposeResult

from index.text.safe import safe_line
from tui.actions import movement_handlers
from tui.context import Context, KeyScreen
from tui.labels import MEASURE
from tui.widgets.cells import Line, fitted
from tui.widgets.pane import Captions, Pane

NARROWEST_COLUMN = 38
WIDEST_COLUMN = 46
MOST_COLUMNS = 3
TERM_WIDTH = 7  # at least, so that the meanings line up from one passage to the next


class Passage(NamedTuple):
    heading: str
    rows: Sequence[tuple[str, str]]  # a term, and its meaning


class Page(KeyScreen):
    def __init__(self, context: Context, title: str, passages: Sequence[Passage]) -> None:
        super().__init__(context)
        self._text = text = _Columns(title, passages)
        moves = movement_handlers(text.move, lambda: text.page)
        self.handlers = {
            **moves,
            "read_on": moves["page_down"],
            "read_back": moves["page_up"],
            **dict.fromkeys(("back", "quit", "help", "open"), self.close),
        }

    def compose(self) -> ComposeResult:
        yield self._text


class _Columns(Pane):
    active = True

    def __init__(self, title: str, passages: Sequence[Passage]) -> None:
        super().__init__(id="page")
        self.heading = Captions(title, "j k scroll · esc closes")
        self._passages = passages

    def lines(self) -> list[Line]:
        inside = self.size.width - 2
        count = max(1, min(inside // NARROWEST_COLUMN, len(self._passages), MOST_COLUMNS))
        width = min(inside // count, WIDEST_COLUMN if count > 1 else MEASURE)
        columns: list[list[Line]] = [[] for _ in range(count)]
        for passage in self._passages:
            shortest = min(columns, key=len)
            if shortest:
                shortest.append([])
            shortest.extend(self._passage_lines(passage, width))

        lines = []
        for cells in zip_longest(*columns):
            line = []
            for cell in cells:
                line += fitted(cell or [], width, self.ink.plain)
            lines.append(line)
        return lines

    def _passage_lines(self, passage: Passage, width: int) -> list[Line]:
        indent = max((len(term) + 1 for term, _ in passage.rows), default=0)
        if len(self._passages) > 1:
            indent = max(indent, TERM_WIDTH)
        room = max(width - indent - 2, 8)
        lines = [[Segment(f" {passage.heading}", self.ink.bold)]]
        for term, meaning in passage.rows:
            lead = term
            for text in textwrap.wrap(safe_line(meaning), room):
                margin = Segment(f"  {lead:<{indent}}", self.ink.accent)
                lines.append([margin, Segment(text, self.ink.plain)])
                lead = ""
        return lines
