"""The map's screen: the open page, and where there is room the page of the row under the cursor."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal

from index.errors import Problem
from index.model import Place
from index.text.safe import safe_line, safe_text
from tui.actions import movement_handlers
from tui.context import Context
from tui.main_screen import MainScreen
from tui.map.page_pane import PagePane
from tui.map.rows import Choice, PaperRow
from tui.triage import TriageScreen
from tui.widgets.pane import Pane

if TYPE_CHECKING:
    from index.library import Overview, Page, View

T = TypeVar("T")

WIDE = 140  # columns from which two pages show
MOST_AUTHORS = 4  # in a paper's preview

_HINTS = {
    "right": "open",
    "open": "list",
    "triage": "triage",
    "next_pane": "next section",
    "help": "help",
    "back": "back",
}
_OWN_HELP = {
    "open": "List these papers",
    "triage": "Triage these papers",
    "right": "Open: subtopics and more",
    "read_on": "Open: subtopics and more",
    "left": "Up a level",
    "back": "Up a level; close the map",
    "next_pane": "Next section",
    "previous_pane": "Previous section",
    "overview": "Close the map",
    "quit": "Close the map; ctrl+c quits",
}
_WAYS_OUT = ("back", "quit", "overview")
_LEAPS = ("next_pane", "previous_pane", "bottom", "half_down", "page_down")


@dataclass
class Stop:
    page: "Page"
    cursor: int = 0
    top: int = 0


@dataclass
class Route:
    """Where the user is on a map. It outlasts the screen, so that the map reopens there."""

    view: "View"  # the list that is mapped
    name: str
    overview: "Overview | None" = None  # once it is made
    stops: list[Stop] = field(default_factory=list)  # from the first page to the open one

    @property
    def title(self) -> str:
        """The list's name gives way to those of the regions."""
        names = [stop.page.region.name for stop in self.stops[1:]]
        return " › ".join(["Map", *names[-2:]]) if names else f"Map · {self.name}"

    @property
    def is_incomplete(self) -> bool:
        """Whether the open page is the first, and still has only what the map opens on."""
        return self.overview is not None and self.stops[-1].page is self.overview.first_page


class MapScreen(MainScreen):
    first_in_help = ("down", "up", "right", "left", "open", "triage", "next_pane", "back")
    own_help = _OWN_HELP

    def __init__(self, context: Context, route: Route, on_list: Callable[[Place], None]) -> None:
        super().__init__(context)
        self._route = route
        self._on_list = on_list
        self._worker = context.background.maps
        self._is_loading = False  # a page that is to open; a preview holds up no key
        self._pane = pane = PagePane()
        self._preview = PagePane()
        pane.active = True
        pane.say(route.title)
        self._preview.say("")
        self.handlers = {
            **movement_handlers(pane.move, lambda: pane.page),
            "next_pane": partial(pane.move_by_section, 1),
            "previous_pane": partial(pane.move_by_section, -1),
            "right": self._descend,
            "read_on": self._descend,
            "left": self._ascend,
            "open": self._list,
            "triage": self._triage,
            "help": self.show_help,
            "back": self._back,
            "overview": self.close,
            "quit": self.close,
        }

    def compose(self) -> ComposeResult:
        yield from (Horizontal(self._pane, self._preview, id="map"), self.status)

    def on_mount(self) -> None:
        self._preview.display = self.app.size.width >= WIDE
        self.show_hints(_HINTS)
        self._refresh_map()
        if self._route.stops:
            self._show_page()

    def on_resize(self) -> None:
        self._preview.display = self.app.size.width >= WIDE
        self._show_more()

    async def perform(self, action: str) -> None:
        if self._must_wait(action):
            await self._worker.settled()
        await super().perform(action)
        if self.is_active:
            self._cursor_moved()

    def on_pane_clicked(self, click: Pane.Clicked) -> None:
        if click.row is None or self._is_loading or not self.is_active:
            return
        if click.pane is self._preview:
            if isinstance(self._pane.choice, PaperRow):
                return
            self._descend()
        self._pane.move_to(click.row)
        self._cursor_moved()
        try:
            if click.is_double:
                self._list()
        except Problem as problem:
            self.context.report(problem)

    def _must_wait(self, action: str) -> bool:
        """So that a burst of keys does what the same keys would do slowly."""
        if not self._route.stops:  # A large map that is still being made can be left.
            return action not in _WAYS_OUT
        is_on_last_row = self._pane.cursor == self._pane.length - 1
        leaves_the_rows = action in _LEAPS or (action == "down" and is_on_last_row)
        return self._is_loading or (self._route.is_incomplete and leaves_the_rows)

    @property
    def _overview(self) -> "Overview":
        assert self._route.overview is not None  # No page shows before it is made.
        return self._route.overview

    def _refresh_map(self) -> None:
        """Makes it, or takes up what has been read and kept since it was last shown."""
        route = self._route
        browser = self.context.library.browser

        def work() -> "Overview":
            if route.overview is None:
                route.overview = browser.overview(route.view, route.name)
            else:
                route.overview.recount()
            return route.overview

        def show(overview: "Overview") -> None:
            route.stops = route.stops or [Stop(overview.first_page)]
            self._show_page()

        self._load(work, show)

    def _load(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Keys wait for it."""
        self._is_loading = True
        self._fetch(work, then)

    def _fetch(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        def attempt() -> T | Problem:
            try:
                return work()
            except Problem as problem:
                return problem

        def land(answer: T | Problem) -> None:
            self._is_loading = False
            if not self.is_attached:  # The map has been closed.
                return
            if not isinstance(answer, Problem):
                then(answer)
            elif self._pane.length:
                self.status.say(str(answer))
            else:
                self._pane.say(self._route.title, str(answer))

        self._worker.submit(attempt, land)

    def _show_page(self) -> None:
        stop = self._route.stops[-1]
        self._pane.show(self._route.title, self._overview, stop.page, stop.cursor, stop.top)
        self._show_more()

    def _cursor_moved(self) -> None:
        if self._pane.length and not self._is_loading:
            stop = self._route.stops[-1]
            stop.cursor = self._pane.cursor
            stop.top = self._pane.top
            self._show_more()

    def _show_more(self) -> None:
        """What no key waits for: the rest of the first page, and then the preview."""
        if self._is_loading:
            return
        if self._route.is_incomplete:
            whole_page = partial(self._overview.page, self._overview.first_page.region)
            self._fetch(whole_page, self._complete_first_page)
        elif self._pane.choice and self._preview.display:
            self._show_preview(self._pane.choice)

    def _show_preview(self, choice: Choice) -> None:
        overview = self._overview
        if isinstance(choice, PaperRow):
            paper = choice.paper
            head = filter(None, [paper.headline, paper.author_line(MOST_AUTHORS)])
            text = "\n".join([*head, "", paper.text])
            self._preview.say(" · ".join(paper.byline), safe_text(text))
        elif page := overview.page_if_ready(choice.region):
            self._preview.show(choice.region.name, overview, page)
        else:
            self._preview.say(choice.region.name)
            self._fetch(partial(overview.page, choice.region), lambda _: self._show_more())

    def _complete_first_page(self, page: "Page") -> None:
        route, pane = self._route, self._pane
        route.stops[0].page = page
        if len(route.stops) == 1:
            pane.show(route.title, self._overview, page, pane.cursor, pane.top)
            self._cursor_moved()

    def _descend(self) -> None:
        choice = self._pane.choice
        if choice is None or isinstance(choice, PaperRow):
            self._list()
        elif page := self._overview.page_if_ready(choice.region):
            self._enter(page)
        else:
            self._load(partial(self._overview.page, choice.region), self._enter)

    def _enter(self, page: "Page") -> None:
        self._route.stops.append(Stop(page))
        self._show_page()

    def _ascend(self) -> None:
        if len(self._route.stops) > 1:
            self._route.stops.pop()
            self._show_page()

    def _back(self) -> None:
        if len(self._route.stops) > 1:
            self._ascend()
        else:
            self.close()

    def _list(self) -> None:
        if choice := self._pane.choice:
            paper_id = choice.paper.id if isinstance(choice, PaperRow) else None
            place = Place(self._overview.request(choice.region), paper_id)
            self.close()
            self._on_list(place)

    def _triage(self) -> None:
        if choice := self._pane.choice:
            session = self.context.library.triage(self._overview.listing(choice.region))
            name = safe_line(choice.region.name)
            TriageScreen(self.context, name, session, self._refresh_map).open()
