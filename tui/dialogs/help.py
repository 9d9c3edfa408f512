"""The help: the keys that work on the screen where it was asked for."""

from collections.abc import Mapping

from tui.actions import Action, Section
from tui.context import Context
from tui.dialogs.page import Page, Passage

QUERIES = Passage(
    "Queries",
    (
        ("neur oper", "All the words"),
        ("ho 2020", "Or a link, or a sentence"),
        ('"a phrase"', "Exactly these words"),
        ("-a b OR c", "Without a; b or c"),
        ("pre*", "Words that start so"),
        ("venue:icml", "Also year: track:"),
        ("title:lora", "Also author: tag: note:"),
        ("is:kept", "maybe, skipped, unread, new"),
        ("has:code", "link, title, note, tag"),
    ),
)


def show_help(context: Context, actions: Mapping[str, Action]) -> None:
    passages = []
    for section in Section:
        if section is Section.MOVE and "search" in actions:  # Moving is easiest to guess.
            passages.append(QUERIES)
        rows = []
        for name, action in actions.items():
            keys = context.keymap.label(name, most=2)
            if keys and action.section is section:
                rows.append((keys, action.help))
        if rows:
            passages.append(Passage(section.value, rows))
    context.window.open(Page(context, "Help", passages))
