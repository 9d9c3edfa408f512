"""Ties the actions on a paper to a screen."""

from collections.abc import Callable

from index.model import Paper
from tui.actions import Handlers
from tui.context import Context
from tui.paper_actions.citing import cite
from tui.paper_actions.marking import edit_citation_key, edit_note, edit_tags
from tui.paper_actions.sharing import copy_abstract, copy_as, follow_link, open_pdf
from tui.widgets.paper_pane import PaperPane


def paper_handlers(
    context: Context,
    paper: Callable[[], Paper],
    pane: PaperPane,
    on_marks_changed: Callable[[], None],
) -> Handlers:
    """`paper` gives the one to act on, or raises `Problem`."""
    return {
        "note": lambda: edit_note(context, paper(), on_marks_changed),
        "tag": lambda: edit_tags(context, [paper()], on_marks_changed),
        "copy": lambda: copy_abstract(context, paper(), raw=pane.is_raw),
        "copy_as": lambda: copy_as(context, paper()),
        "cite": lambda: cite(context, paper()),
        "citation_key": lambda: edit_citation_key(context, paper()),
        "link": lambda: follow_link(context, paper()),
        "pdf": lambda: open_pdf(context, paper()),
        "raw": pane.toggle_raw,
    }
