"""Screens that finish one key before they look at the next.

Textual queues keys per widget, so a burst such as `/word⏎s`, normal over SSH, would act on a stale focus and stale
results. The app hands every key to `press` instead, which edits the focused field or runs an action, and waits.
"""

import inspect
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from textual import events
from textual.screen import Screen
from textual.widgets import Input

from index.errors import IndexDamaged, Problem, cause
from index.text.safe import safe_text
from tui.widgets.pane import Pane

if TYPE_CHECKING:
    from tui.app import PaperpaneApp

FAR = 10**9


def key_name(event: events.Key) -> str:
    """As the table of actions and the config file write it."""
    return (
        event.character
        if event.character and event.is_printable and event.key != "space"
        else event.key
    )


class KeyedScreen(Screen[Any]):
    AUTO_FOCUS = ""

    @property
    def reader(self) -> "PaperpaneApp":
        return cast("PaperpaneApp", self.app)

    @property
    def pane(self) -> Pane | None:
        """The pane that the movement keys move."""
        return None

    def handler(self, action: str) -> Callable[[], Any] | None:
        return getattr(self, f"do_{action}", None)

    async def perform(self, action: str) -> None:
        if handler := self.handler(action):
            await self.attempt(handler)

    async def attempt(self, work: Callable[[], Any]) -> None:
        try:
            if inspect.isawaitable(pending := work()):
                await pending
        except (Problem, IndexDamaged) as error:
            self.reader.session.handle(error)
        except OSError as error:  # such as a working folder that has been deleted
            self.reader.say(f"That failed: {cause(error)}")

    async def press(self, event: events.Key) -> None:
        if action := self.reader.keymap.actions.get(key_name(event)):
            await self.perform(action)

    async def paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""

    async def edit(self, field: Input, event: events.Key) -> None:
        if event.character and event.is_printable:
            self.insert(field, event.character)
        else:
            await self.run_binding(field, event)

    async def run_binding(self, field: Any, event: events.Key) -> None:
        active = self.active_bindings.get("backspace" if event.key == "ctrl+h" else event.key)
        if active and active.node is field:
            await self.app.run_action(active.binding.action, field)

    @staticmethod
    def insert(field: Input, text: str) -> None:
        field.replace(re.sub(r"\s+", " ", safe_text(text)), *field.selection)

    def say(self, message: str) -> None:
        """Show a message until the next key."""

    def move(self, lines: int) -> None:
        if self.pane:
            self.pane.move(lines)

    def _pages(self, share: float) -> int:
        return int((self.pane.page if self.pane else 1) * share) or (1 if share > 0 else -1)

    def do_down(self) -> None:
        self.move(1)

    def do_up(self) -> None:
        self.move(-1)

    def do_top(self) -> None:
        self.move(-FAR)

    def do_bottom(self) -> None:
        self.move(FAR)

    def do_half_down(self) -> None:
        self.move(self._pages(0.5))

    def do_half_up(self) -> None:
        self.move(self._pages(-0.5))

    def do_page_down(self) -> None:
        self.move(self._pages(1))

    def do_page_up(self) -> None:
        self.move(self._pages(-1))
