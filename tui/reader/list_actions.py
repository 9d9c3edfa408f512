"""The reader's actions on the list as a whole, and on the library."""

from dataclasses import replace

from index.errors import Problem
from index.model import EVERYTHING, Place, Shelf
from tui.context import Context
from tui.dialogs.page import Page, Passage
from tui.dialogs.prompt import Question, ask
from tui.reader.navigator import Navigator


def start_triage(context: Context, navigator: Navigator) -> None:
    from tui.triage.screen import TriageScreen  # The first frame does not wait for it.

    session = context.library.triage(navigator.listed().listing)
    screen = TriageScreen(context, navigator.list_name(), session, navigator.reload_if_changed)
    context.window.open(screen)


def save_or_forget_search(context: Context, navigator: Navigator, shelf: Shelf | None) -> None:
    memory = context.library.memory
    request = navigator.request
    query = request.query.strip()

    def save(name: str) -> None:
        memory.save_search(name or query, query, request.scope)
        navigator.recount()

    if query:
        explanation = "Its name in the venue pane."
        ask(context, Question("Save this search", explanation, query, is_suggestion=True), save)
    elif shelf and shelf.saved_name and shelf.scope.saved_query:
        memory.forget_search(shelf.saved_name)
        navigator.go_to(Place(replace(request, query=shelf.scope.saved_query, scope=EVERYTHING)))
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
