"""The commands' two streams: results on standard output, messages and progress on standard error."""

import io
import json
import os
import sys
import time
from contextlib import suppress
from typing import Any, TextIO

from index.errors import Problem
from index.model import WAITING, Progress
from index.text.safe import safe_line
from tui.system.charset import APPROXIMATE

DONE, NOTHING_FOUND, UNUSABLE = 0, 1, 2

PROGRESS_DELAY_SECONDS = 0.2
PROGRESS_INTERVAL_SECONDS = 0.1
BAR_WIDTH = 20

_CODES = {"bold": "1", "dim": "2", "italic": "3", "link": "4", "code": "36", "match": "1;36"}


class NotFound(Problem):
    """The input made sense, and the library has no such thing."""


def prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if (
            getattr(sys, name) is None
        ):  # It was closed, as by `2>&-`; `print` would take None for standard output.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream, errors in (
        (sys.stdin, "replace"),
        (sys.stdout, APPROXIMATE),
        (sys.stderr, APPROXIMATE),
    ):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def is_screen(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def columns(stream: TextIO) -> int:
    return os.get_terminal_size(stream.fileno()).columns or 80


def styled(text: str, style: str) -> str:
    in_colour = text and is_screen(sys.stdout) and not os.environ.get("NO_COLOR")
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if in_colour else text


def tell(message: str) -> None:
    with suppress(OSError):
        print(safe_line(message), file=sys.stderr)


def print_json(value: Any) -> None:
    """In ASCII, so that it is right in any locale and holds no control character."""
    print(json.dumps(value).replace("\x7f", "\\u007f"), flush=True)


class ProgressBar:
    """Drawn on a terminal only, and only once the work has taken long enough to notice."""

    def __init__(self) -> None:
        self._next = time.monotonic() + PROGRESS_DELAY_SECONDS
        self._drawn = False

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        if self._drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def __call__(self, progress: Progress) -> None:
        if not is_screen(sys.stderr):
            if progress == WAITING:
                tell(f"{progress.label}.")
        elif progress == WAITING or time.monotonic() >= self._next:
            self._next, self._drawn = time.monotonic() + PROGRESS_INTERVAL_SECONDS, True
            line = progress.describe(BAR_WIDTH)[: columns(sys.stderr) - 1]
            print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)
