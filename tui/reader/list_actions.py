"""The reader's actions on its list: leaving it for another, and working on the selected papers."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from index.errors import Problem
from index.home import absolute
from index.model import DECISION_NAMES, EVERYTHING, FOR_YOU, Brief, Decision, Paper, Place, Request
from tui.actions import Handlers
from tui.context import Context
from tui.dialogs.dialog import Prompt
from tui.dialogs.files import completed_path, files_named
from tui.dialogs.menus import Choice, MenuItem, numbered
from tui.labels import counted, short_path
from tui.paper_actions import edit_tags, paper_handlers
from tui.reader.navigator import Navigator
from tui.reader.panes import Panes
from tui.sharing import PaperSet, choose_export, copy_all_as, copy_papers, export_as

if TYPE_CHECKING:
    from tui.map.screen import Route

MOST_SELECTED = 10_000  # Each marked paper is copied into the marks, and the reader waits for that.


class ListActions:
    def __init__(
        self, context: Context, navigator: Navigator, panes: Panes, on_change: Callable[[], None]
    ) -> None:
        self._context = context
        self._navigator = navigator
        self._panes = panes
        self._results = panes.results
        self._on_change = on_change
        self._for_one = paper_handlers(context, navigator.current_paper, panes.abstract, on_change)
        self._last_map: Route | None = None

    def handlers(self) -> Handlers:
        return {
            **self._for_one,
            "select": partial(self._select, self._results.toggle_range),
            "select_all": partial(self._select, self._results.toggle_all),
            "keep": partial(self._decide, "keep"),
            "maybe": partial(self._decide, "maybe"),
            "skip": partial(self._decide, "skip"),
            "tag": self._tag,
            "copy": self._copy,
            "copy_as": self._copy_as,
            "export": self._export,
            "similar": self._more_like_this,
            "authors": self._choose_author,
            "like_file": self._ask_for_draft,
            "overview": self._open_map,
            "triage": self._start_triage,
            "sort": self._navigator.next_sort,
            "save_search": self._save_or_forget_search,
        }

    def _select(self, toggle: Callable[[], None]) -> None:
        self._navigator.listed()
        toggle()
        self._on_change()

    def _papers(self) -> list[Paper]:
        """The selected ones, or else the one under the cursor."""
        rows = self._results.selected_rows
        if not rows:
            return [self._navigator.current_paper()]
        if len(rows) > MOST_SELECTED:
            raise Problem(f"That takes at most {counted(MOST_SELECTED)} at once; narrow the list")
        listing = self._navigator.listed().listing
        return [listing[row] for row in rows]

    def _marked(self) -> None:
        self._results.select_none()
        self._on_change()

    def _decide(self, decision: Decision) -> None:
        papers = self._papers()
        outcome = self._context.library.marks.toggle(papers, decision)
        if self._results.selected_rows:
            undo = self._context.keymap.label("undo")
            done = f"{DECISION_NAMES[outcome]}: {counted(len(papers))}"
            self._context.say(f"{done}; {undo} undoes that")
        self._marked()

    def _tag(self) -> None:
        edit_tags(self._context, self._papers(), self._marked)

    def _copy(self) -> None:
        if self._results.selected_rows:
            copy_papers(self._context, self._papers(), "text")
        else:
            self._for_one["copy"]()

    def _copy_as(self) -> None:
        if self._results.selected_rows:
            copy_all_as(self._context, self._papers())
        else:
            self._for_one["copy_as"]()

    def _export(self) -> None:
        view = self._navigator.view
        if view and (rows := self._results.selected_rows):
            papers = PaperSet("papers", len(rows), (view.listing[row] for row in rows))
            export_as(self._context, papers)
        elif view:
            choose_export(self._context, view, self._results.paper)

    def _branch_off(self, place: Place, on_return: Callable[[], None] | None = None) -> None:
        self._navigator.branch_off(place, on_return)
        self._panes.go_to(self._results)

    def _more_like_this(self) -> None:
        self._branch_off(Place(Request(like=self._navigator.current_paper())))

    def _choose_author(self) -> None:
        paper = self._navigator.current_paper()
        if not paper.authors:
            raise Problem("This paper's source names no authors")
        items = []
        for work in self._context.library.authors_of(paper):
            search = partial(self._branch_off, Place(Request(work.query)))
            detail = f"{counted(work.papers)} " if work.papers else ""
            items.append(MenuItem(work.name, search, detail=detail))
        Choice(self._context, "Whose papers?", numbered(items)).open()

    def _ask_for_draft(self) -> None:
        context = self._context

        def show(brief: Brief) -> None:
            context.say("")
            self._navigator.branch_off(Place(Request(brief=brief)))

        def named(typed: str) -> None:
            if paths := files_named(typed):
                context.say("Reading…")
                context.background.run(partial(context.library.read_brief, paths), show)
            elif typed:
                raise Problem(f"{typed}: no such file in {short_path(absolute('.'))}")

        title = "The closest papers that it does not cite"
        about = "A draft (LaTeX, Markdown or text) or any file of papers; several, with spaces."
        Prompt(context, title, about, named, complete=completed_path).open()

    def _open_map(self) -> None:
        """Where it was left, if it is of the same list."""
        from tui.map.screen import Route  # The first frame does not wait for it.

        view = self._navigator.listed()
        route = self._last_map
        if not (route and route.overview and route.overview.is_of(view)):
            route = Route(view, self._navigator.list_name())
        self._show_map(route)

    def _show_map(self, route: "Route") -> None:
        from tui.map.screen import MapScreen

        self._last_map = route
        list_part = partial(self._branch_off, on_return=partial(self._show_map, route))
        MapScreen(self._context, route, list_part).open()

    def _start_triage(self) -> None:
        from tui.triage import TriageScreen  # The first frame does not wait for it.

        library, navigator = self._context.library, self._navigator
        view = navigator.listed()
        pool, query = view.listing, view.whole_query
        if view.request.scope == FOR_YOU and not view.request.is_for_likeness:
            query = view.request.query  # With its judged papers, so that it resumes where it was.
            pool = library.search(query)
        if view.request.part:
            query = ""  # So that it does not go on beyond the part.
        session = library.triage(pool, query)
        name = navigator.list_name()
        TriageScreen(self._context, name, session, navigator.reload_if_changed).open()

    def _save_or_forget_search(self) -> None:
        context, navigator = self._context, self._navigator
        request = navigator.request
        query = request.query.strip()
        shelf = navigator.venues.shelf

        def save(name: str) -> None:
            context.library.save_search(name or query, query, request.scope)
            navigator.recount()

        if request.part:
            raise Problem(
                "A part of the map is no search to save; tag its papers to keep them together"
            )
        if query:
            explanation = "Its name in the venue pane."
            Prompt(context, "Save this search", explanation, save, suggestion=query).open()
        elif shelf and shelf.saved_name and (saved := shelf.scope.saved_query):
            context.library.projects.forget_search(shelf.saved_name)
            navigator.go_to(Place(request._replace(query=saved, scope=EVERYTHING)))
            key = context.keymap.label("save_search")
            context.say(f"Forgot {shelf.label}; {key} saves it again")
        else:
            raise Problem("Search for something first; or select a saved search to forget it")
