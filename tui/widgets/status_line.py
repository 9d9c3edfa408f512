"""The bottom line of a screen: a message, or else the hints."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.segment import Segment

from index.text.safe import safe_line
from tui.keys import Keymap
from tui.widgets.canvas import Canvas, Line, width_of

MOST_LINES = 4


class Hint(NamedTuple):
    key: str
    word: str


def hints_for(keymap: Keymap, words: Mapping[str, str]) -> list[Hint]:
    """`words` are given by action. An action without a key gets no hint."""
    hints = [Hint(keymap.label(action), word) for action, word in words.items()]
    return [hint for hint in hints if hint.key]


class StatusLine(Canvas):
    """A message lasts until the next key, so it needs no timer and an idle reader sends nothing."""

    _message = ""
    _hints: Sequence[Hint] = ()

    def show(self, hints: Sequence[Hint]) -> None:
        if hints != self._hints:
            self._hints = hints
            self.repaint()

    def say(self, message: str) -> None:
        """A long message takes more lines, since its end, the cause, is what matters."""
        if message != self._message:
            self._message = message
            self.fades_behind_dialogs = not message
            self.styles.height = max(len(self._wrapped_message(self.size.width)), 1)
            self.repaint()

    def draw(self, width: int, height: int) -> list[Line]:
        if self._message:
            return [[Segment(f" {line}", self.ink.bold)] for line in self._wrapped_message(width)]

        # The last two hints say how to get help and how to get out; those before give way first.
        hints = list(self._hints)
        while len(hints) > 2 and not self._fit(hints, width):
            del hints[-3]
        return [Segment.adjust_line_length(self._hint_line(hints), width, self.ink.plain)]

    def _wrapped_message(self, width: int) -> list[str]:
        return textwrap.wrap(
            safe_line(self._message),
            max(width - 2, 8),
            max_lines=MOST_LINES,
            placeholder="…",
            break_on_hyphens=False,
        )

    def _fit(self, hints: Sequence[Hint], room: int) -> bool:
        return width_of(self._hint_line(hints)) <= room + 1  # The last space may be cut.

    def _hint_line(self, hints: Sequence[Hint]) -> Line:
        line = []
        for hint in hints:
            line.append(Segment(f" {hint.key}", self.ink.accent))
            line.append(Segment(f" {hint.word} ", self.ink.dim))
        return line
