"""What the reader needs from a real terminal beyond Textual: any input bytes, and a clean end on any signal."""

import asyncio
import codecs
import locale
import os
import signal
import sys
import threading
from collections.abc import Callable

LAST_RESORT_SECONDS = 3.0


def read_any_bytes() -> None:
    """Textual decodes keys as strict UTF-8, so one Latin-1 letter would end it. Use the locale's character set."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        decoder = codecs.getincrementaldecoder(locale.getpreferredencoding(False))
        vars(linux_driver)["getincrementaldecoder"] = lambda _: lambda: decoder("ignore")


def has_hung_up() -> bool:
    """Also where SIGHUP never came, as under nohup."""
    return not os.isatty(0)


def leave(status: int, finish: Callable[[int], None]) -> None:
    if has_hung_up():
        # Textual's threads die on the first failed write or read, and then it waits for them for ever.
        null = os.open(os.devnull, os.O_WRONLY)
        for descriptor in (1, 2):
            os.dup2(null, descriptor)
    last_resort = threading.Timer(LAST_RESORT_SECONDS, os._exit, [status])
    last_resort.daemon = True
    last_resort.start()
    finish(status)


def on_fatal_signals(finish: Callable[[int], None]) -> None:
    """Left alone, these end the process with the terminal still in raw mode."""
    if sys.platform != "win32":
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
            asyncio.get_running_loop().add_signal_handler(number, leave, 128 + number, finish)
