"""Files as the user names them: finding and completing those to read, and asking where to write."""

import os
import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from index.errors import Problem
from index.home import absolute
from index.library import write_file
from index.text.safe import safe_line
from tui.context import Context
from tui.dialogs.dialog import Prompt
from tui.dialogs.menus import Choice, MenuItem
from tui.labels import short_path


def files_named(typed: str) -> list[Path]:
    """One name, spaces and all, or else several as a shell would take them. All or none."""
    readings = [[typed]] if typed else []
    with suppress(ValueError):
        readings.append(shlex.split(typed))
    for names in readings:
        paths = list(map(absolute, names))
        if all(map(os.path.isfile, paths)):  # Path.is_file raises on a name that is too long.
            return paths
    return []


def completed_path(line: str) -> str | None:
    """As far as the names that start like its last word agree."""
    folder, _, start = line.rpartition(" ")[2].rpartition("/")
    is_rooted = line.endswith(f"/{start}")
    with suppress(OSError, ValueError, Problem):
        entries = list(absolute(f"{folder}/" if is_rooted else ".").iterdir())
        names = [each.name + "/" * each.is_dir() for each in entries if each.name.startswith(start)]
        shared = safe_line(os.path.commonprefix(names))  # noqa: RUF071 - By character.
        if start and len(shared) > len(start):
            return line + shared[len(start) :]
    return None


@dataclass(frozen=True)
class Saving:
    """Text on its way to a file."""

    context: Context
    what: str  # "3 papers"
    explanation: str
    chunks: Iterable[str]  # made only while they are written
    without_name: Callable[[], None]  # what to do if the user gives no name
    warnings: Sequence[str] = ()  # complete once the chunks have been made

    def ask_for_name(self, suggestion: str) -> None:
        title = f"Save {self.what} in {short_path(absolute('.'))}"
        Prompt(self.context, title, self.explanation, self._named, suggestion=suggestion).open()

    def _named(self, typed: str) -> None:
        if not typed:
            self.without_name()
            return
        path = absolute(typed)
        if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on too long a name.
            self._write(path, overwrite=False)
            return
        items = [
            MenuItem("No, choose another name", partial(self.ask_for_name, path.name), "n"),
            MenuItem("Yes, overwrite it", partial(self._write, path, overwrite=True), "y"),
        ]
        Choice(self.context, f"{path.name} exists. Overwrite it?", items).open()

    def _write(self, path: Path, *, overwrite: bool) -> None:
        def written(_: None) -> None:
            done = f"Wrote {self.what} to {short_path(path)}"
            self.context.say(". ".join([done, *self.warnings]))

        self.context.say(f"Writing {self.what}…")
        write = partial(write_file, path, self.chunks, overwrite=overwrite)
        self.context.background.run(write, written)
