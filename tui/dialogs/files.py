"""Asks for files to read, and completes their names."""

import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from index.errors import Problem
from index.home import absolute
from index.text.safe import safe_line
from tui.context import Context
from tui.dialogs.prompt import Question, ask
from tui.labels import short_path


def ask_for_files(
    context: Context, title: str, explanation: str, then: Callable[[list[Path]], None]
) -> None:
    def answered(typed: str) -> None:
        if not typed:
            return
        paths = files_named(typed)
        if not paths:
            raise Problem(f"{typed}: no such file in {short_path(absolute('.'))}")
        then(paths)

    ask(context, Question(title, explanation, complete=completed_path), answered)


def files_named(typed: str) -> list[Path]:
    """One name, spaces and all, or else several as a shell would take them. All or none."""
    readings = [[typed]]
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
