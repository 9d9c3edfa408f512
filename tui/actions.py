"""Every action of the reader, declared once: for its keys, the help, the palette, the hints and the user's keymap.

A screen offers an action by having a method `do_<name>`.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Action(NamedTuple):
    group: str
    keys: tuple[str, ...]
    help: str


def _group(group: str, *rows: tuple[str, str, str]) -> dict[str, Action]:
    return {name: Action(group, tuple(keys.split()), help) for name, keys, help in rows}


MOVE = "Move"

# The help shows these in two columns at 80x24, which leaves 28 characters for a description.
ACTIONS = {
    **_group(
        "Find",
        ("search", "/", "Search as you type"),
        ("history", "ctrl+r", "Recall an earlier search"),
        ("similar", "m", "More like this"),
        ("overview", "i", "Overview: topics and trends"),
        ("sort", "O", "Sort by match, year, source"),
        ("save_search", "S", "Save or forget this search"),
    ),
    **_group(
        "Read",
        ("read_on", "space", "Page on, then the next paper"),
        ("copy", "y", "Copy the abstract"),
        ("copy_as", "Y", "Copy as Markdown, BibTeX, …"),
        ("link", "o", "Open a link (SSH: copy it)"),
        ("raw", "r", "Show the raw source"),
        ("zoom", "z", "Zoom the pane"),
    ),
    **_group(
        "Decide",
        ("keep", "s", "Keep"),
        ("maybe", "d", "Maybe: defer it"),
        ("skip", "x", "Skip"),
        ("undo", "u", "Undo"),
        ("note", "n", "Write a note"),
        ("tag", "t", "Edit tags"),
        ("triage", "T", "Triage this venue or search"),
        ("export", "e", "Export to a file"),
    ),
    **_group(
        "Other",
        ("fetch", "F", "Fetch a conference"),
        ("warnings", "!", "Show the warnings"),
        ("theme", "", "Change the theme"),
        ("help", "?", "Help"),
        ("palette", "ctrl+p", "Command palette"),
        ("quit", "q ctrl+c", "Quit"),
    ),
    **_group(
        MOVE,
        ("down", "j down", "Down"),
        ("up", "k up", "Up"),
        ("left", "h left", "Pane to the left; fold"),
        ("right", "l right", "Pane to the right; unfold"),
        ("open", "enter", "Into the venue or paper"),
        ("back", "escape", "Back; clear the search"),
        ("next_pane", "tab", "Next pane"),
        ("previous_pane", "shift+tab", "Previous pane"),
        ("top", "g home", "To the top"),
        ("bottom", "G end", "To the bottom"),
        ("half_down", "ctrl+d", "Half a page down"),
        ("half_up", "ctrl+u", "Half a page up"),
        ("page_down", "pagedown", "A page down"),
        ("page_up", "pageup", "A page up"),
    ),
}

_SHOWN_AS = {
    "escape": "esc",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "pagedown": "pgdn",
    "pageup": "pgup",
}


class Keymap:
    def __init__(self, chosen: Mapping[str, tuple[str, ...]]) -> None:
        """A key that the user gave to one action is taken from any other."""
        taken = {key for keys in chosen.values() for key in keys}
        self.keys = {
            name: chosen.get(name, tuple(key for key in action.keys if key not in taken))
            for name, action in ACTIONS.items()
        }
        self.actions = {key: name for name, keys in self.keys.items() for key in keys}

    def label(self, name: str, most: int = 1) -> str:
        return " ".join(_SHOWN_AS.get(key, key) for key in self.keys[name][:most])
