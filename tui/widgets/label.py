"""A line or two of quiet text."""

from rich.segment import Segment

from index.text.safe import safe_line
from tui.widgets.canvas import Canvas, Line


class Label(Canvas):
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
