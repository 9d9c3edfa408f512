"""The commands' two streams: results on standard output, all else on standard error."""

import io
import json
import os
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Literal, TextIO, cast

from index.errors import Problem
from index.model import WAITING, Progress, Reporter
from index.text.safe import safe_line
from tui.labels import progress_line
from tui.system.charset import APPROXIMATE

DONE = 0
NOTHING_FOUND = 1
UNUSABLE = 2

NO_SUCH_PROGRAM = 127  # a shell's status

PROGRESS_DELAY_SECONDS = 0.2
PROGRESS_INTERVAL_SECONDS = 0.1
BAR_WIDTH = 20

Look = Literal["bold", "dim", "link", "code", "match"]

_SGR_CODES: dict[Look, str] = {"bold": "1", "dim": "2", "link": "4", "code": "36", "match": "1;4"}
_CLEAR_TO_END = "\x1b[K"


class NotFound(Problem):
    """The input made sense, and the library has no such thing."""


def prepare_streams() -> None:
    _prepare_stream("stdin", "r", errors="replace")
    _prepare_stream("stdout", "w", errors=APPROXIMATE)
    _prepare_stream("stderr", "w", errors=APPROXIMATE)
    screens = [stream for stream in (sys.stdout, sys.stderr) if is_screen(stream)]
    if screens and os.environ.get("TMUX"):
        from tui.system.tmux import tmux_lacks_utf8  # Slow to import.

        for stream in screens if tmux_lacks_utf8() else ():
            cast(io.TextIOWrapper, stream).reconfigure(encoding="ascii", errors=APPROXIMATE)


def _prepare_stream(name: str, mode: str, errors: str) -> None:
    # A closed stream, as after `2>&-`, is None, which `print` would take for standard output.
    stream = getattr(sys, name) or open(os.devnull, mode)  # noqa: PTH123, SIM115
    setattr(sys, name, stream)
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors=errors)


def is_screen(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def has_terminal() -> bool:
    """One that the reader can draw on."""
    if not all(map(is_screen, (sys.stdin, sys.stdout, sys.stderr))):
        return False
    return bool(os.environ.get("TERM")) or os.name == "nt"


def columns(stream: TextIO) -> int:
    return os.get_terminal_size(stream.fileno()).columns or 80


def styled(text: str, look: Look) -> str:
    if not text or not is_screen(sys.stdout) or os.environ.get("NO_COLOR"):
        return text
    return f"\x1b[{_SGR_CODES[look]}m{text}\x1b[0m"


def print_paged(text: str) -> None:
    """Through the user's pager if it is longer than the screen."""
    is_long = has_terminal() and text.count("\n") >= os.get_terminal_size().lines - 1
    if not is_long or not _has_paged(text):
        print(text)


def _has_paged(text: str) -> bool:
    import signal
    import subprocess  # Slow to import.

    pager = os.environ.get("PAGER", "less")
    if not pager:
        return False
    on_interrupt = signal.signal(signal.SIGINT, lambda *_: None)  # ctrl+c is the pager's.
    try:
        done = subprocess.run(
            pager,
            shell=True,
            input=f"{text}\n".encode(sys.stdout.encoding, APPROXIMATE),
            env={"LESS": "FRX", **os.environ},
            stderr=subprocess.DEVNULL if pager == "less" else None,
            check=False,
        )
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
    return done.returncode != NO_SUCH_PROGRAM


def tell(message: str, indent: int = 0) -> None:
    with suppress(OSError):
        print(" " * indent + safe_line(message), file=sys.stderr)


def tell_all(messages: Iterable[str]) -> None:
    for message in messages:
        tell(message)


def tell_notes(notes: Sequence[str]) -> None:
    """What was done to a query, on one line."""
    if notes:
        tell("; ".join(notes))


def print_json(value: object) -> None:
    """In ASCII, so that it is right in any locale and holds no control character."""
    print(json.dumps(value).replace("\x7f", "\\u007f"), flush=True)


class ProgressBar(Reporter):
    """Drawn on a terminal only, and only once a job has taken long enough to notice."""

    def __init__(self) -> None:
        self._next_draw: float | None = None  # None between jobs
        self._is_drawn = False

    def say(self, message: str) -> None:
        tell(message)

    def show(self, progress: Progress) -> None:
        if not is_screen(sys.stderr):
            if progress == WAITING:
                tell(f"{progress.label}.")
            return
        now = time.monotonic()
        if self._next_draw is None:
            self._next_draw = now + PROGRESS_DELAY_SECONDS
        if progress == WAITING or now >= self._next_draw:
            self._next_draw = now + PROGRESS_INTERVAL_SECONDS
            self._draw(progress_line(progress, BAR_WIDTH))
            self._is_drawn = True

    def finish(self) -> None:
        if self._is_drawn:
            self._draw("")
        self._is_drawn = False
        self._next_draw = None

    def _draw(self, line: str) -> None:
        room = columns(sys.stderr) - 1
        print(f"\r{line[:room]}{_CLEAR_TO_END}", end="", file=sys.stderr, flush=True)
