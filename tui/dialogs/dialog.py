"""What all dialogs have in common."""

from textual import events
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from index.text.safe import safe_line
from tui.actions import Handlers
from tui.context import Context

MENU_KEYS = "j k move · enter chooses · esc cancels"


class Dialog(Screen[None]):
    AUTO_FOCUS = ""

    def __init__(self, context: Context, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.context = context
        self.handlers: Handlers = {}

    async def press(self, event: events.Key) -> None:
        action = self.context.keymap.action(event)
        if action in ("back", "quit"):
            self.close()
        elif action and action in self.handlers:
            self.handlers[action]()

    def paste(self, text: str) -> None:
        """Only a dialog with a text field takes it."""

    def close(self) -> None:
        self.context.window.close(self)


def framed(title: str, keys: str, *children: Widget) -> Vertical:
    """Every pop-up is one of these."""
    frame = Vertical(*children, classes="box")
    frame.border_title = Content(safe_line(title))
    frame.border_subtitle = Content(keys)
    return frame
