"""Asks the user to type one line."""

from collections.abc import Callable
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from index.text.safe import safe_text
from tui.context import Context
from tui.dialogs.dialog import Dialog, framed
from tui.keys import edit_line, insert_in_line
from tui.widgets.completing_input import Complete, CompletingInput


class Question(NamedTuple):
    title: str
    explanation: str
    value: str = ""
    is_suggestion: bool = False  # Typing replaces a suggestion, and adds to any other value.
    complete: Complete | None = None


def ask(context: Context, question: Question, then: Callable[[str], None]) -> None:
    context.window.open(Prompt(context, question, then))


class Prompt(Dialog):
    def __init__(self, context: Context, question: Question, then: Callable[[str], None]) -> None:
        super().__init__(context)
        self._question = question
        self._then = then
        complete = question.complete or (lambda _: None)
        self._field = CompletingInput(complete, safe_text(question.value))

    def compose(self) -> ComposeResult:
        explanation = Static(Content(safe_text(self._question.explanation)), classes="explanation")
        keys = "tab completes · " * bool(self._question.complete) + "enter confirms · esc cancels"
        yield framed(self._question.title, keys, explanation, self._field)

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
        elif event.key == "tab":
            self._field.accept_completion()
        else:
            await edit_line(self._field, event)

    def paste(self, text: str) -> None:
        insert_in_line(self._field, text)
