"""The three panes: how they are laid out, and which of them has the keys."""

from textual.containers import Container

from tui.reader.result_list import ResultList
from tui.reader.venue_list import VenueList
from tui.widgets.pane import Pane
from tui.widgets.paper_pane import PaperPane

WIDE = 120  # columns from which all three stand side by side
NARROW = 60  # columns below which only one shows
SHORT = 15  # rows below which two cannot stand above one another


class Panes(Container):
    def __init__(self, venues: VenueList, results: ResultList, abstract: PaperPane) -> None:
        super().__init__(venues, results, abstract, id="panes")
        self.venues = venues
        self.results = results
        self.abstract = abstract
        self.current: Pane = results
        self.is_zoomed = False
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
        shows_one = self.is_zoomed or is_cramped
        self.set_class(shows_one, "single")
        self.set_class(not shows_one and width >= WIDE, "wide")
        self.abstract.is_zoomed = self.is_zoomed
        for pane in self._in_order:
            is_current = pane is self.current
            pane.display = is_current or not shows_one
            pane.set_active(is_current and has_keys)
