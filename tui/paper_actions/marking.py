"""Notes, tags, the citation key and undo."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from index.library import UndoStep
from index.model import Paper
from tui.context import Context
from tui.dialogs.prompt import Question, ask
from tui.labels import counted, short_name
from tui.widgets.canvas import clipped

MOST_TAGS_SHOWN = 20


def edit_note(context: Context, paper: Paper, on_close: Callable[[], None]) -> None:
    from tui.dialogs.note import NoteDialog  # The first frame does not wait for the text area.

    draft = context.library.marks.open_note(paper)
    context.window.open(NoteDialog(context, f"Note on {short_name(paper)}", draft, on_close))


def edit_tags(context: Context, papers: Sequence[Paper], on_change: Callable[[], None]) -> None:
    """Of several papers, the tags that they all have."""
    marks = context.library.marks
    tags = marks.shared_tags(papers)
    in_use = marks.tags_in_use()

    def apply(typed: str) -> None:
        marks.edit_tags(papers, tags, typed)
        on_change()

    explanation = "One word each, with spaces between."
    if in_use:
        explanation += f" In use: {' '.join(in_use[:MOST_TAGS_SHOWN])}"
    title = f"Tags of {short_name(papers[0]) if len(papers) == 1 else counted(len(papers))}"
    line = "".join(f"{tag} " for tag in tags)
    ask(context, Question(title, explanation, line, complete=partial(_completed, in_use)), apply)


def edit_citation_key(context: Context, paper: Paper) -> None:
    key = context.library.citation_key(paper)

    def apply(typed: str) -> None:
        if typed and typed != key:
            context.library.change_citation_key(paper, typed)
            context.window.say(f"Its key is now {typed}")

    explanation = "What BibTeX for a manuscript calls it, on all your machines."
    ask(context, Question(f"Citation key of {short_name(paper)}", explanation, key), apply)


def _completed(tags: Sequence[str], line: str) -> str | None:
    *earlier, last = [word.lstrip("#").lower() for word in re.split("[ ,]", line)]
    for tag in tags:
        if last and tag.startswith(last) and tag not in (last, *earlier):
            return f"{line}{tag[len(last) :]} "
    return None


def undone_message(step: UndoStep, screen_width: int) -> str:
    if not step.papers:
        return f"Undone: {step.what}"
    which = step.papers[0].headline if len(step.papers) == 1 else counted(len(step.papers))
    return clipped(f"Undone ({step.what}): {which}", screen_width - 2)
