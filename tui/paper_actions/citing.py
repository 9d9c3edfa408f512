"""Cites the paper on show: its entry goes into a bibliography, and its key to the clipboard."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from index.home import absolute
from index.model import Paper
from tui.context import Context
from tui.dialogs.files import completed_path
from tui.dialogs.prompt import Question, ask
from tui.labels import short_path
from tui.paper_actions.sharing import copy_text

if TYPE_CHECKING:
    from index.model.citing import Citation


def cite(context: Context, paper: Paper) -> None:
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

    question = Question(
        f"Cite in {short_path(absolute('.'))}",
        f"{paper.headline}\nThis file gains its entry if need be, and its key is copied:",
        _likely_bibliography(library.memory.bibliography()),
        is_suggestion=True,
        complete=completed_path,
    )
    ask(context, question, named)


def _likely_bibliography(last: str | None) -> str:
    """One in the folder that the reader was started in goes before one that was used elsewhere."""
    here = absolute(".")
    if last and Path(last).is_relative_to(here):
        return str(Path(last).relative_to(here))
    names = sorted(path.name for path in here.glob("*.bib"))
    return names[0] if names else last or "refs.bib"
