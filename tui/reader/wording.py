"""What the reader says around its lists: headings, notices and hints."""

from typing import TYPE_CHECKING, NamedTuple

from index.model import EVERYTHING, NEW, Request, Shelf
from index.text.safe import safe_line
from tui.context import Context
from tui.labels import counted, progress_line, short_name
from tui.reader.navigator import Navigator
from tui.reader.panes import Panes
from tui.reader.venue_list import WORTH_A_PIE
from tui.widgets.pane import Captions

if TYPE_CHECKING:
    from index.library import View

PROGRESS_WIDTH = 16

SAMPLE_SEARCHES = ("protein", "neural operator", "venue:iclr")

TYPING_HINTS = {
    "↑↓": "move",
    "tab": "complete",
    "ctrl+r": "history",
    "enter": "results",
    "esc": "back",
}


class Notice(NamedTuple):
    """The line between the search box and the panes."""

    text: str = ""
    is_accented: bool = False


def notice(context: Context) -> Notice:
    key = context.keymap.label
    if progress := context.background.progress:
        return Notice(progress_line(progress, PROGRESS_WIDTH), is_accented=True)
    if warnings := context.warnings():
        count = counted(len(warnings), "warning")
        return Notice(f"{key('warnings')} {count}: {safe_line(warnings[0])}", is_accented=True)
    if context.library.marks.shows_others:
        return Notice("This file's marks show where you have none, and are not saved")
    watcher = context.background.watcher
    if watcher and watcher.is_sample:
        searches = " · ".join(SAMPLE_SEARCHES)
        lines = [
            f"Press {key('search')} and try: {searches}",
            f"This is a model-written sample. {key('fetch')} fetches the real field",
        ]
        return Notice("\n".join(lines), is_accented=True)
    return Notice()


def results_captions(request: Request, shelf: Shelf) -> Captions:
    title = f"Like {short_name(request.like)}" if request.like else "Results"
    if request.brief:
        title = f"Like {request.brief.name}"
    if request.part:
        title = safe_line(request.part.name)
    if shelf.scope != EVERYTHING:
        title += f" · {safe_line(shelf.label)}"
    is_far_from_done = shelf.scope == EVERYTHING and shelf.read < shelf.papers * WORTH_A_PIE
    if shelf.read and request.is_a_search and not is_far_from_done:
        return Captions(title, f"{shelf.read:,} of {shelf.papers:,} read")
    return Captions(title)


def missing_arxiv_id(context: Context, view: "View") -> str | None:
    may_be_there = view.shelves[0].hits > 0 or view.request.part
    return None if may_be_there else context.library.arxiv_id_to_fetch(view.request.query)


def nothing_found(context: Context, view: "View") -> str:
    """Why the list is empty, and what to do next."""
    key = context.keymap.label
    if context.background.progress:
        return "Indexing… papers appear as they are ready."
    if not view.library_size:
        advice = f"{key('fetch')} fetches a conference; paperpane add PATH adds files."
        return f"The library holds no papers.\n\n{advice}"
    if arxiv_id := missing_arxiv_id(context, view):
        return f"{arxiv_id} is not in the library.\n\n{key('fetch')} fetches it from arXiv."
    under_all = view.shelves[0].hits
    if under_all and view.request.scope != EVERYTHING:
        return f"Nothing here, but {under_all:,} under All.\n\n{key('left')} goes to the venues."
    return f"Nothing found.\n\nTry fewer words or filters; {key('back')} clears the search."


def search_notes(view: "View") -> str:
    """But for one that names the first paper, whose row says as much."""
    notes = view.listing.notes
    if notes and len(view.listing) and (first := view.listing.get(0)):  # The search has read it.
        notes = [note for note in notes if not note.lower().endswith(f'"{first.headline.lower()}"')]
    return safe_line("; ".join(notes))


def hints(navigator: Navigator, panes: Panes) -> dict[str, str]:
    """A word for each action that is worth naming now."""
    if panes.results.selected_rows:
        words = {"keep": "keep", "maybe": "maybe", "skip": "skip", "tag": "tag"}
        words.update(copy_as="copy as", export="export", select_all="all", back="cancel")
        return words
    if panes.current is panes.abstract:
        words = {"read_on": "read on", "read_back": "back", "back": "list", "keep": "keep"}
        words.update(note="note", copy="copy", cite="cite", pdf="pdf", help="help", quit="quit")
        return words
    view = navigator.view
    can_go_back = panes.is_zoomed or navigator.has_branched_off
    words = {"back": "back"} if can_go_back else {"search": "search"}
    if view and view.request.scope == NEW:
        words.update(clear_new="clear")
    if panes.is_on_venues:
        words.update(open="papers", right="unfold", overview="map")
    else:
        words.update(open="read", keep="keep", copy="copy", overview="map", similar="similar")
        if view and view.has_pdfs:
            words.update(pdf="pdf")
        words.update(note="note", cite="cite")
    words.update(triage="triage", export="export", zoom="zoom", help="help", quit="quit")
    return words
