"""OSC 52, the escape sequence that asks a terminal to set its clipboard, and its way there.

It is written to the terminal's device, which a pipe on standard output cannot divert.
"""

import base64
import os
import select
import sys
import threading
from contextlib import suppress

# The text that fits a sequence of 100,000 bytes, the customary ceiling.
OSC_52_BYTES = 74_994
# The text that fits the 16 kB at which mosh cuts a sequence.
MOSH_BYTES = 12_000
# The text that a tmux before 3.3 passes through whole. It cuts what far exceeds a screenful.
OLD_PASSTHROUGH_BYTES = 6_000

SCREEN_CHUNK_BYTES = 76

OWN_TERMINAL = "/dev/tty"
STALL_SECONDS = 2.0
WRITE_SECONDS = 20.0

_OPENING = "\x1b]52;c;"


def plain(data: bytes) -> str:
    return _OPENING + _body(data)


def wrapped_for_tmux(data: bytes) -> str:
    escaped = plain(data).replace("\x1b", "\x1b\x1b")
    return _device_control_string("tmux;" + escaped)


def wrapped_for_screen(data: bytes) -> str:
    """GNU screen passes device control strings on, but prints what overflows its small buffer."""
    # The opening goes alone: a tmux that calls itself screen would copy any text beside it.
    chunks = [_OPENING]
    body = _body(data)
    for start in range(0, len(body), SCREEN_CHUNK_BYTES):
        chunks.append(body[start : start + SCREEN_CHUNK_BYTES])
    return "".join(map(_device_control_string, chunks))


def _body(data: bytes) -> str:
    return base64.b64encode(data).decode() + "\a"


def _device_control_string(content: str) -> str:
    return f"\x1bP{content}\x1b\\"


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
