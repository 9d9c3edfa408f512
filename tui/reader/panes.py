"""The three panes: how they are laid out, and which of them has the keys."""

from textual.containers import Container

from tui.labels import MEASURE
from tui.reader.result_list import ResultList
from tui.reader.venue_list import VenueList
from tui.widgets.pane import Pane
from tui.widgets.paper_pane import PaperPane

WIDE = 120  # columns from which all three can stand side by side
VERY_WIDE = 140  # columns from which they always do, since titles still have room
TALL = 30  # rows from which a list and a whole abstract fit above one another
NARROW = 60  # columns below which only one shows
SHORT = 15  # rows below which two cannot stand above one another
VENUES_WIDTH = 22
LONG_ABSTRACT = 2000  # cells, with its title and authors
AROUND_TEXT = 4  # cells: a pane's frame and margins
USUAL_TITLE = 76  # cells of a row, with the mark and the edition


class Panes(Container):
    def __init__(self, venues: VenueList, results: ResultList, abstract: PaperPane) -> None:
        super().__init__(venues, results, abstract, id="panes")
        self.venues = venues
        self.results = results
        self.abstract = abstract
        self.current: Pane = results
        self.is_zoomed = False
        self.is_reading = False  # The paper has the screen until the keys leave it.
        self._columns: str | None = None
        self._in_order: list[Pane] = [venues, results, abstract]

    def neighbour(self, step: int, *, wrap: bool = False) -> Pane:
        """The pane that many to the right of the current one."""
        position = self._in_order.index(self.current) + step
        if wrap:
            return self._in_order[position % len(self._in_order)]
        is_past_the_edge = not 0 <= position < len(self._in_order)
        return self.current if is_past_the_edge else self._in_order[position]

    def fit(self, width: int, height: int, *, has_keys: bool) -> None:
        is_cramped = width < NARROW or (width < WIDE and height < SHORT)
        shows_one = self.is_zoomed or self.is_reading or is_cramped
        self.set_class(shows_one, "single")
        is_wide = not shows_one and width >= (VERY_WIDE if height >= TALL else WIDE)
        self.set_class(is_wide, "wide")
        columns = _columns(width, height) if is_wide else None
        if columns != self._columns:  # Setting them lays out the screen.
            self._columns = self.styles.grid_columns = columns
        self.abstract.is_zoomed = self.is_zoomed or self.is_reading
        for pane in self._in_order:
            is_current = pane is self.current
            pane.display = is_current or not shows_one
            pane.set_active(is_current and has_keys)


def _columns(width: int, height: int) -> str:
    """The abstract gets the width at which a long one fits, and what most titles can spare."""
    room = width - VENUES_WIDTH
    needed = LONG_ABSTRACT // max(height - AROUND_TEXT, 1) + AROUND_TEXT
    fair_share = min(needed, room // 2)
    spare = min(room - USUAL_TITLE, MEASURE + AROUND_TEXT)
    abstract = max(fair_share, spare)
    return f"{VENUES_WIDTH} 1fr {abstract}"
