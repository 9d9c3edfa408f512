"""The frame that every pop-up has, and the plainest of them: a question that one line answers."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from index.text.safe import safe_line, safe_text
from tui.context import Context, KeyScreen
from tui.widgets.text_field import Complete, TextField


class Dialog(KeyScreen):
    def __init__(self, context: Context, title: str, keys: str, *children: Widget) -> None:
        super().__init__(context)
        self.frame = Vertical(*children, classes="box")
        self.frame.border_title = Content(safe_line(title))
        self.frame.border_subtitle = Content(keys)

    def compose(self) -> ComposeResult:
        yield self.frame


class Prompt(Dialog):
    def __init__(
        self,
        context: Context,
        title: str,
        explanation: str,
        then: Callable[[str], None],
        *,
        text: str = "",
        suggestion: str = "",
        complete: Complete | None = None,
    ) -> None:
        """Typing adds to a `text`, and replaces a `suggestion`."""
        self._then = then
        self._is_suggestion = bool(suggestion)
        self._field = TextField(safe_text(text or suggestion), complete)
        keys = "enter confirms · esc cancels"
        if complete:
            keys = f"tab completes · {keys}"
        above = Static(Content(safe_text(explanation)), classes="explanation")
        super().__init__(context, title, keys, above, self._field)

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self._field.action_end()
        if self._is_suggestion:
            self._field.select_all()

    async def press(self, event: events.Key) -> None:
        if event.key == "enter":
            self.close()
            self._then(self._field.value.strip())
        elif event.key == "escape":
            self.close()
        elif event.key == "tab":
            self._field.accept_completion()
        else:
            await self._field.press(event)

    def paste(self, text: str) -> None:
        self._field.paste(text)
