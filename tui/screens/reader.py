"""The reader's keys: moving through the panes, searching, and opening everything else."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from textual import events

from index.errors import Problem
from index.model import SORTS, Decision, Request
from index.text.safe import safe_line
from tui.place import Place
from tui.screens.keyed import key_name
from tui.screens.panes import PanesScreen
from tui.session import Session
from tui.undo import Step
from tui.widgets.pane import Pane
from tui.widgets.search_box import LONGEST_QUERY

if TYPE_CHECKING:
    from index.browse import View

# These need no results, so they never wait for a search, or for the library to open.
_IMMEDIATE = ("quit", "search", "help", "palette", "theme", "zoom")


class ReaderScreen(PanesScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._trail: list[Place] = []  # where "more like this" came from

    def home_place(self) -> Place:
        """The request and the paper to open at next time: those before any "more like this"."""
        return (
            self._trail[0] if self._trail else (self.request, self.paper.id if self.paper else "")
        )

    async def press(self, event: events.Key) -> None:
        if self.typing:
            await self._type(event)
        else:
            await super().press(event)

    async def perform(self, action: str) -> None:
        if action not in _IMMEDIATE and not (self.pane is self.venues and action in ("up", "down")):
            await self.session.searches.settled()
        if (self.session.is_open or action in _IMMEDIATE) and not self.reader.is_leaving:
            await super().perform(action)

    async def _type(self, event: events.Key) -> None:
        action = None if event.is_printable else self.reader.keymap.actions.get(key_name(event))
        at_top = not self.results.cursor and (not self.box.value or self.box.is_recalling)
        if event.key in ("enter", "escape") or (
            event.key == "tab" and not self.box.accept_completion()
        ):
            self._remember_query()
            self.go_to(self.results)
        elif action == "history" or (action == "up" and at_top):
            self.box.recall(self.session.marks.history())
        elif action in ("up", "down", "page_up", "page_down", "palette", "previous_pane"):
            await self.perform(action)
        elif event.key != "tab":
            await self.edit(self.box, event)
        self._search()

    async def paste(self, text: str) -> None:
        self.go_to(self.results, typing=True)
        self.insert(self.box, text[:LONGEST_QUERY])
        self._search()

    def _search(self) -> None:
        if self.box.value != self.request.query:
            self._trail.clear()
            self.ask_for(self.request._replace(query=self.box.value, like=None))

    def _remember_query(self) -> None:
        if self.box.value.strip():
            with suppress(Problem):
                self.session.marks.remember_query(self.box.value.strip())

    def move(self, lines: int) -> None:
        if self.pane is self.results:
            self.select(self.results.cursor + lines)
        elif self.pane.move(lines) and self.pane is self.venues:
            self._enter_shelf()

    def _enter_shelf(self) -> None:
        if (shelf := self.venues.shelf) and shelf.scope != self.request.scope:
            self.ask_for(self.request._replace(scope=shelf.scope))

    def _fold(self, unfolded: bool) -> bool:
        """Fold or unfold the venue under the cursor. Returns whether there was anything to do."""
        shelf = self.venues.shelf
        if self.pane is not self.venues or shelf is None or shelf.unfolded in (None, unfolded):
            return False
        self.ask_for(
            self.request._replace(toggled=self.request.toggled ^ {shelf.scope}), cursor=None
        )
        return True

    def _step(self, by: int, *, wrap: bool = False) -> None:
        place = self.panes.index(self.pane) + by
        self.go_to(
            self.panes[place % len(self.panes) if wrap else max(0, min(place, len(self.panes) - 1))]
        )

    def do_left(self) -> None:
        if self._fold(False):
            return
        if self.pane is self.venues and (shelf := self.venues.shelf) and shelf.depth:
            above = self.venues.shelves[: self.venues.cursor]
            self.move(
                max(at for at, other in enumerate(above) if other.depth < shelf.depth)
                - self.venues.cursor
            )
        self._step(-1)

    def do_right(self) -> None:
        if not self._fold(True):
            self._step(1)

    def do_next_pane(self) -> None:
        self._step(1, wrap=True)

    def do_previous_pane(self) -> None:
        self._step(-1, wrap=True)

    def do_open(self) -> None:
        self._step(1)

    def do_back(self) -> None:
        if self.zoomed:
            self.do_zoom()
        elif self.pane is not self.results:
            self.go_to(self.results)
        elif self._trail:
            self.ask_for(*self._trail.pop())
        elif self.request.query or self.request.scope:
            cleared = (
                self.request._replace(query="")
                if self.request.query
                else self.request._replace(scope="")
            )
            self.ask_for(cleared)

    def do_read_on(self) -> None:
        if self.pane is self.venues:
            _ = self._fold(True) or self._fold(False)
        elif not self.abstract.display:
            self.go_to(self.abstract)
        else:
            self.show_paper()
            if not self.abstract.scroll_lines(max(self.abstract.page - 1, 1)):
                self.mark_read(self.paper)
                self.select(self.results.cursor + 1)

    def do_search(self) -> None:
        self.go_to(self.results, typing=True)
        self.box.select_all()  # Typing starts afresh; an arrow key goes on with the old search.

    def do_history(self) -> None:
        self.go_to(self.results, typing=True)
        self.box.recall(self.session.marks.history())
        self._search()

    def do_sort(self) -> None:
        """A plain listing has no matches to sort by. The natural order is left unset, so it follows the query."""
        if self.view:
            sorts, now = (
                SORTS if self.view.own_sort == "match" else SORTS[1:],
                self.view.results.sort,
            )
            sort = sorts[(sorts.index(now) + 1) % len(sorts)] if now in sorts else sorts[0]
            self.ask_for(self.request._replace(sort=None if sort == self.view.own_sort else sort))

    def do_zoom(self) -> None:
        self.zoomed = not self.zoomed
        self.go_to(self.pane)

    def decide(self, decision: Decision | None) -> None:
        """The same key again takes the decision back."""
        super().decide(
            None if self.session.marks.get(self.current().id).decision == decision else decision
        )

    def undone(self, step: Step) -> None:
        self.ask_for(self.request, step.paper.id)

    def do_similar(self) -> None:
        paper = self.current()
        self._trail.append((self.request, paper.id))
        self.ask_for(Request(like=paper, toggled=self.request.toggled))
        self.go_to(self.results)

    def _listing(self) -> tuple["View", str]:
        """What is listed, and a name for it."""
        if self.view is None or not len(self.view.results):
            raise Problem("No papers are listed")
        request, shelf = self.view.request, self.venues.shelf
        like = f"like {request.like.name or request.like.headline}" if request.like else ""
        parts = (shelf.label if shelf and shelf.scope else "", request.query.strip(), like)
        return self.view, safe_line(" · ".join(filter(None, parts))) or "All"

    def do_overview(self) -> Any:
        from tui.screens.overview import OverviewScreen

        def narrow(addition: str) -> None:
            self._trail.clear()
            # In front, so that an unfinished last word stays last, and still matches as a prefix.
            self.ask_for(self.request._replace(query=f"{addition} {self.request.query}", like=None))
            self.go_to(self.results)

        view, name = self._listing()
        screen = OverviewScreen(name, len(view.results), narrow)
        self.session.overviews.submit(lambda: self.session.browser.overview(view), screen.show)
        return self.app.push_screen(screen)

    def do_triage(self) -> Any:
        from tui.screens.triage import TriageScreen

        view, name = self._listing()
        return self.app.push_screen(TriageScreen(name, view.results))

    def do_export(self) -> Any:
        from tui.sharing import export_papers

        return self.results.results is not None and export_papers(self, self.results.results)

    def do_save_search(self) -> Any:
        marks, shelf, query = self.session.marks, self.venues.shelf, self.request.query.strip()

        def save(name: str) -> None:
            marks.save_search(name or query, f"{self.request.scope} {query}".strip())
            self.marks_changed()

        if query:
            return self.ask(
                "Save this search", "Its name in the venue pane.", query, save, selected=True
            )
        if not (shelf and shelf.saved):
            raise Problem("Search for something first; or select a saved search to forget it")
        marks.forget_search(shelf.label.removeprefix("/"))
        self.ask_for(self.request._replace(query=shelf.saved, scope=""))
        return self.say(
            f"Forgot {shelf.label}; {self.reader.keymap.label('save_search')} saves it again"
        )

    def do_fetch(self) -> Any:
        def fetch(request: str) -> None:
            if request:
                self.session.start_import(fetch=request)
                self.show_status()

        if self.session.only:
            raise Problem(
                "This run reads only what --from named; start paperpane without it to fetch"
            )
        return self.ask(
            "Fetch a conference",
            "A venue and a year, such as iclr 2026, or a web address.",
            "",
            fetch,
        )

    def do_warnings(self) -> Any:
        from tui.screens.pages import Page

        if not (warnings := self.reader.config.mistakes + self.session.warnings):
            raise Problem("There are no warnings")
        rows = [("·", warning) for warning in warnings]
        return self.app.push_screen(Page("Warnings", [("Everything else works as usual.", rows)]))

    def do_quit(self) -> None:
        self.reader.leave()

    def on_descendant_focus(self) -> None:
        if self.typing:  # The box was clicked.
            self.go_to(self.results, typing=True)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        self.go_to(message.pane)
        if message.row is None:
            return
        if message.pane is self.venues and message.row == self.venues.cursor:
            self.do_read_on()
        elif message.pane is self.venues:
            self.move(message.row - self.venues.cursor)
        elif message.pane is self.results:
            self.select(message.row)
            if message.double:
                self.go_to(self.abstract)
