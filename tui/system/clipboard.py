"""Gets text to the clipboard of the machine that the user sits at, and says no more than is known about the result.

A desktop's clipboard can be read back. Every other route ends in OSC 52, an escape sequence that a terminal may obey
or ignore and never acknowledges.
"""

import base64
import os
import select
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from index.text.safe import safe_text
from tui.system.environment import Tmux, ask, find_tmux, has_desktop, is_remote, through_mosh

__all__ = ["MOSH_BYTES", "OSC_52_BYTES", "ROUTES", "Outcome", "copy", "is_remote", "routes_to_try"]

ROUTES = ("auto", "system", "tmux", "screen", "osc52")

# The text that fits a sequence of 100,000 bytes, the customary ceiling, and the 16 kB at which mosh cuts one.
OSC_52_BYTES = 74_994
MOSH_BYTES = 12_000
SCREEN_CHUNK_BYTES = 76

SYSTEM_SECONDS = 3.0
READ_BACK_PAUSES = (0, 0.02, 0.1, 0.2)
TERMINAL_STALL_SECONDS = 2.0

# xclip returns before its daemon owns the clipboard, so the first reading can still be the old text.
_COPY_AND_READ_BACK = f"""
import os, sys, time, pyperclip
if sys.platform == "darwin":
    os.environ["LC_ALL"] = "en_US.UTF-8"
text = sys.stdin.buffer.read().decode()
pyperclip.copy(text)
for pause in {READ_BACK_PAUSES}:
    time.sleep(pause)
    if pyperclip.paste().splitlines() == text.splitlines():
        sys.exit(0)
sys.exit(1)
"""

_FAILURES = {
    "system": "The desktop's clipboard did not take it; run paperpane doctor",
    "tmux": "No tmux server took it; run paperpane doctor",
    "screen": "No terminal to send it to through GNU screen",
    "osc52": "No clipboard or terminal to send it to; run paperpane doctor",
}

# A second copy in the middle of the first would fail its reading back, and send the older text down the next route.
_one_at_a_time = threading.Lock()

Send = Callable[[str], None]


@dataclass(frozen=True)
class Outcome:
    """The status is "copied" only when the text was read back from the clipboard."""

    status: Literal["copied", "sent", "too_long", "failed"]
    message: str


def copy(text: str, send: Send | None = None, route: str = "auto") -> Outcome:
    """Copy all of the text or none. This can take a few seconds.

    `send` writes an escape sequence to the terminal. Without it, the controlling terminal is used.
    """
    if route not in ROUTES:
        return Outcome("failed", f"The clipboard route must be one of {', '.join(ROUTES)}")
    # What is copied gets pasted, often into a terminal.
    data = safe_text(text).encode()
    if not data:
        return Outcome("failed", "Nothing to copy")
    with _one_at_a_time:
        routes = routes_to_try(route)
        for name in routes:
            if outcome := _copy_by(name, data, send or _write_to_terminal):
                return outcome
    return Outcome("failed", _FAILURES[routes[-1]])


def routes_to_try(route: str) -> list[str]:
    """In order: each is tried when the one before it has failed."""
    if route != "auto":
        return [route]
    routes = []
    if has_desktop() and not is_remote():
        routes.append("system")
    if os.environ.get("TMUX"):
        routes.append("tmux")
    # TERM is all that shows of a screen at the other end of SSH, where a plain sequence would spill over the display.
    in_screen = os.environ.get("STY") or os.environ.get("TERM", "").startswith("screen")
    return [*routes, "screen" if in_screen else "osc52"]


def _copy_by(route: str, data: bytes, send: Send) -> Outcome | None:
    if route == "system":
        return _by_system(data)
    if route == "tmux":
        tmux = find_tmux()
        return (_too_long(data, tmux) or _by_tmux(data, tmux, send)) if tmux else None
    return _too_long(data, None) or _by_terminal(data, send, in_screen=route == "screen")


def _by_system(data: bytes) -> Outcome | None:
    # -P keeps the working folder, which may hold anything, off the child's import path.
    if ask([sys.executable, "-P", "-c", _COPY_AND_READ_BACK], data, SYSTEM_SECONDS).ok:
        return Outcome("copied", "Copied to the clipboard")
    return None


def _by_tmux(data: bytes, tmux: Tmux, send: Send) -> Outcome | None:
    # `load-buffer -w` would ignore `set-clipboard off`, and exits with 0 even when it has no way to reach the terminal.
    wanted = bool(tmux.terminal) and tmux.set_clipboard != "off"
    forwarded = wanted and tmux.forwards_buffers and bool(tmux.clipboard_sequence)
    if not ask(["tmux", "load-buffer", *(["-w"] if forwarded else []), "-"], data).ok:
        return None
    if forwarded or (wanted and tmux.passthrough and _sent(send, _wrapped_for_tmux(_osc_52(data)))):
        return Outcome("sent", "Sent to the tmux buffer and to your terminal (OSC 52)")
    return Outcome("sent", "Sent to the tmux buffer only; paperpane doctor says why")


def _by_terminal(data: bytes, send: Send, in_screen: bool) -> Outcome | None:
    if not _sent(send, _wrapped_for_screen(_osc_52(data)) if in_screen else _osc_52(data)):
        return None
    return Outcome(
        "sent", f"Sent to your terminal {'through GNU screen ' if in_screen else ''}(OSC 52)"
    )


def _too_long(data: bytes, tmux: Tmux | None) -> Outcome | None:
    if len(data) <= MOSH_BYTES:
        return None
    carrier, limit = ("mosh", MOSH_BYTES) if through_mosh(tmux) else ("OSC 52", OSC_52_BYTES)
    if len(data) <= limit:
        return None
    return Outcome("too_long", f"Too long for {carrier}: {len(data):,} bytes, and {limit:,} fit")


def _osc_52(data: bytes) -> str:
    return f"\x1b]52;c;{base64.b64encode(data).decode()}\a"


def _wrapped_for_tmux(sequence: str) -> str:
    return "\x1bPtmux;" + sequence.replace("\x1b", "\x1b\x1b") + "\x1b\\"


def _wrapped_for_screen(sequence: str) -> str:
    """screen passes device control strings on, but prints whatever overflows its small buffer."""
    # The opening travels alone: a tmux that calls itself screen would take any text beside it for the whole copy.
    opening, separator, rest = sequence.rpartition(";")
    chunks = [
        rest[start : start + SCREEN_CHUNK_BYTES]
        for start in range(0, len(rest), SCREEN_CHUNK_BYTES)
    ]
    return "".join(f"\x1bP{chunk}\x1b\\" for chunk in [opening + separator, *chunks])


def _sent(send: Send, sequence: str) -> bool:
    try:
        send(sequence)
    except OSError:
        return False
    return True


def _write_to_terminal(sequence: str) -> None:
    if sys.platform == "win32" or os.environ.get("TERM") == "dumb":
        raise OSError("no terminal that takes escape sequences")
    # Not standard output, which may be a pipe. Not blocking, because a terminal stopped with ctrl+s takes nothing.
    terminal = os.open("/dev/tty", os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK)
    try:
        data = sequence.encode()
        while data:
            try:
                data = data[os.write(terminal, data) :]
            except BlockingIOError:
                if not select.select([], [terminal], [], TERMINAL_STALL_SECONDS)[1]:
                    raise
    finally:
        os.close(terminal)
