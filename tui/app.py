"""The Textual app: wires the session, the screens, the keys and the terminal together."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from textual import events
from textual.app import App, SystemCommand
from textual.keys import key_to_character
from textual.screen import Screen

from index.errors import Damaged, Problem
from index.home import Home
from index.indexing.folders import index_folder
from index.marks.store import MarkStore
from index.text.safe import safe_line
from tui import place, terminal
from tui.actions import ACTIONS, MOVE, Keymap
from tui.config import Config
from tui.screens.keyed import KeyedScreen
from tui.screens.paper_screen import PaperScreen
from tui.screens.reader import ReaderScreen
from tui.session import Session
from tui.theme import TERMINAL
from tui.undo import Step

POLL_SECONDS = 0.5


class PaperpaneApp(App[str], inherit_bindings=False):
    """Exits with a line for the user, where it could not go on."""

    CSS_PATH = "paperpane.tcss"
    TITLE = "paperpane"

    def __init__(self, home: Home, config: Config, only: Sequence[Path] = (), query: str | None = None) -> None:
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.animation_level = "none"
        self.config = config
        self.keymap = Keymap(config.keys)
        self.marks = MarkStore(home.data)
        self.session = Session(home, only, self.marks)
        self.undo: list[Step] = []
        self.main = ReaderScreen(self.session)
        self._first_query = query
        self._place_key = f"place:{index_folder(home.cache, only).name}"
        self.register_theme(TERMINAL)
        self.theme = self._first_theme()

    def _first_theme(self) -> str:
        """The last one chosen, whether in the palette or by editing the config file."""
        configured, remembered = self.config.theme, self.marks.state("theme")
        if configured and configured not in self.available_themes:
            self.config.complain("theme", f"'{configured}' is not a theme; the palette lists them")
        chosen = (
            remembered.get("name") if isinstance(remembered, dict) and remembered.get("over") == configured else None
        )
        themes = (name for name in (chosen, configured) if name in self.available_themes and not self.no_color)
        return next(themes, None) or TERMINAL.name

    def get_default_screen(self) -> Screen[Any]:
        return self.main

    def on_mount(self) -> None:
        if not self.is_headless:
            terminal.on_fatal_signals(self.leave)
        self.watch(self, "theme", self._remember_theme, init=False)
        self.call_after_refresh(self.session.open, self)
        self.set_interval(POLL_SECONDS, self._poll)

    def on_unmount(self) -> None:
        self.session.close()

    def _remember_theme(self, name: str) -> None:
        with suppress(Problem):
            self.marks.set_state("theme", {"name": name, "over": self.config.theme})

    def library_opened(self) -> None:
        request, cursor = place.restored(self.marks.state(self._place_key) if self._first_query is None else None)
        if typed := self.main.box.value or safe_line(self._first_query or ""):
            request, cursor = self.main.request._replace(query=typed), ""
        self.main.ask_for(request, cursor)

    def library_changed(self) -> None:
        if self.session.searches.is_idle:
            self.main.ask_for(self.main.request, cursor=None)

    def status_changed(self, message: str = "") -> None:
        self.main.show_status()
        if message:
            self.say(message)

    def failed(self, error: Exception) -> None:
        if isinstance(error, Problem | Damaged):
            self.exit(str(error) if isinstance(error, Problem) else f"the index keeps being damaged ({error})")
        else:
            self.call_later(_raise, error)

    def say(self, message: str) -> None:
        screens = [screen for screen in self.screen_stack if isinstance(screen, PaperScreen)]
        for screen in screens[-1:]:
            screen.say(message)

    def write_to_terminal(self, sequence: str) -> None:
        """Through Textual's own writer, so that it never lands in the middle of a frame."""
        if self._driver:
            self._driver.write(sequence)

    def _poll(self) -> None:
        if not self.is_headless and terminal.has_hung_up():
            terminal.leave(1, self.leave)
        elif self.screen_stack and self.screen is self.main:
            self.session.poll()

    def leave(self, status: int = 0) -> None:
        if self.main.view:
            with suppress(Problem):
                self.marks.set_state(self._place_key, place.saved_form(*self.main.home_place()))
        self.session.searches.close()
        self.session.slow_work.close()
        self.exit(return_code=status)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            # Escape and a key in quick succession arrive as one.
            if event.key.startswith("alt+"):
                await self.on_event(events.Key("escape", "\x1b"))
                event = _after_escape(event)
            if event.key == "ctrl+c":
                return self.leave()
            if isinstance(screen := self.screen, KeyedScreen):
                self.app_focus = True
                screen.say("")
                return await screen.press(event)
        elif isinstance(event, events.Paste) and not event.is_forwarded and isinstance(self.screen, KeyedScreen):
            return await self.screen.paste(event.text)
        return await super().on_event(event)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, KeyedScreen):
            for name, action in ACTIONS.items():
                if action.group != MOVE and name != "palette" and screen.handler(name):
                    keys = self.keymap.label(name, 2)
                    yield SystemCommand(action.help + f"  ({keys})" * bool(keys), "", partial(screen.perform, name))


def _after_escape(event: events.Key) -> events.Key:
    key = event.key.removeprefix("alt+")
    if key.startswith("shift+") and len(key) == len("shift+x"):
        key = key[-1].upper()
    return events.Key(key, key_to_character(key))


def _raise(error: Exception) -> None:
    raise error
