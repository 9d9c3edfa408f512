"""Remembers where the user is, so that the reader opens there again."""

from index.model import Place
from tui.context import Context
from tui.reader.navigator import Navigator


class PlaceKeeper:
    def __init__(self, context: Context, navigator: Navigator) -> None:
        self._context = context
        self._navigator = navigator
        self._last_seen: Place | None = None
        self._saved: Place | None = None

    def save_if_resting(self) -> None:
        """Called regularly, because a reader that is killed gets no chance to save."""
        here = self._navigator.home_place
        if here == self._last_seen:
            self.save()
        self._last_seen = here

    def save(self) -> None:
        if self._navigator.view is None:
            return
        # An index that is still being built may lack the saved place: no reason to forget it.
        if self._navigator.is_opening and self._context.background.progress:
            return
        here = self._navigator.home_place
        if here != self._saved:
            self._saved = here
            self._context.library.memory.remember_place(here)
