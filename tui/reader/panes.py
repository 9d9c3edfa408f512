"""The three panes: how they are laid out, and moving in and between them, by key or by click."""

from collections.abc import Callable

from textual.containers import Container
from textual.widget import Widget

from index.model import Fold
from tui.actions import Handlers, movement_handlers
from tui.labels import MEASURE
from tui.reader.abstract_pane import AbstractPane
from tui.reader.navigator import Navigator
from tui.widgets.pane import Pane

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
    def __init__(
        self, navigator: Navigator, abstract: AbstractPane, on_change: Callable[[], None]
    ) -> None:
        self._navigator = navigator
        self._on_change = on_change
        self.venues = navigator.venues
        self.results = navigator.results
        self.abstract = abstract
        self._in_order: list[Pane] = [self.venues, self.results, abstract]
        super().__init__(*self._in_order, id="panes")
        self.current: Pane = self.results
        self.is_zoomed = False
        self.is_reading = False  # The paper has the screen until the keys leave it.
        self._columns: str | None = None

    def handlers(self) -> Handlers:
        return {
            **movement_handlers(self._move, lambda: self.current.page),
            "left": self._left,
            "right": self._right,
            "open": self._open,
            "next_pane": lambda: self._cycle(1),
            "previous_pane": lambda: self._cycle(-1),
            "back": self._back,
            "read_on": self._read_on,
            "read_back": self._read_back,
            "zoom": self._zoom,
        }

    @property
    def is_typing(self) -> bool:
        """Only the search box takes the focus."""
        return self.is_attached and self.screen.focused is not None

    @property
    def is_on_venues(self) -> bool:
        return self.current is self.venues

    def fit(self) -> None:
        width, height = self.app.size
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
            pane.set_active(is_current and not self.is_typing)
        self._on_change()

    def go_to(self, pane: Pane, focus: Widget | None = None) -> None:
        self.current = pane
        if self.is_reading and pane is not self.abstract:
            self.is_reading = False
            self.abstract.top = 0
        self.screen.set_focus(focus)
        if pane is self.abstract:
            self.abstract.mark_read(self.results.paper)
        self.fit()

    def on_pane_clicked(self, click: Pane.Clicked) -> None:
        self.go_to(click.pane)
        if click.row is None:
            return
        if self.is_on_venues and click.row == self.venues.cursor:
            self._toggle_fold()
        elif self.is_on_venues:
            self._move(click.row - self.venues.cursor)
        elif click.pane is self.results:
            self.abstract.move_cursor(click.row)
            if click.is_double:
                self._open()

    def _cycle(self, step: int) -> None:
        position = self._in_order.index(self.current) + step
        self.go_to(self._in_order[position % len(self._in_order)])

    def _move(self, lines: int) -> None:
        if self.current is self.results:
            self.abstract.move_cursor(self.results.cursor + lines, is_typing=self.is_typing)
            return
        self.current.move(lines)
        if self.is_on_venues and self.venues.shelf:
            self._navigator.enter(self.venues.shelf.scope)

    def _fold_under_cursor(self) -> Fold:
        shelf = self.venues.shelf
        return shelf.fold if shelf and self.is_on_venues else Fold.NOTHING_INSIDE

    def _toggle_fold(self) -> None:
        shelf = self.venues.shelf
        if shelf and shelf.fold is not Fold.NOTHING_INSIDE:
            self._navigator.toggle_fold(shelf.scope)

    def _left(self) -> None:
        if self._fold_under_cursor() is Fold.UNFOLDED:
            self._toggle_fold()
        elif self.is_on_venues:
            self._move(self.venues.parent_row() - self.venues.cursor)
        else:
            self._cycle(-1)

    def _right(self) -> None:
        if self._fold_under_cursor() is Fold.FOLDED:
            self._toggle_fold()
        else:
            self.go_to(self.results if self.is_on_venues else self.abstract)

    def _open(self) -> None:
        """A paper gets the screen unless all of it shows as it is."""
        if not self.is_on_venues:
            self.abstract.follow()
            is_cut = self.abstract.display and self.abstract.length > self.abstract.page
            self.is_reading |= is_cut and not self.is_zoomed
        self.go_to(self.results if self.is_on_venues else self.abstract)

    def _back(self) -> None:
        if self.results.selected_rows:
            self.results.select_none()
            self._on_change()
        elif self.is_zoomed:
            self._zoom()
        elif self.current is not self.results:
            self.go_to(self.results)
        else:
            self._navigator.back()

    def _read_on(self) -> None:
        if self.is_on_venues:
            self._toggle_fold()
        elif self.abstract.display:
            self.abstract.read_on()
        else:
            self.go_to(self.abstract)

    def _read_back(self) -> None:
        if self.abstract.display and not self.is_on_venues:
            self.abstract.read_back()

    def _zoom(self) -> None:
        self.is_zoomed = not (self.is_zoomed or self.is_reading)
        self.is_reading = False
        self.go_to(self.current)


def _columns(width: int, height: int) -> str:
    """The abstract gets the width at which a long one fits, and what most titles can spare."""
    room = width - VENUES_WIDTH
    needed = LONG_ABSTRACT // max(height - AROUND_TEXT, 1) + AROUND_TEXT
    fair_share = min(needed, room // 2)
    spare = min(room - USUAL_TITLE, MEASURE + AROUND_TEXT)
    abstract = max(fair_share, spare)
    return f"{VENUES_WIDTH} 1fr {abstract}"
