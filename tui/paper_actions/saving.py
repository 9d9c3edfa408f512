"""Asks for a file's name and writes text to it."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from index.home import absolute
from index.library import write_file
from tui.context import Context
from tui.dialogs.choice import choose
from tui.dialogs.prompt import Question, ask
from tui.labels import short_path
from tui.widgets.menu import MenuItem


class Saving(NamedTuple):
    what: str  # "3 papers"
    explanation: str
    chunks: Iterable[str]  # made only while they are written
    without_name: Callable[[], None]  # what to do if the user gives no name
    warnings: Sequence[str] = ()  # complete once the chunks have been made


def ask_for_file(context: Context, saving: Saving, suggested_name: str) -> None:
    def named(typed: str) -> None:
        if not typed:
            saving.without_name()
            return
        path = absolute(typed)
        # Path.is_file raises on a name that is too long.
        if os.path.isfile(path):  # noqa: PTH113
            _ask_to_overwrite(context, saving, path)
        else:
            _write(context, saving, path, overwrite=False)

    title = f"Save {saving.what} in {short_path(absolute('.'))}"
    ask(context, Question(title, saving.explanation, suggested_name, is_suggestion=True), named)


def _ask_to_overwrite(context: Context, saving: Saving, path: Path) -> None:
    def answered(answer: str) -> None:
        if answer == "yes":
            _write(context, saving, path, overwrite=True)
        else:
            ask_for_file(context, saving, path.name)

    items = [
        MenuItem("No, choose another name", "no", key="n"),
        MenuItem("Yes, overwrite it", "yes", key="y"),
    ]
    choose(context, f"{path.name} exists. Overwrite it?", items, answered)


def _write(context: Context, saving: Saving, path: Path, overwrite: bool) -> None:
    def written(_: None) -> None:
        done = f"Wrote {saving.what} to {short_path(path)}"
        context.window.say(". ".join([done, *saving.warnings]))

    context.window.say(f"Writing {saving.what}…")
    context.background.run(partial(write_file, path, saving.chunks, overwrite=overwrite), written)
