"""Notes, tags and undo."""

from collections.abc import Callable

from index.library import UndoStep
from index.model import Paper
from tui.context import Context
from tui.dialogs.prompt import Question, ask
from tui.labels import short_name
from tui.widgets.canvas import clipped

MOST_TAGS_SHOWN = 20


def edit_note(context: Context, paper: Paper, on_close: Callable[[], None]) -> None:
    from tui.dialogs.note import NoteDialog  # The first frame does not wait for the text area.

    draft = context.library.marks.open_note(paper)
    context.window.open(NoteDialog(context, f"Note on {short_name(paper)}", draft, on_close))


def edit_tags(context: Context, paper: Paper, on_change: Callable[[], None]) -> None:
    marks = context.library.marks
    tags = marks.of(paper).tags

    def apply(typed: str) -> None:
        marks.edit_tags(paper, tags, typed)
        on_change()

    explanation = "One word each, with spaces between."
    if in_use := marks.tags_in_use():
        explanation += f" In use: {' '.join(in_use[:MOST_TAGS_SHOWN])}"
    line = "".join(f"{tag} " for tag in sorted(tags))
    ask(context, Question("Tags", explanation, line), apply)


def undone_message(step: UndoStep, screen_width: int) -> str:
    return clipped(f"Undone ({step.what}): {step.paper.headline}", screen_width - 2)
