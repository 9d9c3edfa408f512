"""The reader's actions that change the list as a whole, or the library."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from index.errors import Problem
from index.model import EVERYTHING, FOR_YOU, Brief, Paper, Place, Request, Shelf
from tui.context import Context
from tui.dialogs.choice import choose, digit_key
from tui.dialogs.files import ask_for_files
from tui.dialogs.page import Page, Passage
from tui.dialogs.prompt import Question, ask
from tui.labels import counted
from tui.reader.navigator import Navigator
from tui.widgets.menu import MenuItem


def start_triage(context: Context, navigator: Navigator) -> None:
    from tui.triage.screen import TriageScreen  # The first frame does not wait for it.

    view = navigator.listed()
    pool, query = view.listing, view.whole_query
    if view.request.scope == FOR_YOU and not view.request.is_for_likeness:
        query = view.request.query  # With its judged papers, so that it resumes where it was.
        pool = context.library.search(query)
    if view.request.part:
        query = ""  # So that it does not go on beyond the part.
    session = context.library.triage(pool, query)
    screen = TriageScreen(context, navigator.list_name(), session, navigator.reload_if_changed)
    context.window.open(screen)


def list_like_files(context: Context, navigator: Navigator) -> None:
    def show(brief: Brief) -> None:
        context.window.say("")
        navigator.branch_off(Request(brief=brief))

    def read(paths: list[Path]) -> None:
        context.window.say("Reading…")
        context.background.run(partial(context.library.read_brief, paths), show)

    explanation = "A draft (LaTeX, Markdown or text) or any file of papers; several, with spaces."
    ask_for_files(context, "The closest papers that it does not cite", explanation, read)


def clear_new(context: Context, navigator: Navigator) -> None:
    count = context.library.clear_new()
    if not count:
        raise Problem("Nothing is new")
    navigator.reload_if_changed()
    undo = context.keymap.label("undo")
    context.window.say(f"No longer new: {counted(count)}; {undo} undoes that")


def save_or_forget_search(context: Context, navigator: Navigator, shelf: Shelf | None) -> None:
    projects = context.library.projects
    request = navigator.request
    query = request.query.strip()

    def save(name: str) -> None:
        context.library.save_search(name or query, query, request.scope)
        navigator.recount()

    if request.part:
        raise Problem(
            "A part of the map is no search to save; tag its papers to keep them together"
        )
    if query:
        explanation = "Its name in the venue pane."
        ask(context, Question("Save this search", explanation, query, is_suggestion=True), save)
    elif shelf and shelf.saved_name and shelf.scope.saved_query:
        projects.forget_search(shelf.saved_name)
        navigator.go_to(Place(request._replace(query=shelf.scope.saved_query, scope=EVERYTHING)))
        key = context.keymap.label("save_search")
        context.window.say(f"Forgot {shelf.label}; {key} saves it again")
    else:
        raise Problem("Search for something first; or select a saved search to forget it")


def show_warnings(context: Context) -> None:
    rows = [("·", warning) for warning in context.warnings]
    if not rows:
        raise Problem("There are no warnings")
    passage = Passage("Everything else works as usual.", rows)
    context.window.open(Page(context, "Warnings", [passage]))


def choose_author(context: Context, paper: Paper, search: Callable[[str], None]) -> None:
    if not paper.authors:
        raise Problem("This paper's source names no authors")
    items = []
    for number, work in enumerate(context.library.authors_of(paper), start=1):
        detail = f"{counted(work.papers, 'paper')} " if work.papers else ""
        items.append(MenuItem(work.name, work.query, key=digit_key(number), detail=detail))
    choose(context, "Whose papers?", items, search)
