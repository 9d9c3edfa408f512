"""What the reader needs beyond Textual: any input bytes, suspending, and ending on a signal."""

import asyncio
import codecs
import locale
import os
import re
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress

LAST_RESORT_SECONDS = 3.0

# An escape that starts no key's sequence. Before b, f and Backspace it is alt, to edit by words.
_LONE_ESCAPE = re.compile(r"\x1b(?=[^\[Obf\x7f])")
_ESCAPE_KEY = "\x1b[27u"


class _KeyDecoder:
    def __init__(self) -> None:
        encoding = locale.getpreferredencoding(False)
        self._decoder = codecs.getincrementaldecoder(encoding)(errors="ignore")

    def decode(self, data: bytes, final: bool = False) -> str:
        return _LONE_ESCAPE.sub(_ESCAPE_KEY, self._decoder.decode(data, final))


def read_any_bytes() -> None:
    """Textual ends on a byte that is not UTF-8, and loses an escape that a key follows closely.

    So decode by the locale's character set, and spell such an escape as the kitty protocol does.
    """
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        vars(linux_driver)["getincrementaldecoder"] = lambda _: _KeyDecoder


def has_hung_up() -> bool:
    """Also where SIGHUP never came, as under nohup."""
    return not os.isatty(0)


def suspend_job(terminal_released: AbstractContextManager[None]) -> None:
    """Stop this job as ctrl+z would, and return when the shell has put it in the foreground.

    Meanwhile signals have their default effect. `kill` then ends the reader at once, so save
    first. And the system ignores the stop where no shell could resume it, as under
    `ssh -t HOST paperpane`, whereas Textual's own handler would stop it for good. Its handler of
    SIGCONT, when it ran late, would start the terminal's threads twice, and quitting would hang.
    """
    if sys.platform == "win32":
        return
    numbers = (signal.SIGTSTP, signal.SIGCONT, signal.SIGHUP, signal.SIGTERM)
    with ExitStack() as handlers, terminal_released:
        for number in numbers:
            handler = signal.signal(number, signal.SIG_DFL)
            handlers.callback(signal.signal, number, handler)
        os.killpg(os.getpgrp(), signal.SIGTSTP)


def leave(status: int, finish: Callable[[int], None]) -> None:
    """`finish` saves what must be saved, however long that takes, and asks Textual to end."""
    if has_hung_up():
        # Textual's threads die on the first failed write or read, and it waits for them for ever.
        null = os.open(os.devnull, os.O_WRONLY)
        for descriptor in (1, 2):
            os.dup2(null, descriptor)
    finish(status)
    last_resort = threading.Timer(LAST_RESORT_SECONDS, os._exit, [status])
    last_resort.daemon = True
    last_resort.start()


def on_fatal_signals(finish: Callable[[int], None]) -> None:
    """Left alone, these end the process with the terminal still in raw mode.

    `add_signal_handler` would lose a signal while a burst of keys fills the loop's wake-up pipe.
    """
    loop = asyncio.get_running_loop()

    def handle(number: int, _: object) -> None:
        with suppress(RuntimeError):  # The loop has closed, so the reader is ending anyway.
            loop.call_soon_threadsafe(leave, 128 + number, finish)

    if sys.platform != "win32":
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
            signal.signal(number, handle)
