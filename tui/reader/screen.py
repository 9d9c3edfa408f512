"""The reader's screen: puts its parts together, and gives each action its handler."""

from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from index.model import Place, Request
from index.text.safe import safe_line
from tui.actions import Handlers, offered
from tui.context import Context
from tui.dialogs.help import show_help
from tui.dialogs.palette import show_commands, show_themes
from tui.paper_actions.handlers import paper_handlers
from tui.paper_actions.marking import undone_message
from tui.reader import list_actions, wording
from tui.reader.fetching import choose_fetch
from tui.reader.many import Many
from tui.reader.maps import Maps
from tui.reader.moves import Moves
from tui.reader.navigator import Navigator
from tui.reader.panes import NARROW, Panes
from tui.reader.place_keeper import PlaceKeeper
from tui.reader.projects import ProjectChooser
from tui.reader.result_list import ResultList
from tui.reader.search_bar import SearchBar, SearchBox
from tui.reader.search_keys import SearchKeys
from tui.reader.selection import Selection
from tui.reader.syncing import choose_sync_folder
from tui.reader.venue_list import VenueList
from tui.widgets.label import Label
from tui.widgets.pane import Pane
from tui.widgets.paper_pane import PaperPane
from tui.widgets.status_line import StatusLine

if TYPE_CHECKING:
    from index.library import News

# These need no results, so they never wait for a search, or for the library to open.
_IMMEDIATE = ("quit", "search", "help", "palette", "theme", "zoom", "suspend")


class ReaderScreen(Screen[None]):
    AUTO_FOCUS = ""
    # Textual's own sends the whole screen again whenever the search box takes or leaves the keys.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self, context: Context, first_query: str | None) -> None:
        super().__init__()
        self.context = context
        self._first_query = first_query
        self._box = SearchBox(self._completion)
        self._search_bar = SearchBar(self._box)
        self._notice = Label(id="notice")
        self._status = StatusLine()
        venues = VenueList()
        results = ResultList(context.library)
        abstract = PaperPane()
        self.panes = Panes(venues, results, abstract)
        self.navigator = Navigator(context, self._box, venues, results, self._show_answer)
        self.place_keeper = PlaceKeeper(context, self.navigator)
        self._selection = Selection(context, results, abstract, self._marks_changed)
        self._moves = Moves(self.panes, self._box, self.navigator, self._selection, self._arrange)
        self._search_keys = SearchKeys(context, self._box, self.navigator, self._moves)
        self._projects = ProjectChooser(context, self.navigator, self.place_keeper)
        self.handlers = self._handlers()

    def _handlers(self) -> Handlers:
        context = self.context
        navigator = self.navigator
        venues = self.panes.venues
        abstract = self.panes.abstract
        for_one = {
            **self._moves.handlers(),
            **paper_handlers(context, navigator.selected_paper, abstract, self._marks_changed),
        }
        many = Many(context, navigator, self.panes.results, self._marks_changed)
        return {
            **for_one,
            **many.handlers(for_one),
            "search": self._search_keys.start,
            "history": self._search_keys.recall,
            "similar": self._more_like_this,
            "authors": self._authors,
            "overview": Maps(context, navigator, self._moves.go_to_results).open,
            "sort": navigator.next_sort,
            "save_search": lambda: list_actions.save_or_forget_search(
                context, navigator, venues.shelf
            ),
            "like_file": lambda: list_actions.list_like_files(context, navigator),
            "clear_new": lambda: list_actions.clear_new(context, navigator),
            "undo": self._undo,
            "triage": lambda: list_actions.start_triage(context, navigator),
            "project": self._projects.choose,
            "fetch": self._fetch,
            "sync": lambda: choose_sync_folder(context),
            "warnings": lambda: list_actions.show_warnings(context),
            "theme": lambda: show_themes(context),
            "help": lambda: show_help(context, offered(self.handlers)),
            "palette": lambda: show_commands(context, offered(self.handlers), self._perform),
            "suspend": context.window.suspend_to_shell,
            "quit": context.window.leave,
        }

    def compose(self) -> ComposeResult:
        self._arrange()
        yield from (self._search_bar, self._notice, self.panes, self._status)

    async def press(self, event: events.Key) -> None:
        self._status.say("")
        if self._moves.is_typing:
            await self._search_keys.press(event, self._perform)
        elif (action := self.context.keymap.action(event)) and action in self.handlers:
            await self._perform(action)

    def paste(self, text: str) -> None:
        self._search_keys.paste(text)

    def library_opened(self) -> None:
        typed = self._box.value or safe_line(self._first_query or "")
        if typed or self._first_query is not None:
            self.navigator.open_at(Place(Request(typed)))
        else:
            self.navigator.open_at(self.context.library.memory.place())

    def hear(self, news: "News") -> None:
        self._show_status()
        if news.import_ended:
            self.navigator.distrust_view()
        if news.message:
            self.panes.results.repaint()  # It may be of a mark that was shown, and is not saved.
            self._selection.show()
            self.context.window.say(news.message)
        if self.is_active:  # A dialog may be about the paper under the cursor.
            self.navigator.reload_if_changed()

    def on_screen_suspend(self) -> None:
        self._box.add_class("faded")

    def on_screen_resume(self) -> None:
        self._box.remove_class("faded")

    def on_resize(self) -> None:
        self._arrange()

    def on_descendant_focus(self) -> None:
        if self._moves.is_typing:  # The box was clicked.
            self._moves.start_typing()

    def on_pane_clicked(self, click: Pane.Clicked) -> None:
        self._moves.click(click)

    async def _perform(self, action: str) -> None:
        background = self.context.background
        # Each row of the venue pane asks for a search, and a held key must not wait for them all.
        is_among_venues = self._moves.is_on_venues and action in ("up", "down")
        if action not in _IMMEDIATE:
            if not is_among_venues:
                await background.searches.settled()
            if not background.is_open:
                return
        if not self.context.window.is_leaving:
            self.handlers[action]()

    def _completion(self, query: str) -> str | None:
        return self.context.library.complete(query) if self.navigator.view else None

    def _undo(self) -> None:
        library = self.context.library
        project = library.projects.current
        step = library.marks.undo()
        if library.projects.current.key != project.key:
            self._projects.follow()
        else:
            paper = step.papers[0] if step.papers else self.panes.results.paper
            self.navigator.go_to(Place(self.navigator.request, paper.id if paper else None))
        self._status.say(undone_message(step, self.size.width))

    def _more_like_this(self) -> None:
        paper = self.navigator.selected_paper()
        self.navigator.branch_off(Request(like=paper))
        self._moves.go_to_results()

    def _authors(self) -> None:
        paper = self.navigator.selected_paper()

        def search(query: str) -> None:
            self.navigator.branch_off(Request(query))
            self._moves.go_to_results()

        list_actions.choose_author(self.context, paper, search)

    def _fetch(self) -> None:
        view = self.navigator.view
        choose_fetch(self.context, wording.missing_arxiv_id(self.context, view) if view else None)

    def _marks_changed(self) -> None:
        self.panes.results.repaint()
        self._selection.show()
        self._show_status()
        self.navigator.recount()

    def _show_answer(self) -> None:
        view = self.navigator.view
        shelf = self.panes.venues.shelf
        if view and shelf:
            self.panes.results.heading = wording.results_captions(view.request, shelf)
            self.panes.results.footnote = wording.search_notes(view)
            self.panes.results.empty = wording.nothing_found(self.context, view)
        self.panes.results.repaint()
        self._selection.show()
        self._show_status()

    def _arrange(self) -> None:
        width, height = self.app.size
        self.panes.fit(width, height, has_keys=not self._moves.is_typing)
        self._show_status()

    def _show_status(self) -> None:
        view = self.navigator.view
        is_typing = self._moves.is_typing
        with_order = self.app.size.width >= NARROW
        count = wording.count(view, with_order=with_order) if view else ""
        widest = wording.widest_count(view, with_order=with_order) if view else ""
        self._search_bar.show(count, widest, is_typing=is_typing)

        notice = wording.notice(self.context)
        self._notice.display = bool(notice.text) and not self.panes.is_reading
        self._notice.styles.height = notice.text.count("\n") + 1
        self._notice.show(notice.text, accented=notice.is_accented)

        hints = wording.TYPING_HINTS
        if not is_typing and self.panes.results.selected_rows:
            hints = wording.selection_hints(self.context)
        elif not is_typing and self.panes.current is self.panes.abstract:
            hints = wording.reading_hints(self.context)
        elif not is_typing:
            can_go_back = self.panes.is_zoomed or self.navigator.has_branched_off
            on_venues = self._moves.is_on_venues
            hints = wording.hints(self.context, view, on_venues=on_venues, can_go_back=can_go_back)
        self._status.show(hints)
