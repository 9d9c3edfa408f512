"""The Textual app: wires the session, the screens, the keys and the terminal together."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from textual import events
from textual.app import App
from textual.keys import key_to_character
from textual.screen import Screen

from index.errors import IndexDamaged, Problem
from index.home import Home
from index.indexing.folders import index_folder
from index.marks.store import MarkStore
from index.text.safe import safe_line
from tui import place
from tui.actions import Keymap
from tui.config import Config
from tui.place import Place
from tui.screens.keyed import KeyedScreen
from tui.screens.paper_screen import PaperScreen
from tui.screens.reader import ReaderScreen
from tui.session import Session
from tui.system import terminal
from tui.theme import TERMINAL
from tui.undo import Step

POLL_SECONDS = 0.5


class PaperpaneApp(App[str], inherit_bindings=False):
    """Exits with a line for the user, where it could not go on."""

    CSS_PATH = "paperpane.tcss"
    TITLE = "paperpane"
    ENABLE_COMMAND_PALETTE = (
        False  # Textual's takes its keys out of turn; see `tui.screens.palette`.
    )

    def __init__(
        self, home: Home, config: Config, only: Sequence[Path] = (), query: str | None = None
    ) -> None:
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.animation_level = "none"
        self.config = config
        self.keymap = Keymap(config.keys)
        self.marks = MarkStore(home.data)
        self.session = Session(home, only, self.marks)
        self.undo: list[Step] = []
        self.main = ReaderScreen(self.session)
        self.is_leaving = False
        self._first_query = query
        self._opening: Place | None = (
            None  # where to be as papers arrive, until the user does something
        )
        self._place: Place | None = None
        self._saved_place: Place | None = None
        self._place_key = f"place:{index_folder(home.cache, only).name}"
        self.register_theme(TERMINAL)
        self.theme = self._first_theme()

    def _first_theme(self) -> str:
        """The last one chosen, whether in the palette or by editing the config file."""
        configured, remembered = self.config.theme, self.marks.state("theme")
        if configured and configured not in self.available_themes:
            self.config.complain("theme", f"'{configured}' is not a theme; the palette lists them")
        chosen = (
            remembered.get("name")
            if isinstance(remembered, dict) and remembered.get("over") == configured
            else None
        )
        themes = (
            name
            for name in (chosen, configured)
            if name in self.available_themes and not self.no_color
        )
        return next(themes, None) or TERMINAL.name

    def get_default_screen(self) -> Screen[Any]:
        return self.main

    def on_mount(self) -> None:
        if not self.is_headless:
            terminal.on_fatal_signals(self.leave)
        self.call_after_refresh(self.session.open, self)
        self.set_interval(POLL_SECONDS, self._poll)

    def on_unmount(self) -> None:
        self.session.close()

    def choose_theme(self, name: str) -> None:
        self.theme = name
        with suppress(Problem):
            self.marks.set_state("theme", {"name": name, "over": self.config.theme})

    def library_opened(self) -> None:
        self._opening = place.restored(
            self.marks.state(self._place_key) if self._first_query is None else None
        )
        if typed := self.main.box.value or safe_line(self._first_query or ""):
            self._opening = self.main.request._replace(query=typed), ""
        self.main.ask_for(*self._opening)

    def library_changed(self) -> None:
        if self.session.searches.is_idle:
            self.main.ask_for(*self._opening or (self.main.request, None))

    def status_changed(self, message: str = "") -> None:
        self.main.show_status()
        if message:
            self.say(message)

    def failed(self, error: Exception) -> None:
        if isinstance(error, Problem | IndexDamaged):
            self.exit(
                str(error)
                if isinstance(error, Problem)
                else f"the index keeps being damaged ({error})"
            )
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
        elif self.screen_stack and not self.is_leaving:
            if self.screen is self.main:
                self.session.poll()
            # A killed reader gets no chance to save its place, so it is saved whenever the user rests.
            before, self._place = self._place, self.main.home_place()
            if before == self._place:
                self._save_place()

    def _save_place(self) -> None:
        here = self.main.home_place()
        # An index that is still being built may lack the saved place, which is no reason to forget it.
        if (
            self.main.view
            and here != self._saved_place
            and not (self._opening and self.session.progress)
        ):
            self._saved_place = here
            with suppress(Problem):
                self.marks.set_state(self._place_key, place.saved_form(*here))

    def leave(self, status: int = 0) -> None:
        if not self.is_leaving:
            self.is_leaving = True
            self._save_place()
            self.session.stop_work()
            self.exit(return_code=status)

    async def on_event(self, event: events.Event) -> None:
        if event.is_forwarded or not isinstance(
            event, events.Key | events.Paste | events.MouseDown
        ):
            return await super().on_event(event)
        if self.is_leaving or not isinstance(screen := self.screen, KeyedScreen):
            return None
        self.session.open(
            self
        )  # A key typed ahead of the first frame waits for the library like any other.
        try:
            if isinstance(event, events.Key):
                return await self._press(screen, event)
            return await (
                screen.paste(event.text)
                if isinstance(event, events.Paste)
                else super().on_event(event)
            )
        finally:
            self._opening = None

    async def _press(self, screen: KeyedScreen, event: events.Key) -> None:
        if event.key.startswith("alt+"):  # Escape and a key in quick succession arrive as one.
            await self.on_event(events.Key("escape", "\x1b"))
            await self.on_event(_after_escape(event))
        elif event.key == "ctrl+c":
            self.leave()
        else:
            self.app_focus = True
            screen.say("")
            await screen.press(event)


def _after_escape(event: events.Key) -> events.Key:
    key = event.key.removeprefix("alt+")
    if key.startswith("shift+") and len(key) == len("shift+x"):
        key = key[-1].upper()
    return events.Key(key, key_to_character(key))


def _raise(error: Exception) -> None:
    raise error
