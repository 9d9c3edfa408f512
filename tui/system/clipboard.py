"""Gets text to the clipboard of the machine that the user sits at, and says only what is known.

A desktop's clipboard can be read back. Every other route ends in OSC 52, which a terminal may obey
or ignore and never acknowledges.
"""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from index.text.safe import safe_text
from tui.config import Route
from tui.system import osc52
from tui.system.environment import has_desktop, is_remote, runs_under_mosh
from tui.system.programs import run_program
from tui.system.tmux import TmuxServer, find_tmux, in_tmux, run_tmux

Send = Callable[[str], None]

COPY_SECONDS = 3.0

# pyperclip can hang or print, so it runs in a process of its own.
_COPY_AND_READ_BACK = """
import os, sys, time, pyperclip

if sys.platform == "darwin":
    os.environ["LC_ALL"] = "en_US.UTF-8"
text = sys.stdin.buffer.read().decode()
pyperclip.copy(text)
# xclip returns before its daemon owns the clipboard, so the first reading can be the old text.
for pause in (0, 0.02, 0.1, 0.2):
    time.sleep(pause)
    if pyperclip.paste().splitlines() == text.splitlines():
        sys.exit(0)
sys.exit(1)
"""

_FAILURES = {
    Route.SYSTEM: "The desktop's clipboard did not take it; run paperpane doctor",
    Route.TMUX: "No tmux server took it; run paperpane doctor",
    Route.SCREEN: "No terminal to send it to through GNU screen",
    Route.OSC52: "No clipboard or terminal to send it to; run paperpane doctor",
}

# A second copy would spoil the first one's reading back, which would then try its next route and
# put the older text over the newer.
_one_at_a_time = threading.Lock()


class CopyStatus(StrEnum):
    COPIED = "copied"  # and read back from the clipboard
    SENT = "sent"
    TOO_LONG = "too_long"
    FAILED = "failed"


@dataclass(frozen=True)
class Outcome:
    status: CopyStatus
    message: str


def copy(text: str, send: Send = osc52.write_to_own_terminal, route: Route = Route.AUTO) -> Outcome:
    """Copy all of the text or none. This can take a few seconds.

    `send` writes an escape sequence to the terminal.
    """
    # What is copied gets pasted, often into a terminal.
    data = safe_text(text).encode()
    if not data:
        return Outcome(CopyStatus.FAILED, "Nothing to copy")
    with _one_at_a_time:
        routes = routes_to_try(route)
        for candidate in routes:
            with suppress(OSError):
                return _copy_by(candidate, data, send)
    return Outcome(CopyStatus.FAILED, _FAILURES[routes[-1]])


def routes_to_try(chosen: Route) -> list[Route]:
    """In order: each is tried when the one before it has failed."""
    if chosen is Route.AUTO:
        return _automatic_routes()
    if chosen in (Route.SCREEN, Route.OSC52) and _tmux_intercepts_sequences():
        return [Route.TMUX]
    return [chosen]


def _automatic_routes() -> list[Route]:
    routes = []
    if has_desktop() and not is_remote():
        routes.append(Route.SYSTEM)
    if in_tmux():
        routes.append(Route.TMUX)
    # A GNU screen at the user's end of SSH shows only in TERM, and would print a plain sequence.
    term = os.environ.get("TERM", "")
    if os.environ.get("STY") or term.startswith("screen"):
        routes.append(Route.SCREEN)
    else:
        routes.append(Route.OSC52)
    return routes


def _tmux_intercepts_sequences() -> bool:
    server = find_tmux()
    if server is None:
        return False
    return server.client is None or not server.client.in_control_mode


def _copy_by(route: Route, data: bytes, send: Send) -> Outcome:
    """Raises OSError when the route does not work, so that the next may be tried."""
    if route is Route.SYSTEM:
        return _copy_by_desktop(data)
    if route is Route.TMUX:
        return _copy_by_tmux(data, send)
    if refusal := _refuse_if_too_long(data, os.getpid()):
        return refusal
    if route is Route.SCREEN:
        send(osc52.wrapped_for_screen(data))
        return Outcome(CopyStatus.SENT, "Sent to your terminal through GNU screen (OSC 52)")
    send(osc52.plain(data))
    return Outcome(CopyStatus.SENT, "Sent to your terminal (OSC 52)")


def _copy_by_desktop(data: bytes) -> Outcome:
    # -P keeps the working folder, which may hold anything, off the child's import path.
    argv = [sys.executable, "-P", "-c", _COPY_AND_READ_BACK]
    if not run_program(argv, data, COPY_SECONDS).ok:
        raise OSError("the text could not be read back")
    return Outcome(CopyStatus.COPIED, "Copied to the clipboard")


def _copy_by_tmux(data: bytes, send: Send) -> Outcome:
    server = find_tmux()
    if server is None:
        raise OSError("no tmux server answers")
    sender = server.client.pid if server.client else os.getpid()
    if refusal := _refuse_if_too_long(data, sender):
        return refusal
    if not run_tmux(["load-buffer", "-"], data).ok:
        raise OSError("tmux did not take the text")
    with suppress(OSError):
        if _send_beyond_tmux(server, data, send):
            return Outcome(CopyStatus.SENT, "Sent to the tmux buffer and to your terminal (OSC 52)")
    return Outcome(CopyStatus.SENT, "Sent to the tmux buffer only; paperpane doctor says why")


def _send_beyond_tmux(server: TmuxServer, data: bytes, send: Send) -> bool:
    client = server.client
    if client is None or not server.reaches_terminal:
        return False
    if client.is_writable:
        try:
            osc52.write_to_device(client.device, osc52.plain(data))
        finally:
            # If tmux was drawing, ours may have split one of its sequences, whose rest shows.
            run_tmux(["refresh-client", "-t", client.name])
    elif server.is_before_3_3 and len(data) > osc52.OLD_PASSTHROUGH_BYTES:
        return False
    else:
        send(osc52.wrapped_for_tmux(data))
    return True


def _refuse_if_too_long(data: bytes, sender: int) -> Outcome | None:
    """`sender` is the id of the process whose terminal would get the text."""
    if len(data) > osc52.MOSH_BYTES and runs_under_mosh(sender):
        carrier, limit = "mosh", osc52.MOSH_BYTES
    elif len(data) > osc52.OSC_52_BYTES:
        carrier, limit = "OSC 52", osc52.OSC_52_BYTES
    else:
        return None
    message = f"Too long for {carrier}: {len(data):,} bytes, and {limit:,} fit"
    return Outcome(CopyStatus.TOO_LONG, message)
