"""What a screen or an action may use. It is passed in: nothing reaches for the app."""

from dataclasses import dataclass
from typing import Protocol

from textual.screen import Screen

from index.library import Library
from tui.background import Background
from tui.config import Config
from tui.keys import Keymap


class Window(Protocol):
    """The part of the app that screens know."""

    is_leaving: bool

    def say(self, message: str) -> None:
        """Show a message until the next key."""

    def open(self, screen: Screen[None]) -> None:
        """Lay a screen over the others. It is ready before it gets its first key."""

    def close(self, screen: Screen[None]) -> None: ...

    def report(self, error: Exception) -> None:
        """Tell the user of a failure. One that is our own fault ends the reader."""

    def theme_names(self) -> list[str]:
        """The one in use first."""

    def choose_theme(self, name: str) -> None: ...

    def write_to_terminal(self, sequence: str) -> None: ...

    def suspend_to_shell(self) -> None: ...

    def leave(self, status: int = 0) -> None: ...


@dataclass(frozen=True)
class Context:
    library: Library
    config: Config
    keymap: Keymap
    background: Background
    window: Window

    @property
    def warnings(self) -> list[str]:
        watcher = self.background.watcher
        about_sources = watcher.warnings if watcher else []
        lines = [*self.config.mistakes, *self.library.marks.warnings, *about_sources]
        return list(dict.fromkeys(lines))  # The importer repeats those about the marks.
