"""The reader's screen: puts its parts together, and keeps what they show in step."""

from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.reactive import Reactive
from textual.widget import Widget

from index.model import Place, Request
from index.text.safe import safe_line
from tui.context import Context
from tui.main_screen import MainScreen
from tui.paper_actions import undone_message
from tui.reader import wording
from tui.reader.abstract_pane import AbstractPane
from tui.reader.library_actions import choose_fetch, choose_sync_folder, clear_new, show_warnings
from tui.reader.list_actions import ListActions
from tui.reader.navigator import Navigator
from tui.reader.panes import Panes
from tui.reader.projects import ProjectChooser
from tui.reader.search_bar import SearchBar
from tui.widgets.status_line import Label

if TYPE_CHECKING:
    from index.library import News

# These need no results, so they never wait for a search, or for the library to open.
_IMMEDIATE = ("quit", "search", "help", "palette", "theme", "zoom", "suspend")


class ReaderScreen(MainScreen):
    # Textual's own sends the whole screen again whenever the search box takes or leaves the keys.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self, context: Context, first_query: str | None) -> None:
        super().__init__(context)
        self._first_query = first_query
        self.navigator = navigator = Navigator(context, self._show_query, self._show_answer)
        abstract = AbstractPane(context, navigator.results, self._marks_changed)
        self.panes = Panes(navigator, abstract, self._show_status)
        self._search_bar = SearchBar(context, navigator, self.panes)
        self._notice = Label(id="notice")
        self._projects = ProjectChooser(context, navigator)
        self.handlers = {
            **self.app_handlers(),
            **self.panes.handlers(),
            **ListActions(context, navigator, self.panes, self._marks_changed).handlers(),
            "search": self._search_bar.start,
            "history": self._search_bar.recall,
            "project": self._projects.choose,
            "fetch": lambda: choose_fetch(context, navigator),
            "clear_new": lambda: clear_new(context, navigator),
            "sync": lambda: choose_sync_folder(context),
            "warnings": lambda: show_warnings(context),
            "undo": self._undo,
            "quit": context.leave,
        }

    def compose(self) -> ComposeResult:
        self.panes.fit()
        yield from (self._search_bar, self._notice, self.panes, self.status)

    def on_resize(self) -> None:
        self.panes.fit()

    def on_screen_suspend(self) -> None:
        self._search_bar.box.add_class("faded")

    def on_screen_resume(self) -> None:
        self._search_bar.box.remove_class("faded")

    async def press(self, event: events.Key) -> None:
        if self.panes.is_typing:
            await self._search_bar.press(event, self.perform)
        else:
            await super().press(event)

    def paste(self, text: str) -> None:
        self._search_bar.paste(text)

    async def perform(self, action: str) -> None:
        background = self.context.background
        # Each row of the venue pane asks for a search, and a held key must not wait for them all.
        is_among_venues = self.panes.is_on_venues and action in ("up", "down")
        if action not in _IMMEDIATE and not is_among_venues:
            await background.searches.settled()
        if action in _IMMEDIATE or background.is_open:
            await super().perform(action)

    def library_opened(self) -> None:
        typed = self._search_bar.box.value or safe_line(self._first_query or "")
        if typed or self._first_query is not None:
            self.navigator.open_at(Place(Request(typed)))
        else:
            self.navigator.open_at(self.context.library.memory.place())

    def hear(self, news: "News") -> None:
        self._show_status()
        if news.import_ended:
            self.navigator.distrust_view()
        if news.message:
            self._show_papers()  # It may be of a mark that was shown, and is not saved.
            self.context.say(news.message)
        if self.is_active:  # A dialog may be about the paper under the cursor.
            self.navigator.reload_if_changed()

    def _undo(self) -> None:
        library = self.context.library
        project = library.projects.current
        step = library.marks.undo()
        if library.projects.current.key != project.key:
            self._projects.follow()
        else:
            paper = step.papers[0] if step.papers else self.panes.results.paper
            self.navigator.show_undone(paper.id if paper else None)
        self.status.say(undone_message(step, self.size.width))

    def _marks_changed(self) -> None:
        self._show_papers()
        self.navigator.recount()

    def _show_query(self, query: str) -> None:
        self._search_bar.show_query(query)

    def _show_answer(self) -> None:
        view = self.navigator.view
        shelf = self.panes.venues.shelf
        if view and shelf:
            self.panes.results.heading = wording.results_captions(view.request, shelf)
            self.panes.results.footnote = wording.search_notes(view)
            self.panes.results.empty = wording.nothing_found(self.context, view)
        self._show_papers()

    def _show_papers(self) -> None:
        self.panes.results.repaint()
        self.panes.abstract.follow()
        self._show_status()

    def _show_status(self) -> None:
        self._search_bar.show_state()
        notice = wording.notice(self.context)
        self._notice.display = bool(notice.text) and not self.panes.is_reading
        self._notice.styles.height = notice.text.count("\n") + 1
        self._notice.show(notice.text, accented=notice.is_accented)
        if self.panes.is_typing:
            self.status.show(wording.TYPING_HINTS)
        else:
            self.show_hints(wording.hints(self.navigator, self.panes))
