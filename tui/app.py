"""The Textual app: wires the library, the screens, the keys and the terminal together."""

import os
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from pathlib import Path

from textual import events
from textual.app import App, SuspendNotSupported
from textual.keys import key_to_character
from textual.screen import Screen
from textual.theme import BUILTIN_THEMES

from index.errors import Problem, cause
from index.home import Home
from index.library import Library
from tui.actions import Keymap
from tui.background import Background
from tui.config import Config
from tui.context import KeyScreen
from tui.main_screen import MainScreen
from tui.reader.screen import ReaderScreen
from tui.system import terminal
from tui.widgets.canvas import Painter, cursor_to
from tui.widgets.text_field import editing_binding

POLL_SECONDS = 0.5

# The default theme: the terminal's own colours and one accent, to suit any terminal.
TERMINAL = replace(
    BUILTIN_THEMES["ansi-dark"],
    name="terminal",
    primary="ansi_cyan",
    secondary="ansi_cyan",
    accent="ansi_cyan",
    variables={
        **BUILTIN_THEMES["ansi-dark"].variables,
        "ansi-background": "ansi_default",
        "ansi-foreground": "ansi_default",
        "border": "ansi_cyan",
        "border-blurred": "ansi_default",
        "block-cursor-foreground": "ansi_default",
        "block-cursor-background": "ansi_default",
        "block-cursor-text-style": "reverse",
        "input-cursor-foreground": "ansi_default",
        "input-cursor-background": "ansi_default",
        "input-cursor-text-style": "reverse",
    },
)


class PaperpaneApp(App[str], inherit_bindings=False):
    """Exits with a line for the user, where it could not go on or could not save a note."""

    CSS_PATH = "paperpane.tcss"
    TITLE = "paperpane"
    ENABLE_COMMAND_PALETTE = False  # Textual's takes its keys out of turn.

    def __init__(
        self,
        home: Home,
        config: Config,
        only: Sequence[Path] = (),
        query: str | None = None,
        project: str | None = None,
    ) -> None:
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.animation_level = "none"
        self.is_leaving = False
        self.config = config
        self.painter = Painter(self._send_frame, self.report)
        self.library = Library(home, only)
        self.library.open_project(project)
        self.background = Background(self.library, self._work_failed)
        self.keymap = Keymap(config.keys)
        self.reader = ReaderScreen(self, query)
        self._new_screen: Awaitable[None] | None = None
        self.register_theme(TERMINAL)
        self.theme = self._first_theme()

    def get_default_screen(self) -> Screen[None]:
        return self.reader

    def on_mount(self) -> None:
        if not self.is_headless:
            terminal.on_fatal_signals(self.leave)
        self.call_after_refresh(self._open_library)
        self.set_interval(POLL_SECONDS, self._tick)

    def on_unmount(self) -> None:
        self.close_library()

    def close_library(self) -> None:
        self.background.stop()
        self.library.finish_saving()
        self.library.run_sync()
        self.library.close()

    def warnings(self) -> list[str]:
        watcher = self.background.watcher
        about_sources = watcher.warnings if watcher else []
        lines = [*self.config.mistakes, *self.library.marks.warnings, *about_sources]
        return list(dict.fromkeys(lines))  # The importer repeats those about the marks.

    def say(self, message: str) -> None:
        for screen in reversed(self.screen_stack):
            if isinstance(screen, MainScreen) and screen.status.is_attached:
                screen.status.say(message)
                return

    def open(self, screen: Screen[None]) -> None:
        if not self.is_leaving:
            self._new_screen = self.push_screen(screen)

    def report(self, error: Exception) -> None:
        if isinstance(error, Problem):
            self.say(str(error))
        elif isinstance(error, OSError):  # such as a working folder that has been deleted
            self.say(f"That failed: {cause(error)}")
        else:
            self.call_later(_raise, error)

    def write_to_terminal(self, sequence: str) -> None:
        """Through Textual's own writer, so that it never lands in the middle of a frame."""
        if self._driver:
            self._driver.write(sequence)

    def _send_frame(self, frame: str) -> None:
        if not self.is_leaving:
            self.write_to_terminal(frame + cursor_to(*self.cursor_position))

    def suspend_to_shell(self) -> None:
        self.library.finish_saving()  # A stopped process may be killed, and must hold no lock.
        try:
            terminal.suspend_job(self.suspend())
        except SuspendNotSupported as error:
            raise Problem("This terminal cannot suspend the reader") from error

    def leave(self, status: int = 0) -> None:
        if self.is_leaving:
            return
        self.is_leaving = True
        self.reader.navigator.save_place()
        self.background.stop()
        self.exit(self.library.finish_saving(), return_code=status)

    async def on_event(self, event: events.Event) -> None:
        is_input = isinstance(event, events.Key | events.Paste | events.MouseDown)
        if not is_input or event.is_forwarded:
            await super().on_event(event)
            return
        self._open_library()  # A key may be typed ahead of the first frame.
        if isinstance(event, events.Key):
            for key in _separate_keys(event):
                await self._take_in_turn(key)
        else:
            await self._take_in_turn(event)

    async def _take_in_turn(self, event: events.Event) -> None:
        await self._wait_for_new_screen()
        screen = self.screen_stack[-1] if self.screen_stack else None
        if self.is_leaving or not isinstance(screen, KeyScreen):
            return
        try:
            if isinstance(event, events.Key):
                await self._press(screen, event)
            elif isinstance(event, events.Paste):
                screen.paste(event.text)
            else:
                await super().on_event(event)
        except (Problem, OSError) as error:
            self.report(error)
        await self._wait_for_new_screen()
        self.reader.navigator.user_has_acted()

    async def _wait_for_new_screen(self) -> None:
        if mounting := self._new_screen:
            self._new_screen = None
            await mounting

    async def _press(self, screen: KeyScreen, event: events.Key) -> None:
        if event.key == "ctrl+c":
            self.leave()
        elif self.keymap.action(event) == "suspend" and not self._is_for_text_field(event):
            self.suspend_to_shell()
        else:
            self.app_focus = True
            if isinstance(screen, MainScreen):
                screen.status.say("")
            await screen.press(event)

    def _is_for_text_field(self, event: events.Key) -> bool:
        if self.focused is None:
            return False
        return event.is_printable or editing_binding(self.focused, event) is not None

    def _first_theme(self) -> str:
        """The last one chosen, whether in the palette or by editing the config file."""
        configured = self.config.theme
        if configured and configured not in self.available_themes:
            self.config.complain("theme", f"'{configured}' is not a theme; the palette lists them")
        for name in (self.library.memory.theme(configured), configured):
            if name and name in self.available_themes and not self.no_color:
                return name
        return TERMINAL.name

    def _open_library(self) -> None:
        self.background.open_library(self.reader.library_opened, self._hear_news)

    def _work_failed(self, error: Exception) -> None:
        if isinstance(error, Problem | OSError) and not self.background.is_open:
            self.exit(str(error))  # Without a library there is nothing to show.
        else:
            self.report(error)

    def _tick(self) -> None:
        if not self.is_headless and terminal.has_hung_up():
            terminal.leave(1, self.leave)
        elif self.screen_stack and not self.is_leaving:
            self._hear_news()
            self.reader.navigator.save_place_if_resting()

    def _hear_news(self) -> None:
        """Of our own imports, and of what other processes did to the index and the marks."""
        watcher = self.background.watcher
        if watcher is None or self.is_leaving or not self.screen_stack:
            return
        try:
            news = watcher.poll()
        except Problem as problem:
            self.say(str(problem))
            return
        if news.is_fatal:
            self.exit(news.message)
        else:
            self.reader.hear(news)


def _separate_keys(event: events.Key) -> list[events.Key]:
    """Escape and a key in quick succession arrive as alt and that key."""
    if not event.key.startswith("alt+"):
        return [event]
    key = event.key.removeprefix("alt+")
    shifted = key.removeprefix("shift+")
    if shifted != key and len(shifted) == 1:
        key = shifted.upper()
    return [events.Key("escape", "\x1b"), events.Key(key, key_to_character(key))]


def _raise(error: Exception) -> None:
    raise error
