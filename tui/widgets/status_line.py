"""The lines around the panes: labels, and at the bottom a message or else the hints."""

import textwrap
from collections.abc import Mapping

from rich.segment import Segment

from index.text.safe import safe_line
from tui.widgets.canvas import Canvas
from tui.widgets.cells import Line, width_of

MOST_LINES = 4


class Label(Canvas):
    """A line or two of quiet text."""

    _text = ""
    _is_accented = False

    def show(self, text: str, *, accented: bool = False) -> None:
        if text != self._text or accented != self._is_accented:
            self._text = text
            self._is_accented = accented
            self.repaint()

    def draw(self, width: int, height: int) -> list[Line]:
        style = self.ink.accent if self._is_accented else self.ink.dim
        return [[Segment(f" {safe_line(line)}", style)] for line in self._text.split("\n")]


class RightLabel(Label):
    def draw(self, width: int, height: int) -> list[Line]:
        return [[Segment(f"{self._text} ".rjust(width), self.ink.dim)]]


class StatusLine(Canvas):
    """A message lasts until the next key, so it needs no timer and an idle reader sends nothing."""

    _message = ""
    _hints: Mapping[str, str] = {}  # a word for each key

    def show(self, hints: Mapping[str, str]) -> None:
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
        keys = list(self._hints)
        while len(keys) > 2 and width_of(self._hint_line(keys)) > width + 1:  # with its last space
            del keys[-3]
        return [Segment.adjust_line_length(self._hint_line(keys), width, self.ink.plain)]

    def _wrapped_message(self, width: int) -> list[str]:
        return textwrap.wrap(
            safe_line(self._message),
            max(width - 2, 8),
            max_lines=MOST_LINES,
            placeholder="…",
            break_on_hyphens=False,
        )

    def _hint_line(self, keys: list[str]) -> Line:
        line = []
        for key in keys:
            line.append(Segment(f" {key}", self.ink.accent))
            line.append(Segment(f" {self._hints[key]} ", self.ink.dim))
        return line
