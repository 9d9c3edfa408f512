"""Screens of text to read: the help, and the library's warnings."""

import textwrap
from collections.abc import Sequence
from itertools import groupby

from rich.segment import Segment
from textual.app import ComposeResult

from index.text.safe import safe_line
from tui.actions import ACTIONS, Keymap
from tui.screens.dialogs import Dialog
from tui.widgets.canvas import Line, fitted
from tui.widgets.pane import Pane
from tui.widgets.paper_pane import MEASURE

Section = tuple[str, Sequence[tuple[str, str]]]  # a heading, and rows of a term and its meaning

COLUMN, WIDEST_COLUMN = 38, 46
KEY_WIDTH = 7

QUERIES: Section = (
    "Queries",
    (
        ("neur oper", "All the words"),
        ('"a phrase"', "Exactly these words"),
        ("-a b OR c", "Without a; b or c"),
        ("pre*", "Words that start so"),
        ("venue:icml", "Also year: track:"),
        ("title:lora", "Also author: tag: note:"),
        ("is:kept", "maybe, skipped, unread"),
        ("has:code", "link, title, note, tag"),
    ),
)


class _Sections(Pane):
    """In as many columns as fit."""

    active = True

    def __init__(self, title: str, sections: Sequence[Section]) -> None:
        super().__init__(classes="page")
        self._title, self._sections = title, sections
        self._indent = KEY_WIDTH if len(sections) > 1 else 0

    def captions(self) -> tuple[str, str]:
        return self._title, "j k scroll · esc closes"

    def _block(self, section: Section, width: int) -> list[Line]:
        ink, lines = self.ink, [[Segment(f" {section[0]}", self.ink.bold)]]
        indent = max(self._indent, *(len(term) + 1 for term, _ in section[1]), 0)
        for term, meaning in section[1]:
            for number, text in enumerate(
                textwrap.wrap(safe_line(meaning), max(width - indent - 2, 8))
            ):
                lines.append(
                    [
                        Segment(f"  {term * (not number):<{indent}}", ink.accent),
                        Segment(text, ink.plain),
                    ]
                )
        return [*lines, []]

    def _lines(self) -> list[Line]:
        count = max(1, min((self.size.width - 2) // COLUMN, len(self._sections), 3))
        width = min((self.size.width - 2) // count, WIDEST_COLUMN if count > 1 else MEASURE)
        columns: list[list[Line]] = [[] for _ in range(count)]
        for section in self._sections:
            min(columns, key=len).extend(self._block(section, width))
        return [
            [
                s
                for column in columns
                for s in fitted(column[y] if y < len(column) else [], width, self.ink.plain)
            ]
            for y in range(max(map(len, columns)) - 1)
        ]

    @property
    def length(self) -> int:
        return len(self._lines())

    def rows(self, span: range, width: int) -> list[Line]:
        return self._lines()[span.start : span.stop]


class Page(Dialog):
    def __init__(self, title: str, sections: Sequence[Section]) -> None:
        super().__init__()
        self._text = _Sections(title, sections)

    def compose(self) -> ComposeResult:
        yield self._text

    @property
    def pane(self) -> Pane:
        return self._text

    do_help = do_open = Dialog.do_back
    do_read_on = Dialog.do_page_down


def help_page(keymap: Keymap) -> Page:
    sections: list[Section] = [
        (
            group,
            [(keymap.label(name, 2), ACTIONS[name].help) for name in names if keymap.keys[name]],
        )
        for group, names in groupby(ACTIONS, lambda name: ACTIONS[name].group)
    ]
    return Page("Help", [*sections[:-1], QUERIES, sections[-1]])
