"""What can be done to the paper in front of the user, the same in the reader and in triage."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from index.home import absolute
from index.library import UndoStep
from index.model import Paper
from tui.actions import Handlers
from tui.context import Context
from tui.dialogs.dialog import Prompt
from tui.dialogs.files import completed_path
from tui.labels import counted, short_name, short_path
from tui.sharing import copy_abstract, copy_as, copy_text, follow_link, open_pdf
from tui.widgets.cells import clipped
from tui.widgets.paper_pane import PaperPane

if TYPE_CHECKING:
    from index.model.citing import Citation

MOST_TAGS_SHOWN = 20


def paper_handlers(
    context: Context, paper: Callable[[], Paper], pane: PaperPane, on_change: Callable[[], None]
) -> Handlers:
    """`paper` gives the one to act on, or raises `Problem`."""
    return {
        "note": lambda: edit_note(context, paper(), on_change),
        "tag": lambda: edit_tags(context, [paper()], on_change),
        "copy": lambda: copy_abstract(context, paper(), raw=pane.is_raw),
        "copy_as": lambda: copy_as(context, paper()),
        "cite": lambda: _cite(context, paper()),
        "citation_key": lambda: _edit_citation_key(context, paper()),
        "link": lambda: follow_link(context, paper()),
        "pdf": lambda: open_pdf(context, paper()),
        "raw": pane.toggle_raw,
    }


def edit_note(context: Context, paper: Paper, on_close: Callable[[], None]) -> None:
    from tui.dialogs.note import NoteDialog  # The first frame does not wait for the text area.

    draft = context.library.marks.open_note(paper)
    NoteDialog(context, f"Note on {short_name(paper)}", draft, on_close).open()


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
    complete = partial(_completed_tag, in_use)
    Prompt(context, title, explanation, apply, text=line, complete=complete).open()


def _completed_tag(tags: Sequence[str], line: str) -> str | None:
    *earlier, last = [word.lstrip("#").lower() for word in re.split("[ ,]", line)]
    for tag in tags:
        if last and tag.startswith(last) and tag not in (last, *earlier):
            return f"{line}{tag[len(last) :]} "
    return None


def _cite(context: Context, paper: Paper) -> None:
    """Its entry goes into a bibliography, and its key to the clipboard."""
    library = context.library

    def cite_in(path: Path) -> "Citation":
        citation = library.cite(paper, path)
        library.memory.remember_bibliography(str(path))
        return citation

    def cited(path: Path, citation: "Citation") -> None:
        done = "added to" if citation.was_added else "is already in"
        said = [f"{citation.key} {done} {path.name}", *citation.warnings]
        copy_text(context, citation.key, preface="".join(f"{line}. " for line in said))

    def named(typed: str) -> None:
        if typed:
            path = absolute(typed)
            context.background.run(partial(cite_in, path), partial(cited, path))

    title = f"Cite in {short_path(absolute('.'))}"
    explanation = f"{paper.headline}\nThis file gains its entry if need be, and its key is copied:"
    likely = _likely_bibliography(library.memory.bibliography())
    Prompt(context, title, explanation, named, suggestion=likely, complete=completed_path).open()


def _likely_bibliography(last: str | None) -> str:
    """One in the folder that the reader was started in goes before one that was used elsewhere."""
    here = absolute(".")
    if last and Path(last).is_relative_to(here):
        return str(Path(last).relative_to(here))
    names = sorted(path.name for path in here.glob("*.bib"))
    return names[0] if names else last or "refs.bib"


def _edit_citation_key(context: Context, paper: Paper) -> None:
    key = context.library.citation_key(paper)

    def apply(typed: str) -> None:
        if typed and typed != key:
            context.library.change_citation_key(paper, typed)
            context.say(f"Its key is now {typed}")

    explanation = "What BibTeX for a manuscript calls it, on all your machines."
    Prompt(context, f"Citation key of {short_name(paper)}", explanation, apply, text=key).open()


def undone_message(step: UndoStep, screen_width: int) -> str:
    if not step.papers:
        return f"Undone: {step.what}"
    which = step.papers[0].headline if len(step.papers) == 1 else counted(len(step.papers))
    return clipped(f"Undone ({step.what}): {which}", screen_width - 2)
