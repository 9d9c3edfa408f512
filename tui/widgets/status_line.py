"""Single lines of the screen: a message or the hints at the bottom, and quiet text elsewhere."""

from collections.abc import Sequence

from rich.segment import Segment

from index.text.safe import safe_line
from tui.widgets.canvas import Canvas, Line, fitted, width_of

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


class StatusLine(Canvas):
    """A message lasts until the next key, so nothing needs a timer and an idle reader sends no bytes."""

    message = ""
    note = ""
    hints: Sequence[Hint] = ()

    def draw(self, width: int, height: int) -> list[Line]:
        ink = self.ink
        if self.message:
            return [[Segment(f" {safe_line(self.message)}", ink.bold)]]

        def line(hints: Sequence[Hint]) -> Line:
            return [s for key, what in hints for s in (Segment(f" {key}", ink.accent), Segment(f" {what} ", ink.dim))]

        hints = [hint for hint in self.hints if hint[0]]
        if self.note:
            note = [Segment(f" {safe_line(self.note)}", ink.plain)]
            tail = line(hints[-2:]) if width_of(note) + width_of(line(hints[-2:])) <= width else []
            return [[*fitted(note, width - width_of(tail), ink.plain), *tail]]
        # The last two hints say how to get help and how to get out; those before them give way first.
        while len(hints) > 2 and width_of(line(hints)) > width + 1:
            del hints[-3]
        return [Segment.adjust_line_length(line(hints), width, ink.plain)]
