"""A pane with a cursor. It holds no rows: they are drawn when they are in sight."""

from rich.segment import Segment

from tui.widgets.canvas import CURSOR, Line, fitted
from tui.widgets.pane import Pane


class ListPane(Pane):
    """Subclasses give `length`, `row_line` and `captions`."""

    cursor = 0
    _has_moved = True  # since it was drawn. Until it moves, the wheel may scroll it out of sight.
    _drawn_height = 0

    def row_line(self, row: int, width: int) -> Line:
        raise NotImplementedError

    def left_of(self, row: int) -> Segment:
        """The cell where the cursor would be."""
        return Segment(" ", self.ink.plain)

    def move(self, lines: int) -> None:
        self.move_to(self.cursor + lines)

    def move_to(self, row: int) -> None:
        self.cursor = max(0, min(row, self.length - 1))
        self._has_moved = True
        self.repaint()

    def draw(self, width: int, height: int) -> list[Line]:
        must_show_cursor = self._has_moved or height != self._drawn_height
        is_in_sight = self.top <= self.cursor < self.top + self.page
        if must_show_cursor and not is_in_sight:
            # Jump by half a page, so that most moves repaint two rows and not all of them.
            self.top = self.cursor - self.page // 2
        self._has_moved = False
        self._drawn_height = height
        return super().draw(width, height)

    def rows(self, span: range, width: int) -> list[Line]:
        return [self._with_cursor(row, width) for row in span]

    def _with_cursor(self, row: int, width: int) -> Line:
        line = self.row_line(row, width - 2)
        if row != self.cursor:
            return [self.left_of(row), *line]
        if not self.active:
            return [Segment(CURSOR, self.ink.colour), *line]
        text = "".join(segment.text for segment in fitted(line, width - 1, self.ink.plain))
        return [Segment(CURSOR + text, self.ink.cursor)]
