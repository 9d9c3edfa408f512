"""Gets text to the clipboard of the machine that the user sits at, and says only what is known.

A desktop's clipboard can be read back. Every other route ends in OSC 52, which a terminal may obey
or ignore and never acknowledges.
"""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from index.text.safe import safe_text
from tui.system import osc52
from tui.system.desktop import copy_to_desktop
from tui.system.devices import write_to_device, write_to_own_terminal
from tui.system.environment import has_desktop, is_remote, runs_under_mosh
from tui.system.routes import ROUTE_NAMES, ROUTES, Route
from tui.system.tmux import TmuxClient, TmuxServer, find_tmux, in_tmux, run_tmux

__all__ = ["ROUTES", "CopyStatus", "Outcome", "copy", "routes_to_try"]

Send = Callable[[str], None]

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


def copy(text: str, send: Send | None = None, route: str = Route.AUTO) -> Outcome:
    """Copy all of the text or none. This can take a few seconds.

    `send` writes an escape sequence to the terminal. Without it, the controlling terminal is used.
    """
    if route not in ROUTES:
        return Outcome(CopyStatus.FAILED, f"The clipboard route must be one of {ROUTE_NAMES}")
    # What is copied gets pasted, often into a terminal.
    data = safe_text(text).encode()
    if not data:
        return Outcome(CopyStatus.FAILED, "Nothing to copy")
    with _one_at_a_time:
        routes = routes_to_try(Route(route))
        for candidate in routes:
            if outcome := _copy_by(candidate, data, send or write_to_own_terminal):
                return outcome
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


def _copy_by(route: Route, data: bytes, send: Send) -> Outcome | None:
    """None when the route does not work, so that the next may be tried."""
    if route is Route.SYSTEM:
        return _copy_by_desktop(data)
    if route is Route.TMUX:
        return _copy_by_tmux(data, send)
    return _copy_by_terminal(route, data, send)


def _copy_by_desktop(data: bytes) -> Outcome | None:
    if not copy_to_desktop(data):
        return None
    return Outcome(CopyStatus.COPIED, "Copied to the clipboard")


def _copy_by_terminal(route: Route, data: bytes, send: Send) -> Outcome | None:
    if refusal := _refuse_if_too_long(data, os.getpid()):
        return refusal
    if route is Route.SCREEN:
        sequence = osc52.wrapped_for_screen(data)
        message = "Sent to your terminal through GNU screen (OSC 52)"
    else:
        sequence = osc52.plain(data)
        message = "Sent to your terminal (OSC 52)"
    if not _try_to_send(send, sequence):
        return None
    return Outcome(CopyStatus.SENT, message)


def _copy_by_tmux(data: bytes, send: Send) -> Outcome | None:
    server = find_tmux()
    if server is None:
        return None
    sender = server.client.pid if server.client else os.getpid()
    if refusal := _refuse_if_too_long(data, sender):
        return refusal
    if not run_tmux(["load-buffer", "-"], data).ok:
        return None
    if _send_beyond_tmux(server, data, send):
        return Outcome(CopyStatus.SENT, "Sent to the tmux buffer and to your terminal (OSC 52)")
    return Outcome(CopyStatus.SENT, "Sent to the tmux buffer only; paperpane doctor says why")


def _send_beyond_tmux(server: TmuxServer, data: bytes, send: Send) -> bool:
    if server.client is None or server.obstacle:
        return False
    if server.client.is_writable:
        return _send_to_tmux_client(server.client, data)
    if server.is_before_3_3 and len(data) > osc52.OLD_PASSTHROUGH_BYTES:
        return False
    return _try_to_send(send, osc52.wrapped_for_tmux(data))


def _send_to_tmux_client(client: TmuxClient, data: bytes) -> bool:
    sent = _try_to_send(partial(write_to_device, client.device), osc52.plain(data))
    # If tmux was drawing, ours may have split one of its sequences and left the rest on the screen.
    run_tmux(["refresh-client", "-t", client.name])
    return sent


def _try_to_send(send: Send, sequence: str) -> bool:
    try:
        send(sequence)
    except OSError:
        return False
    return True


def _refuse_if_too_long(data: bytes, sender: int) -> Outcome | None:
    """`sender` is the id of the process whose terminal would get the text."""
    size = len(data)
    if size > osc52.MOSH_BYTES and runs_under_mosh(sender):
        return _too_long("mosh", size, osc52.MOSH_BYTES)
    if size > osc52.OSC_52_BYTES:
        return _too_long("OSC 52", size, osc52.OSC_52_BYTES)
    return None


def _too_long(carrier: str, size: int, limit: int) -> Outcome:
    message = f"Too long for {carrier}: {size:,} bytes, and {limit:,} fit"
    return Outcome(CopyStatus.TOO_LONG, message)
