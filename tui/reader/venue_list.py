"""The venue pane: everything, each venue with its years and tracks, and the user's own shelves."""

from collections.abc import Sequence

from rich.segment import Segment

from index.model import NEW, Fold, Scope, Shelf
from index.text.safe import safe_line
from tui.widgets.cells import Line, fitted
from tui.widgets.pane import Captions, ListPane

WORTH_A_PIE = 0.05  # share read

_PIES = "◔◑◕"


class VenueList(ListPane):
    heading = Captions("Venues")
    shelves: Sequence[Shelf] = ()

    @property
    def length(self) -> int:
        return len(self.shelves)

    @property
    def shelf(self) -> Shelf | None:
        return self.shelves[self.cursor] if self.shelves else None

    def show(self, shelves: Sequence[Shelf], scope: Scope) -> None:
        """Two saved searches may have one scope; the cursor then stays on the one it was on."""
        label = self.shelf.label if self.shelf else None
        self.shelves = shelves
        rows = {shelf.label: row for row, shelf in enumerate(shelves) if shelf.scope == scope}
        self.move_to(rows[label] if label in rows else min(rows.values(), default=0))

    def parent_row(self) -> int:
        """The row that the cursor's is listed under, or else the cursor's own."""
        for row in reversed(range(self.cursor)):
            if self.shelves[row].depth < self.shelves[self.cursor].depth:
                return row
        return self.cursor

    def row_line(self, row: int, width: int) -> Line:
        shelf = self.shelves[row]
        label = "  " * shelf.depth + safe_line(shelf.short_label or shelf.label)
        if shelf.fold is Fold.FOLDED:
            label += " ›"
        count = f" {shelf.hits:,}"
        if pie := _pie(shelf):
            count = f" {pie}{count}"
        ink = self.ink
        lit = ink.accent if shelf.scope == NEW else ink.plain
        name = Segment(label, lit if shelf.hits else ink.dim)
        new = f" +{shelf.new:,}" if shelf.new else ""
        room = width - len(new + count)
        return [*fitted([name], room, ink.plain), Segment(new, ink.accent), Segment(count, ink.dim)]


def _pie(shelf: Shelf) -> str:
    """How far through its papers the user is."""
    if shelf.read <= shelf.papers * WORTH_A_PIE:
        return ""
    if shelf.read == shelf.papers:
        return "●"
    return _PIES[len(_PIES) * shelf.read // shelf.papers]
