"""Every action of the reader, declared once: for its keys, the help, the palette and the hints.

A screen offers an action by having a handler under its name.
"""

from collections.abc import Callable, Mapping
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # The config file needs the table, and the commands need that.
    from textual.events import Key

Handlers = Mapping[str, Callable[[], object]]

FAR = 10**9  # lines: further than any list is long

_SHOWN_AS = {
    "escape": "esc",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "pagedown": "pgdn",
    "pageup": "pgup",
}


class Section(Enum):
    FIND = "Find"
    READ = "Read"
    DECIDE = "Decide"
    OTHER = "Other"
    MOVE = "Move"


class Action(NamedTuple):
    section: Section
    keys: tuple[str, ...]
    help: str  # at most 28 characters, to fit the help's two columns at 80x24


ACTIONS = {
    "search": Action(Section.FIND, ("/",), "Search as you type"),
    "history": Action(Section.FIND, ("ctrl+r",), "Recall an earlier search"),
    "similar": Action(Section.FIND, ("m",), "More like this"),
    "authors": Action(Section.FIND, ("a",), "An author's other papers"),
    "like_file": Action(Section.FIND, (), "What did my draft miss?"),
    "overview": Action(Section.FIND, ("i",), "Map: what to read first"),
    "sort": Action(Section.FIND, ("O",), "Sort by match, year, score…"),
    "save_search": Action(Section.FIND, ("S",), "Save or forget this search"),
    "clear_new": Action(Section.FIND, ("C",), "Clear the New row"),
    "read_on": Action(Section.READ, ("space",), "Page on, then the next paper"),
    "read_back": Action(Section.READ, ("b",), "Page back, then the last one"),
    "copy": Action(Section.READ, ("y",), "Copy the abstract"),
    "copy_as": Action(Section.READ, ("Y",), "Copy as BibTeX, Markdown, …"),
    "cite": Action(Section.READ, ("c",), "Cite it in a .bib file"),
    "citation_key": Action(Section.READ, (), "Change the citation key"),
    "link": Action(Section.READ, ("o",), "Open a link (SSH: copy it)"),
    "pdf": Action(Section.READ, ("p",), "Open the PDF (SSH: copy it)"),
    "raw": Action(Section.READ, ("r",), "Show the raw source"),
    "zoom": Action(Section.READ, ("z",), "Zoom the pane"),
    "keep": Action(Section.DECIDE, ("s",), "Keep"),
    "maybe": Action(Section.DECIDE, ("d",), "Maybe: defer it"),
    "skip": Action(Section.DECIDE, ("x",), "Skip"),
    "undo": Action(Section.DECIDE, ("u",), "Undo"),
    "note": Action(Section.DECIDE, ("n",), "Write a note"),
    "tag": Action(Section.DECIDE, ("t",), "Edit tags"),
    "note_last": Action(Section.DECIDE, ("N",), "Note on the last decided"),
    "tag_last": Action(Section.DECIDE, ("#",), "Tag the last decided"),
    "select": Action(Section.DECIDE, ("v",), "Select a range"),
    "select_all": Action(Section.DECIDE, ("V",), "Select all that are listed"),
    "triage": Action(Section.DECIDE, ("T",), "Triage this venue or search"),
    "export": Action(Section.DECIDE, ("e",), "Export to a file"),
    "project": Action(Section.OTHER, ("P",), "Switch or start a project"),
    "fetch": Action(Section.OTHER, ("F",), "Fetch conferences or arXiv"),
    "sync": Action(Section.OTHER, (), "Sync with other machines"),
    "warnings": Action(Section.OTHER, ("!",), "Show the warnings"),
    "theme": Action(Section.OTHER, (), "Change the theme"),
    "help": Action(Section.OTHER, ("?",), "Help"),
    "palette": Action(Section.OTHER, ("ctrl+p",), "Command palette"),
    "suspend": Action(Section.OTHER, ("ctrl+z",), "Suspend; fg comes back"),
    "quit": Action(Section.OTHER, ("q", "ctrl+c"), "Quit"),
    "down": Action(Section.MOVE, ("j", "down"), "Down"),
    "up": Action(Section.MOVE, ("k", "up"), "Up"),
    "left": Action(Section.MOVE, ("h", "left"), "Pane to the left; fold"),
    "right": Action(Section.MOVE, ("l", "right"), "Pane to the right; unfold"),
    "open": Action(Section.MOVE, ("enter",), "Read it; open a venue"),
    "back": Action(Section.MOVE, ("escape",), "Back; clear the search"),
    "next_pane": Action(Section.MOVE, ("tab",), "Next pane"),
    "previous_pane": Action(Section.MOVE, ("shift+tab",), "Previous pane"),
    "top": Action(Section.MOVE, ("g", "home"), "To the top"),
    "bottom": Action(Section.MOVE, ("G", "end"), "To the bottom"),
    "half_down": Action(Section.MOVE, ("ctrl+d",), "Half a page down"),
    "half_up": Action(Section.MOVE, ("ctrl+u",), "Half a page up"),
    "page_down": Action(Section.MOVE, ("pagedown", "ctrl+f"), "A page down"),
    "page_up": Action(Section.MOVE, ("pageup", "ctrl+b"), "A page up"),
}


class Keymap:
    def __init__(self, chosen: Mapping[str, tuple[str, ...]]) -> None:
        """A key that the user gave to one action is taken from any other."""
        self._actions: dict[str, str] = {}  # by key
        for name, action in ACTIONS.items():
            if name not in chosen:
                self._actions.update(dict.fromkeys(action.keys, name))
        for name, keys in chosen.items():
            for key in keys:
                self._actions.pop(key, None)  # So that the keys stay in the user's order.
                self._actions[key] = name

    def action(self, event: "Key") -> str | None:
        return self._actions.get(key_name(event))

    def label(self, action: str, most: int = 1) -> str:
        """The action's first keys as they are shown; empty if it has none."""
        keys = [key for key, name in self._actions.items() if name == action]
        return " ".join(_SHOWN_AS.get(key, key) for key in keys[:most])


def key_name(event: "Key") -> str:
    """As the table of actions and the config file write it."""
    if event.character and event.is_printable and event.key != "space":
        return event.character
    return event.key


def movement_handlers(move: Callable[[int], None], page: Callable[[], int]) -> Handlers:
    """`move` is given a number of lines, and `page` says how many are in sight."""

    def half_page() -> int:
        return max(page() // 2, 1)

    return {
        "down": lambda: move(1),
        "up": lambda: move(-1),
        "top": lambda: move(-FAR),
        "bottom": lambda: move(FAR),
        "half_down": lambda: move(half_page()),
        "half_up": lambda: move(-half_page()),
        "page_down": lambda: move(page()),
        "page_up": lambda: move(-page()),
    }
