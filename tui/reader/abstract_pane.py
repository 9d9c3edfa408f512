"""The abstract pane: it follows the result list's cursor, and notices when a paper is read."""

import time
from collections.abc import Callable

from index.model import Paper
from tui.context import Context
from tui.reader.result_list import ResultList
from tui.widgets.paper_pane import PaperPane

READ_AFTER_SECONDS = 3.0
REPEAT_SECONDS = 0.08  # Moves closer together than this are a held key.


class AbstractPane(PaperPane):
    _shown_at = 0.0
    _moved_at = 0.0
    _is_behind = False  # It still shows a paper that the cursor has left.

    def __init__(self, context: Context, results: ResultList, on_read: Callable[[], None]) -> None:
        super().__init__(context.library)
        self._say = context.say
        self._results = results
        self._on_read = on_read

    def follow(self) -> None:
        self._is_behind = False
        paper = self._results.paper
        listing = self._results.listing
        if paper is None or listing is None:
            self.clear()
            return
        if self.shown is None or self.shown.paper.id != paper.id:
            self._shown_at = time.monotonic()
        reasons = ""
        if listing.has_reasons:
            lead = "Because of" if listing.sort == "interest" else "In common"
            words = listing.reasons(paper)
            reasons = f"{lead}: {', '.join(words)}" if words else ""
        self.show(paper, listing, reasons, f"{self._results.cursor + 1:,}/{len(listing):,}")

    def move_cursor(self, row: int, *, is_typing: bool = False) -> None:
        """While a key is held, the abstract waits for the last move."""
        now = time.monotonic()
        has_rested = not self._is_behind and now - self._shown_at >= READ_AFTER_SECONDS
        if self.shown and has_rested and not is_typing:
            self.mark_read(self.shown.paper)

        is_held = now - self._moved_at < REPEAT_SECONDS
        self._moved_at = now
        self._results.move_to(row)
        if not is_held:
            self.follow()
        elif not self._is_behind:
            self._is_behind = True
            self.set_timer(REPEAT_SECONDS, self._catch_up)

    def read_on(self) -> None:
        """Page through the abstract, and at its end go to the next paper."""
        self.follow()
        if not self.page_on():
            self.mark_read(self._results.paper)
            left = self._results.cursor
            self.move_cursor(left + 1)
            if self._results.cursor == left:
                self._say("That is the end of the list")

    def read_back(self) -> None:
        """Page back through the abstract, and at its top go to the paper before."""
        self.follow()
        if not self.page_on(-1):
            self.move_cursor(self._results.cursor - 1)

    def mark_read(self, paper: Paper | None) -> None:
        if paper and self._library.marks.mark_read(paper):
            self._on_read()

    def _catch_up(self) -> None:
        pause = REPEAT_SECONDS / 2
        if time.monotonic() - self._moved_at < pause:
            self.set_timer(pause, self._catch_up)
        elif self._is_behind:
            self.follow()
