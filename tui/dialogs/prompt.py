"""Asks the user to type one line."""

from collections.abc import Callable
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, Static

from index.text.safe import safe_text
from tui.context import Context
from tui.dialogs.dialog import Dialog, framed
from tui.keys import edit_line, insert_in_line


class Question(NamedTuple):
    title: str
    explanation: str
    value: str = ""
    is_suggestion: bool = False  # Typing replaces a suggestion, and adds to any other value.


def ask(context: Context, question: Question, then: Callable[[str], None]) -> None:
    context.window.open(Prompt(context, question, then))


class Prompt(Dialog):
    def __init__(self, context: Context, question: Question, then: Callable[[str], None]) -> None:
        super().__init__(context)
        self._question = question
        self._then = then
        self._field = Input(safe_text(question.value), compact=True, select_on_focus=False)
        self._field.cursor_blink = False

    def compose(self) -> ComposeResult:
        explanation = Static(Content(safe_text(self._question.explanation)), classes="explanation")
        yield framed(self._question.title, "enter confirms · esc cancels", explanation, self._field)

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self._field.action_end()
        if self._question.is_suggestion:
            self._field.select_all()

    async def press(self, event: events.Key) -> None:
        if event.key == "enter":
            self.close()
            self._then(self._field.value.strip())
        elif event.key == "escape":
            self.close()
        else:
            await edit_line(self._field, event)

    def paste(self, text: str) -> None:
        insert_in_line(self._field, text)
