"""The help: the keys that work on the screen where it was asked for, the everyday ones first."""

from collections.abc import Iterable, Mapping, Sequence

from tui.actions import FIRST_ACTIONS, Action, Section
from tui.context import Context
from tui.dialogs.page import Page, Passage
from tui.query_help import QUERY_EXAMPLES


def show_help(
    context: Context, actions: Mapping[str, Action], first: Sequence[str] = FIRST_ACTIONS
) -> None:
    def passage(heading: str, names: Iterable[str]) -> Passage:
        rows = [(context.keymap.label(name, most=2), actions[name].help) for name in names]
        return Passage(heading, [(keys, help) for keys, help in rows if keys])

    passages = [passage("Start with these", filter(actions.__contains__, first))]
    if "search" in actions:
        passages.append(Passage("Things to search for", QUERY_EXAMPLES))
    for section in Section:
        own = [name for name in actions if actions[name].section is section and name not in first]
        passages.append(passage(section.value, own))
    context.window.open(Page(context, "Help", [each for each in passages if each.rows]))
