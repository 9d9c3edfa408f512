"""The venue pane: everything, each venue with its years and tracks, and the user's own shelves."""

from typing import TYPE_CHECKING

from rich.segment import Segment

from index.text.safe import safe_line
from tui.widgets.canvas import Line, fitted
from tui.widgets.pane import ListPane

if TYPE_CHECKING:
    from index.browse import Shelf

WORTH_A_PIE = 0.05  # share read

_PIES = "◔◑◕"


def _progress(shelf: "Shelf") -> str:
    if shelf.read <= shelf.papers * WORTH_A_PIE:
        return ""
    return "●" if shelf.read == shelf.papers else _PIES[len(_PIES) * shelf.read // shelf.papers]


class VenueList(ListPane):
    shelves: "tuple[Shelf, ...]" = ()

    @property
    def length(self) -> int:
        return len(self.shelves)

    @property
    def shelf(self) -> "Shelf | None":
        return self.shelves[self.cursor] if self.shelves else None

    def show(self, shelves: "list[Shelf]", scope: str) -> None:
        label, self.shelves = self.shelf.label if self.shelf else "", tuple(shelves)
        # Two saved searches may have one query.
        places = {shelf.label: place for place, shelf in enumerate(shelves) if shelf.scope == scope}
        self.move_to(places.get(label, min(places.values(), default=0)))

    def captions(self) -> tuple[str, str]:
        return "Venues", ""

    def row(self, place: int, width: int) -> Line:
        shelf, ink = self.shelves[place], self.ink
        label = f"{'  ' * shelf.depth}{safe_line(shelf.short or shelf.label)}{' ›' * (shelf.unfolded is False)}"
        count = f" {_progress(shelf)} {shelf.hits:,}".replace("  ", " ")
        name = fitted(
            [Segment(label, ink.plain if shelf.hits else ink.dim)], width - len(count), ink.plain
        )
        return [*name, Segment(count, ink.dim)]
