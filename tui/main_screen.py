"""What the reader, triage and the map have in common: a status line, the help and the palette."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from index.errors import Problem
from tui.actions import ACTIONS, Handlers, Section
from tui.context import Context, KeyScreen
from tui.dialogs.menus import MenuItem, Palette
from tui.dialogs.page import Page, Passage
from tui.query_help import QUERY_EXAMPLES
from tui.widgets.status_line import StatusLine

EVERYDAY_ACTIONS = """
    down up search open read_on back keep note copy cite similar overview palette quit
""".split()


class MainScreen(KeyScreen):
    first_in_help: Sequence[str] = EVERYDAY_ACTIONS
    own_help: Mapping[str, str] = {}  # for the actions that do something else on this screen

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.status = StatusLine()

    def app_handlers(self) -> Handlers:
        return {
            "help": self.show_help,
            "palette": self._show_commands,
            "theme": self._show_themes,
            "suspend": self.context.suspend_to_shell,
        }

    def show_hints(self, words: Mapping[str, str]) -> None:
        """`words` are given by action. An action without a key gets no hint."""
        label = self.context.keymap.label
        self.status.show({key: word for action, word in words.items() if (key := label(action))})

    def show_help(self) -> None:
        offered = self._offered()

        def passage(heading: str, names: Iterable[str]) -> Passage:
            rows = [(self.context.keymap.label(name, most=2), offered[name]) for name in names]
            return Passage(heading, [(keys, help) for keys, help in rows if keys])

        first = [name for name in self.first_in_help if name in offered]
        passages = [passage("Start with these", first)]
        if "search" in offered:
            passages.append(Passage("Things to search for", QUERY_EXAMPLES))
        for section in Section:
            own = [name for name in offered if ACTIONS[name].section is section]
            passages.append(passage(section.value, [name for name in own if name not in first]))
        Page(self.context, "Help", [each for each in passages if each.rows]).open()

    def _offered(self) -> dict[str, str]:
        """The help for each action that has a handler here."""
        usual = {name: action.help for name, action in ACTIONS.items() if name in self.handlers}
        return {**usual, **self.own_help}

    def _show_commands(self) -> None:
        offered = self._offered()
        items = []
        for name in sorted(offered, key=lambda name: name not in EVERYDAY_ACTIONS):
            if ACTIONS[name].section is not Section.MOVE and name != "palette":
                keys = self.context.keymap.label(name, most=2)
                perform = partial(self.perform, name)
                items.append(MenuItem(offered[name], perform, detail=keys, name=name))
        Palette(self.context, "Commands", items).open()

    def _show_themes(self) -> None:
        app, context = self.app, self.context
        if app.no_color:
            raise Problem("Themes are off while NO_COLOR is set")

        def item(name: str, detail: str = "") -> MenuItem:
            return MenuItem(name, partial(choose, name), detail=detail, name=name)

        def choose(name: str) -> None:
            app.theme = name
            context.library.memory.remember_theme(name, context.config.theme)

        others = sorted(app.available_themes.keys() - {app.theme})
        Palette(context, "Theme", [item(app.theme, "in use"), *map(item, others)]).open()
