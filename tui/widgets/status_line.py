"""Single lines of the screen: a message or the hints at the bottom, and quiet text elsewhere."""

import textwrap
from collections.abc import Sequence

from rich.segment import Segment

from index.text.safe import safe_line
from tui.widgets.canvas import Canvas, Line, width_of

MOST_LINES = 4

Hint = tuple[str, str]  # a key, and what it does


class Label(Canvas):
    text = ""
    accented = False

    def show(self, text: str, *, accented: bool = False) -> None:
        self.text, self.accented = text, accented
        self.repaint()

    def draw(self, width: int, height: int) -> list[Line]:
        style = self.ink.accent if self.accented else self.ink.dim
        return [[Segment(f" {safe_line(line)}", style)] for line in self.text.split("\n")]


class RightLabel(Label):
    def draw(self, width: int, height: int) -> list[Line]:
        return [[Segment(f"{self.text} ".rjust(width), self.ink.dim)]]


class StatusLine(Canvas):
    """A message lasts until the next key, so nothing needs a timer and an idle reader sends no bytes."""

    message = ""
    note = ""
    hints: Sequence[Hint] = ()

    def say(self, message: str) -> None:
        """A long message takes more lines, since its end, the cause or the file's name, is what matters."""
        if message != self.message:
            self.message = message
            self.styles.height = max(len(self._wrapped(self.size.width)), 1)
            self.repaint()

    def _wrapped(self, width: int) -> list[str]:
        room = max(width - 2, 8)
        return textwrap.wrap(
            safe_line(self.message),
            room,
            max_lines=MOST_LINES,
            placeholder="…",
            break_on_hyphens=False,
        )

    def draw(self, width: int, height: int) -> list[Line]:
        ink = self.ink
        if self.message:
            return [[Segment(f" {line}", ink.bold)] for line in self._wrapped(width)]

        def line(hints: Sequence[Hint]) -> Line:
            return [
                s
                for key, what in hints
                for s in (Segment(f" {key}", ink.accent), Segment(f" {what} ", ink.dim))
            ]

        hints = [hint for hint in self.hints if hint[0]]
        note = [Segment(f" {safe_line(self.note)} ", ink.plain)] if self.note else []
        room = width - width_of(note)
        # The last two hints say how to get help and how to get out; those before them give way first.
        while len(hints) > 2 and width_of(line(hints)) > room + 1:
            del hints[-3]
        tail = (
            []
            if note and width_of(line(hints)) > room + 1
            else Segment.adjust_line_length(line(hints), room, ink.plain)
        )
        return [[*note, *tail]]
