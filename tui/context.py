"""What passes between the app and its screens. The context is handed in: nothing reaches for it."""

from typing import Protocol

from textual import events
from textual.screen import Screen

from index.library import Library
from tui.actions import Handlers, Keymap
from tui.background import Background
from tui.config import Config


class Context(Protocol):
    """The part of the app that a screen or an action may use."""

    library: Library
    config: Config
    keymap: Keymap
    background: Background
    is_leaving: bool

    def warnings(self) -> list[str]: ...

    def say(self, message: str) -> None:
        """Show a message until the next key."""

    def open(self, screen: Screen[None]) -> None:
        """Lay a screen over the others. It is ready before it gets its first key."""

    def report(self, error: Exception) -> None:
        """Tell the user of a failure. One that is our own fault ends the reader."""

    def write_to_terminal(self, sequence: str) -> None: ...

    def suspend_to_shell(self) -> None: ...

    def leave(self, status: int = 0) -> None: ...


class KeyScreen(Screen[None]):
    """A screen that the app hands each key to, and waits for before it looks at the next.

    Textual queues keys per widget, so a burst such as `/word⏎s`, normal over SSH, would act on a
    stale focus and stale results.
    """

    AUTO_FOCUS = ""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.handlers: Handlers = {}

    async def press(self, event: events.Key) -> None:
        action = self.context.keymap.action(event)
        if action and action in self.handlers:
            await self.perform(action)

    async def perform(self, action: str) -> None:
        """A screen first waits here for whatever the action needs."""
        if not self.context.is_leaving:
            self.handlers[action]()

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys. Only a screen with a text field has a use for it."""

    def open(self) -> None:
        self.context.open(self)

    def close(self) -> None:
        if self.is_active and not self.context.is_leaving:
            self.app.pop_screen()
