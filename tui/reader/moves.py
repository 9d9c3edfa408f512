"""Moving within the panes and between them, by key or by click."""

from collections.abc import Callable

from index.model import Fold
from tui.actions import Handlers
from tui.keys import movement_handlers
from tui.reader.navigator import Navigator
from tui.reader.panes import Panes
from tui.reader.search_bar import SearchBox
from tui.reader.selection import Selection
from tui.widgets.pane import Pane


class Moves:
    def __init__(
        self,
        panes: Panes,
        box: SearchBox,
        navigator: Navigator,
        selection: Selection,
        on_pane_change: Callable[[], None],
    ) -> None:
        self._panes = panes
        self._box = box
        self._navigator = navigator
        self._selection = selection
        self._on_pane_change = on_pane_change

    def handlers(self) -> Handlers:
        panes = self._panes
        return {
            **movement_handlers(self._move, lambda: panes.current.page),
            "left": self._left,
            "right": self._right,
            "open": self._open,
            "next_pane": lambda: self._go_to(panes.neighbour(1, wrap=True)),
            "previous_pane": lambda: self._go_to(panes.neighbour(-1, wrap=True)),
            "back": self._back,
            "read_on": self._read_on,
            "read_back": self._read_back,
            "zoom": self._zoom,
        }

    @property
    def is_typing(self) -> bool:
        return self._box.is_attached and self._box.screen.focused is self._box

    @property
    def is_on_venues(self) -> bool:
        return self._panes.current is self._panes.venues

    @property
    def is_on_first_result(self) -> bool:
        return self._panes.results.cursor == 0

    def go_to_results(self) -> None:
        self._go_to(self._panes.results)

    def start_typing(self) -> None:
        """Up and down go on moving through the results meanwhile."""
        self._go_to(self._panes.results, is_typing=True)

    def click(self, click: Pane.Clicked) -> None:
        venues = self._panes.venues
        self._go_to(click.pane)
        if click.row is None:
            return
        if click.pane is venues and click.row == venues.cursor:
            self._toggle_fold()
        elif click.pane is venues:
            self._move(click.row - venues.cursor)
        elif click.pane is self._panes.results:
            self._selection.move_to(click.row)
            if click.is_double:
                self._open()

    def _open(self) -> None:
        """A paper gets the screen unless all of it shows as it is."""
        panes = self._panes
        if not self.is_on_venues:
            self._selection.show()
            is_cut = panes.abstract.display and panes.abstract.length > panes.abstract.page
            panes.is_reading |= is_cut and not panes.is_zoomed
        self._go_to(panes.neighbour(1))

    def _go_to(self, pane: Pane, *, is_typing: bool = False) -> None:
        self._panes.current = pane
        if self._panes.is_reading and pane is not self._panes.abstract:
            self._panes.is_reading = False
            self._panes.abstract.top = 0
        pane.screen.set_focus(self._box if is_typing else None)
        if pane is self._panes.abstract:
            self._selection.mark_read(self._panes.results.paper)
        self._on_pane_change()

    def _move(self, lines: int) -> None:
        panes = self._panes
        if panes.current is panes.results:
            self._selection.move_to(panes.results.cursor + lines, is_typing=self.is_typing)
            return
        panes.current.move(lines)
        if self.is_on_venues and panes.venues.shelf:
            self._navigator.enter(panes.venues.shelf.scope)

    def _fold_under_cursor(self) -> Fold:
        shelf = self._panes.venues.shelf
        return shelf.fold if shelf and self.is_on_venues else Fold.NOTHING_INSIDE

    def _toggle_fold(self) -> None:
        shelf = self._panes.venues.shelf
        if shelf and shelf.fold is not Fold.NOTHING_INSIDE:
            self._navigator.toggle_fold(shelf.scope)

    def _left(self) -> None:
        venues = self._panes.venues
        if self._fold_under_cursor() is Fold.UNFOLDED:
            self._toggle_fold()
        elif self.is_on_venues:
            self._move(venues.parent_row() - venues.cursor)
        else:
            self._go_to(self._panes.neighbour(-1))

    def _right(self) -> None:
        if self._fold_under_cursor() is Fold.FOLDED:
            self._toggle_fold()
        else:
            self._go_to(self._panes.neighbour(1))

    def _back(self) -> None:
        if self._panes.is_zoomed:
            self._zoom()
        elif self._panes.current is not self._panes.results:
            self.go_to_results()
        else:
            self._navigator.back()

    def _read_on(self) -> None:
        if self.is_on_venues:
            self._toggle_fold()
        elif self._panes.abstract.display:
            self._selection.read_on()
        else:
            self._go_to(self._panes.abstract)

    def _read_back(self) -> None:
        if self._panes.abstract.display and not self.is_on_venues:
            self._selection.read_back()

    def _zoom(self) -> None:
        panes = self._panes
        panes.is_zoomed = not (panes.is_zoomed or panes.is_reading)
        panes.is_reading = False
        self._go_to(self._panes.current)
