"""The actions that take the selected papers, or else the one under the cursor."""

from collections.abc import Callable

from index.errors import Problem
from index.model import DECISION_NAMES, Decision, Paper
from tui.actions import Handlers
from tui.context import Context
from tui.labels import counted
from tui.paper_actions.marking import edit_tags
from tui.paper_actions.sharing import copy_all_as, copy_export
from tui.reader.exporting import export_papers, export_selected
from tui.reader.navigator import Navigator
from tui.reader.result_list import ResultList

MOST_SELECTED = 10_000  # Each marked paper is copied into the marks, and the reader waits for that.


class Many:
    def __init__(
        self,
        context: Context,
        navigator: Navigator,
        results: ResultList,
        on_change: Callable[[], None],
    ) -> None:
        self._context = context
        self._navigator = navigator
        self._results = results
        self._on_change = on_change

    def handlers(self, for_one: Handlers) -> Handlers:
        """`for_one` has those that serve while nothing is selected."""

        def either(name: str, for_many: Callable[[], None]) -> Callable[[], None]:
            return lambda: (for_many if self._results.selected_rows else for_one[name])()

        context = self._context
        export = context.library.export
        return {
            "select": lambda: self._toggle_selection(self._results.select_from_cursor),
            "select_all": self._select_all,
            "keep": lambda: self._decide("keep"),
            "maybe": lambda: self._decide("maybe"),
            "skip": lambda: self._decide("skip"),
            "export": self._export,
            "tag": either("tag", lambda: edit_tags(context, self._papers(), self._select_none)),
            "copy": either("copy", lambda: copy_export(context, export(self._papers(), "text"))),
            "copy_as": either("copy_as", lambda: copy_all_as(context, self._papers())),
            "back": either("back", self._select_none),
        }

    def _papers(self) -> list[Paper]:
        rows = self._results.selected_rows
        if not rows:
            return [self._navigator.selected_paper()]
        if len(rows) > MOST_SELECTED:
            raise Problem(f"That takes at most {counted(MOST_SELECTED)} at once; narrow the list")
        listing = self._navigator.listed().listing
        return [listing[row] for row in rows]

    def _toggle_selection(self, select: Callable[[], None]) -> None:
        self._navigator.listed()
        (self._results.select_none if self._results.selected_rows else select)()
        self._on_change()

    def _select_all(self) -> None:
        if len(self._results.selected_rows) < self._results.length:
            self._results.select_none()
        self._toggle_selection(self._results.select_all)

    def _select_none(self) -> None:
        self._results.select_none()
        self._on_change()

    def _decide(self, decision: Decision) -> None:
        papers = self._papers()
        outcome = self._context.library.marks.toggle(papers, decision)
        if self._results.selected_rows:
            undo = self._context.keymap.label("undo")
            done = f"{DECISION_NAMES[outcome]}: {counted(len(papers))}"
            self._context.window.say(f"{done}; {undo} undoes that")
        self._select_none()

    def _export(self) -> None:
        view = self._navigator.view
        if view and self._results.selected_rows:
            export_selected(self._context, view.listing, self._results.selected_rows)
        elif view:
            export_papers(self._context, view, self._results.paper)
