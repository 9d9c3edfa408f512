"""Whether OSC 52 would reach the user's terminal, and be obeyed there."""

import os

from index.text.safe import safe_line
from tui.system.checks.diagnosis import Diagnosis
from tui.system.devices import has_own_terminal
from tui.system.environment import is_remote, runs_under_mosh
from tui.system.osc52 import MOSH_BYTES, OSC_52_BYTES
from tui.system.routes import Route
from tui.system.tmux import in_tmux

_ACCEPT_COPIES = "tmux set -s set-clipboard on"
_ONLY_FROM_3_3 = "if it is 3.3 or newer: older ones can crash"

OUTER_TMUX = Diagnosis(
    True,
    "If an outer tmux runs on your own machine, it drops copies unless told otherwise",
    f"{_ACCEPT_COPIES}  # in the outer tmux, {_ONLY_FROM_3_3}",
)


def check_terminal(route: Route) -> list[Diagnosis]:
    mosh = check_mosh(os.getpid())
    if obstacle := _obstacle(route):
        return [obstacle, *mosh]
    way = "your terminal through GNU screen" if route is Route.SCREEN else "your terminal"
    summary = Diagnosis(True, f"Copies go to {way} (OSC 52), up to {OSC_52_BYTES:,} bytes")
    return [summary, *_check_outer_tmux(route), check_emulator(), *mosh]


def _obstacle(route: Route) -> Diagnosis | None:
    if not has_own_terminal():
        fix = "ssh -t HOST paperpane" if is_remote() else "run paperpane in a terminal"
        return Diagnosis(False, "There is no terminal to send copies to", fix)
    term = os.environ.get("TERM")
    if term in ("dumb", "linux"):
        text = f"A terminal of type {term} has no clipboard"
        return Diagnosis(False, text, "paperpane export --output FILE")
    if route is Route.OSC52 and os.environ.get("STY"):
        return Diagnosis(False, "GNU screen drops plain OSC 52, or prints it", Route.AUTO.setting)
    return None


def _check_outer_tmux(route: Route) -> list[Diagnosis]:
    """A tmux at the user's end of SSH shows only in TERM, where it may call itself screen."""
    term = safe_line(os.environ.get("TERM", ""))
    if route is Route.SCREEN and not os.environ.get("STY"):
        text = f"TERM={term} is taken for GNU screen, but may be your own tmux"
        fix = f"{_ACCEPT_COPIES}  # there, {_ONLY_FROM_3_3}; and here, {Route.OSC52.setting}"
        return [Diagnosis(True, text, fix)]
    if term.startswith("tmux") and not in_tmux():
        return [OUTER_TMUX]
    return []


def check_mosh(pid: int) -> list[Diagnosis]:
    if not runs_under_mosh(pid):
        return []
    text = f"mosh lowers that to {MOSH_BYTES:,} bytes; longer text is offered as a file"
    return [Diagnosis(True, text)]


def check_emulator() -> Diagnosis:
    """SSH carries few of these variables, so often all that can be said is what to try."""
    if os.environ.get("XTERM_VERSION"):
        resource = "XTerm*disallowedWindowOps: 20,21,SetXprop"
        fix = f"echo '{resource}' | xrdb -merge  # then open a new xterm"
        return Diagnosis(True, "xterm ignores OSC 52 unless it is allowed", fix)
    if os.environ.get("LC_TERMINAL") == "iTerm2":
        fix = "Settings > General > Selection > Applications in terminal may access clipboard"
        return Diagnosis(True, "iTerm2 ignores OSC 52 unless it is allowed", fix)
    fix = f"use a terminal that obeys OSC 52, or connect with ssh -X and set {Route.SYSTEM.setting}"
    if os.environ.get("VTE_VERSION") or os.environ.get("TERM_PROGRAM") == "Apple_Terminal":
        text = "This terminal (macOS Terminal, or one built on VTE) ignores OSC 52"
        return Diagnosis(False, text, fix)
    text = "No terminal confirms a copy; xterm, macOS Terminal and GNOME Terminal ignore them"
    return Diagnosis(True, text, fix)
