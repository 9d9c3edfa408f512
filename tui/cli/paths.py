"""Paths given on the command line."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from index.errors import Problem, cause
from index.home import absolute
from index.text.safe import is_web_address


def existing_paths(typed: Iterable[str]) -> list[Path]:
    """Absolute, and each once."""
    return list(dict.fromkeys(map(existing_path, typed)))


def typed_path(typed: str) -> Path:
    """As the user wrote it, so that a message or an editor can use it too."""
    if not typed:
        raise Problem("a path is empty")
    return Path(os.path.expanduser(typed))  # noqa: PTH111 - Path's raises on `~nobody`.


def existing_path(typed: str) -> Path:
    if not typed:
        raise Problem("a path is empty")
    try:
        mode = Path(typed).expanduser().stat().st_mode
    except (OSError, ValueError, RuntimeError) as error:
        reason = cause(error)
        if is_web_address(typed):
            reason = "a web address, not a path; `paperpane fetch` downloads one"
        raise Problem(f"{typed}: {reason}") from error
    if stat.S_ISFIFO(mode):
        raise Problem(f"{typed}: a pipe, not a regular file; save it to a file first")
    return absolute(typed)
