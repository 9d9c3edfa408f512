"""Writes escape sequences to a terminal's device, which a pipe on standard output cannot divert."""

import os
import select
import sys
import threading
from contextlib import suppress

OWN_TERMINAL = "/dev/tty"

STALL_SECONDS = 2.0
WRITE_SECONDS = 20.0


def has_own_terminal() -> bool:
    try:
        descriptor = os.open(OWN_TERMINAL, os.O_WRONLY)
    except OSError:
        return False
    os.close(descriptor)
    return True


def write_to_own_terminal(sequence: str) -> None:
    if sys.platform == "win32" or os.environ.get("TERM") == "dumb":
        raise OSError("no terminal that takes escape sequences")
    write_to_device(OWN_TERMINAL, sequence)


def write_to_device(device: str, sequence: str) -> None:
    """Raises OSError unless the terminal has taken the whole sequence.

    The write blocks, because only then does the kernel keep other programs' output out of the
    middle of it. A thread makes it, so that a terminal that freezes holds up nothing else.
    """
    descriptor = _open_when_ready(device)
    written = threading.Event()

    def write() -> None:
        with suppress(OSError), os.fdopen(descriptor, "wb") as stream:
            stream.write(sequence.encode())
            stream.flush()
            written.set()

    writer = threading.Thread(target=write, daemon=True)
    writer.start()
    writer.join(WRITE_SECONDS)
    if not written.is_set():
        raise OSError("the terminal took only a part")


def _open_when_ready(device: str) -> int:
    descriptor = os.open(device, os.O_WRONLY | os.O_NOCTTY)
    _, ready, _ = select.select([], [descriptor], [], STALL_SECONDS)
    if not ready:
        os.close(descriptor)
        raise OSError("the terminal is stopped, as by ctrl+s")
    return descriptor
