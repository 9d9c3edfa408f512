"""The three panes and the search box: their layout, which one has the keys, and keeping them true to the request."""

import time
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal

from index.errors import IndexDamaged, Problem
from index.model import Paper, Request
from index.text.safe import safe_line
from tui.labels import counted
from tui.screens.paper_screen import PaperScreen
from tui.session import Session
from tui.widgets.pane import Pane
from tui.widgets.paper_pane import Shown
from tui.widgets.result_list import ResultList
from tui.widgets.search_box import SearchBox
from tui.widgets.status_line import Hint, Label, RightLabel
from tui.widgets.venue_list import VenueList

if TYPE_CHECKING:
    from index.browse import View

WIDE, NARROW, SHORT = 120, 60, 15  # columns, columns, rows
READ_AFTER_SECONDS = 3.0
REPEAT_SECONDS = (
    0.08  # Moves closer together than this are a held key: the abstract waits for the last.
)
PROGRESS_WIDTH = 16

SAMPLE_NOTICE = "Sample: model-written digests · {} fetches real papers, or put lists in seeds/"
SAMPLE_NOTICE_INSTALLED = (
    "Sample: model-written digests · {} fetches real papers, or paperpane add PATH"
)


class PanesScreen(PaperScreen):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.request = Request()
        self.view: View | None = None
        self.box = SearchBox(self._completion)
        self.venues = VenueList()
        self.results = ResultList(session.marks.get, session.handle)
        self.panes: tuple[Pane, ...] = (self.venues, self.results, self.abstract)
        self.current_pane: Pane = self.results
        self.zoomed = False
        self._prompt, self._count, self._notice = (
            Label(id="prompt"),
            RightLabel(id="count"),
            Label(id="notice"),
        )
        self._grid = Container(*self.panes, id="panes")
        self._shown_at = 0.0
        self._moved_at = 0.0
        self._paper_is_due = False
        self._counts_are_due = False

    def compose(self) -> ComposeResult:
        self._notice.display = False
        self.results.empty = "Opening the library…"
        self._arrange()
        self.show_status()
        yield Horizontal(self._prompt, self.box, self._count, id="top")
        yield from (self._notice, self._grid, self.status)

    @property
    def pane(self) -> Pane:
        return self.current_pane

    @property
    def paper(self) -> Paper | None:
        return self.results.paper

    def current(self) -> Paper:
        if (
            self.view and self.view.request != self.request
        ):  # The search failed, and the list is an older one.
            raise Problem("The list is not ready; try again in a moment")
        return super().current()

    @property
    def typing(self) -> bool:
        return self.focused is self.box

    def on_resize(self, _: events.Resize) -> None:
        self._arrange()
        self.show_status()

    def _arrange(self) -> None:
        width, height = self.app.size
        single = self.zoomed or width < NARROW or (width < WIDE and height < SHORT)
        self._grid.set_class(single, "single").set_class(not single and width >= WIDE, "wide")
        for pane in self.panes:
            pane.display = not single or pane is self.current_pane
            if pane.active != (active := pane is self.current_pane and not self.typing):
                pane.active = active
                pane.repaint()

    def go_to(self, pane: Pane, *, typing: bool = False) -> None:
        self.current_pane = pane
        self.set_focus(self.box if typing else None)
        if pane is self.abstract:
            self.mark_read(self.paper)
        self._arrange()
        self.show_status()

    def _completion(self, query: str) -> str | None:
        with suppress(IndexDamaged):
            return self.session.library.complete(query) if self.view else None
        return None

    def ask_for(self, request: Request, cursor: str | None = "") -> None:
        """`cursor` is the id of the paper to select; "" is the top, and None stays where the user is."""
        self.request = request
        if self.box.value != request.query:
            self.box.set_text(request.query)
        if self.session.is_open:
            self._counts_are_due = False
            self.session.ask(request, partial(self._show_view, cursor))

    def _show_view(self, cursor: str | None, view: "View") -> None:
        place = 0
        if cursor is None:
            cursor, place = self.paper.id if self.paper else "", self.results.cursor
        if cursor and (found := view.results.place_of(cursor)) is not None:
            place = found
        self.view, self.request = view, view.request
        self.results.empty = self._nothing_found(view)
        self.results.show(view.results, place, with_editions=not view.is_one_edition)
        self._show_shelves(view)

    def _show_shelves(self, view: "View") -> None:
        self.venues.show(view.shelves, view.request.scope)
        if shelf := self.venues.shelf:
            title = (
                f"Like {like.name or like.headline}" if (like := view.request.like) else "Results"
            )
            progress = f"{shelf.read:,} of {shelf.papers:,} read" if shelf.read and not like else ""
            self.results.heading = (
                f"{title} · {safe_line(shelf.label)}" if shelf.scope else title,
                progress,
            )
        self.results.repaint()
        self.show_paper()
        self.show_status()
        if self._counts_are_due:
            self.marks_changed()

    def marks_changed(self) -> None:
        """Update the counts but not the list: a paper that was just judged must not vanish from under the cursor."""
        self.results.repaint()
        self.show_paper()
        # Asking now would displace the request that is under way, so the counts take their turn after it.
        self._counts_are_due = not self.session.searches.is_idle
        if not self._counts_are_due:
            self.session.ask(self.request, self._show_counts)

    def _show_counts(self, view: "View") -> None:
        """Unless the list no longer fits them: its shelf has gone, or the index has changed."""
        if (
            self.view
            and view.request == self.view.request
            and view.results.papers is self.view.results.papers
        ):
            self._show_shelves(view)
        else:
            self._show_view(None, view)

    def _nothing_found(self, view: "View") -> str:
        label = self.reader.keymap.label
        if self.session.progress:
            return "Indexing… papers appear as they are ready."
        if not view.library_size:
            return f"The library holds no papers.\n\n{label('fetch')} fetches a conference; paperpane add PATH adds files."
        if elsewhere := view.request.scope and view.shelves[0].hits:
            return (
                f"Nothing here, but {elsewhere:,} under All.\n\n{label('left')} goes to the venues."
            )
        return f"Nothing found.\n\nTry fewer words or filters; {label('back')} clears the search."

    def show_paper(self) -> None:
        self._paper_is_due = False
        paper, results, before = self.paper, self.results.results, self.abstract.shown
        if paper is None or results is None:
            self.abstract.show(None)
            return
        if before is None or before.paper.id != paper.id:
            self._shown_at = time.monotonic()
        reasons = ""
        with suppress(IndexDamaged):  # The next search meets it too, and has the index rebuilt.
            reasons = f"In common: {', '.join(results.reasons(paper))}" if results.reasons else ""
        shown = Shown(
            paper, self.session.marks.get(paper.id), results.highlights, self.raw, reasons
        )
        self.abstract.show(shown, f"{self.results.cursor + 1:,}/{len(results):,}")

    def select(self, place: int) -> None:
        now, shown = time.monotonic(), self.abstract.shown
        if (
            shown
            and not self._paper_is_due
            and not self.typing
            and now - self._shown_at >= READ_AFTER_SECONDS
        ):
            self.mark_read(shown.paper)
        held, self._moved_at = now - self._moved_at < REPEAT_SECONDS, now
        self.results.move_to(place)
        if not held:
            self.show_paper()
        elif not self._paper_is_due:
            self._paper_is_due = True
            self.set_timer(REPEAT_SECONDS, self._catch_up)

    def _catch_up(self) -> None:
        if time.monotonic() - self._moved_at < REPEAT_SECONDS / 2:
            self.set_timer(REPEAT_SECONDS / 2, self._catch_up)
        elif self._paper_is_due:
            self.show_paper()

    def mark_read(self, paper: Paper | None) -> None:
        if paper and not self.session.marks.get(paper.id).read:
            with suppress(Problem):  # In a read-only home, reading must still be quiet.
                self.session.marks.set_read(paper.id)
                self.marks_changed()

    def show_status(self) -> None:
        session, view = self.session, self.view
        self._prompt.show("/", accented=self.typing)
        self.box.placeholder = "" if self.typing else "search"
        count = ""
        if view:
            order = "source order" if view.results.sort == "source" else f"by {view.results.sort}"
            count = f"{len(view.results):,} of {view.library_size:,}" + f" · {order}" * (
                self.app.size.width >= NARROW
            )
        self._count.styles.width = max(len(count) + 2, self._count.size.width if self.typing else 0)
        self._count.show(count)

        warnings = self.reader.config.mistakes + session.warnings
        notice = session.progress.describe(PROGRESS_WIDTH) if session.progress else ""
        if not notice and warnings:
            notice = f"{self.reader.keymap.label('warnings')} {counted(len(warnings), 'warning')}: {warnings[0]}"
        elif not notice and session.is_sample:
            words = SAMPLE_NOTICE if session.home.seeds else SAMPLE_NOTICE_INSTALLED
            notice = words.format(self.reader.keymap.label("fetch"))
        self._notice.display = bool(notice)
        self._notice.show(notice, accented=bool(warnings or session.progress))

        self.status.note = "; ".join(view.results.notes) if view else ""
        self.status.hints = self._hints()
        self.status.repaint()

    def _hints(self) -> list[Hint]:
        if self.typing:
            return [
                ("↑↓", "move"),
                ("tab", "complete"),
                ("ctrl+r", "history"),
                ("enter", "results"),
                ("esc", "back"),
            ]
        own = [
            ("copy", "copy"),
            ("keep", "keep"),
            ("note", "note"),
            ("similar", "similar"),
            ("triage", "triage"),
        ]
        if self.current_pane is self.venues:
            own = [
                ("open", "papers"),
                ("right", "unfold"),
                ("overview", "overview"),
                ("triage", "triage"),
            ]
        first = ("back", "back") if self.request.like or self.zoomed else ("search", "search")
        return self.hints(
            first, *own, ("export", "export"), ("zoom", "zoom"), ("help", "help"), ("quit", "quit")
        )
