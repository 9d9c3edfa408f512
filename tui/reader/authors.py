"""Lists a paper's authors, to go to one's other work."""

from collections.abc import Callable

from index.errors import Problem
from index.model import Paper
from tui.context import Context
from tui.dialogs.choice import choose, digit_key
from tui.labels import counted
from tui.widgets.menu import MenuItem


def choose_author(context: Context, paper: Paper, search: Callable[[str], None]) -> None:
    if not paper.authors:
        raise Problem("This paper's source names no authors")
    items = []
    for number, work in enumerate(context.library.authors_of(paper), start=1):
        detail = f"{counted(work.papers, 'paper')} " if work.papers else ""
        items.append(MenuItem(work.name, work.query, key=digit_key(number), detail=detail))
    choose(context, "Whose papers?", items, search)
