"""What `paperpane doctor` says about copying. It follows a copy's routes, and writes to none."""

import os
import shutil
from dataclasses import dataclass
from typing import NamedTuple

from index.text.safe import safe_line
from tui.config import Route
from tui.system.clipboard import routes_to_try
from tui.system.environment import has_built_in_desktop, has_desktop, is_remote, runs_under_mosh
from tui.system.osc52 import MOSH_BYTES, OLD_PASSTHROUGH_BYTES, OSC_52_BYTES, has_own_terminal
from tui.system.programs import run_program
from tui.system.tmux import TmuxClient, TmuxServer, find_tmux, in_tmux


@dataclass(frozen=True)
class Diagnosis:
    """One line of `paperpane doctor`."""

    ok: bool
    text: str
    # The exact setting or command. If the diagnosis is ok, it is what to try should trouble remain.
    fix: str = ""


class _ClipboardTool(NamedTuple):
    package: str
    variable: str
    read_command: list[str]


# In the order in which pyperclip tries them.
_TOOLS = (
    _ClipboardTool("wl-clipboard", "WAYLAND_DISPLAY", ["wl-paste", "--list-types"]),
    _ClipboardTool("xclip", "DISPLAY", ["xclip", "-selection", "clipboard", "-o", "-t", "TARGETS"]),
    _ClipboardTool("xsel", "DISPLAY", ["xsel", "--clipboard", "--output"]),
)
# The commands also fail on an empty clipboard, so only their wording shows a stale display.
_STALE_WORDINGS = ("open display", "connect to a Wayland")

_USE_AUTO = 'clipboard = "auto" in config.toml'
_REATTACH = "  # then detach and attach again"
_ACCEPT_COPIES = "tmux set -s set-clipboard on"
_ONLY_FROM_3_3 = "if it is 3.3 or newer: older ones can crash"

_OUTER_TMUX = Diagnosis(
    True,
    "If an outer tmux runs on your own machine, it drops copies unless told otherwise",
    f"{_ACCEPT_COPIES}  # in the outer tmux, {_ONLY_FROM_3_3}",
)


def check(route: Route = Route.AUTO) -> list[Diagnosis]:
    diagnoses = []
    for candidate in routes_to_try(route):
        if candidate is Route.SYSTEM:
            desktop = _check_desktop()
            diagnoses.append(desktop)
            if desktop.ok:
                break
        elif candidate is Route.TMUX:
            if server := find_tmux():
                diagnoses += _check_tmux(server)
                break
            diagnoses.append(_check_missing_tmux())
        else:
            diagnoses += _check_terminal(candidate)
    return diagnoses


def _check_desktop() -> Diagnosis:
    if not has_desktop():
        text = "The system route needs a desktop, and DISPLAY is not set"
        return Diagnosis(False, text, _USE_AUTO)
    if not has_built_in_desktop():
        return _check_tools()
    if is_remote():
        text = "The system route fills the remote machine's clipboard, not yours"
        return Diagnosis(False, text, _USE_AUTO)
    return Diagnosis(True, "Copies go to the desktop's clipboard, and are read back")


def _check_tools() -> Diagnosis:
    suitable = [tool for tool in _TOOLS if os.environ.get(tool.variable)]
    for tool in suitable:
        if shutil.which(tool.read_command[0]):
            return _check_display(tool)
    package = suitable[0].package
    text = f"The desktop's clipboard needs {package}"
    return Diagnosis(False, text, f"sudo apt install {package}")


def _check_display(tool: _ClipboardTool) -> Diagnosis:
    variable = tool.variable
    display = f"{variable}={safe_line(os.environ[variable])}"
    reply = run_program(tool.read_command)
    if reply.timed_out:
        text = f"{display} does not answer, which delays every copy"
        return Diagnosis(False, text, f"unset {variable}")
    if any(wording in reply.errors for wording in _STALE_WORDINGS):
        text = f"{display} is stale: no desktop can be reached there"
        if in_tmux():
            return Diagnosis(False, text, f'eval "$(tmux show-environment -s {variable})"')
        return Diagnosis(False, text, f"unset {variable}")
    text = f"Copies go to the desktop's clipboard ({tool.package}, {display}), and are read back"
    return Diagnosis(True, text)


def _check_missing_tmux() -> Diagnosis:
    if not in_tmux():
        return Diagnosis(False, "The tmux route works only inside tmux", _USE_AUTO)
    if not shutil.which("tmux"):
        text = "TMUX is set, but there is no tmux command on the PATH"
        return Diagnosis(False, text, "sudo apt install tmux")
    return Diagnosis(False, "TMUX names a server that does not answer", "unset TMUX")


def _check_tmux(server: TmuxServer) -> list[Diagnosis]:
    client = server.client
    if client is None:
        return [_buffer_only("no terminal is attached", "tmux attach")]
    if not server.reaches_terminal:
        return [_tmux_obstacle(server, client)]
    text = (
        f"Copies go to the tmux buffer and to your terminal (OSC 52), up to {OSC_52_BYTES:,} bytes"
    )
    diagnoses = [Diagnosis(True, text), *_check_mosh(client.pid)]
    if server.is_before_3_3 and not client.is_writable:
        reason = f"this tmux cuts those over {OLD_PASSTHROUGH_BYTES:,} bytes"
        text = f"Long copies reach only the tmux buffer: {reason}"
        diagnoses.append(Diagnosis(True, text, "attach from a login of your own, without su"))
    if client.term.startswith(("tmux", "screen")):
        diagnoses.append(_OUTER_TMUX)
    diagnoses.append(_check_emulator())
    return diagnoses


def _tmux_obstacle(server: TmuxServer, client: TmuxClient) -> Diagnosis:
    if server.clipboard_is_off:
        return _buffer_only("set-clipboard is off", _turn_clipboard_on(server))
    if not client.is_writable:
        reason = "paperpane cannot write to the attached terminal"
        return _buffer_only(reason, "tmux set -g allow-passthrough on")
    term = safe_line(client.term)
    fix = f"tmux set -as terminal-features ',{term}:clipboard'{_REATTACH}"
    return _buffer_only(f"tmux does not know that {term} has a clipboard", fix)


def _turn_clipboard_on(server: TmuxServer) -> str:
    turn_on = "set -s set-clipboard external"
    if not server.is_before_3_3:
        return f"tmux {turn_on}"
    # Without Ms, tmux's own copy mode stays away from the clipboard, on which these can crash.
    return rf"tmux set -as terminal-overrides ',*:Ms@' \; {turn_on}{_REATTACH}"


def _buffer_only(reason: str, fix: str) -> Diagnosis:
    return Diagnosis(False, f"Copies reach only the tmux buffer: {reason}", fix)


def _check_terminal(route: Route) -> list[Diagnosis]:
    mosh = _check_mosh(os.getpid())
    if obstacle := _terminal_obstacle(route):
        return [obstacle, *mosh]
    way = "your terminal through GNU screen" if route is Route.SCREEN else "your terminal"
    summary = Diagnosis(True, f"Copies go to {way} (OSC 52), up to {OSC_52_BYTES:,} bytes")
    return [summary, *_check_outer_tmux(route), _check_emulator(), *mosh]


def _terminal_obstacle(route: Route) -> Diagnosis | None:
    if not has_own_terminal():
        fix = "ssh -t HOST paperpane" if is_remote() else "run paperpane in a terminal"
        return Diagnosis(False, "There is no terminal to send copies to", fix)
    term = os.environ.get("TERM")
    if term in ("dumb", "linux"):
        text = f"A terminal of type {term} has no clipboard"
        return Diagnosis(False, text, "paperpane export --output FILE")
    if route is Route.OSC52 and os.environ.get("STY"):
        return Diagnosis(False, "GNU screen drops plain OSC 52, or prints it", _USE_AUTO)
    return None


def _check_outer_tmux(route: Route) -> list[Diagnosis]:
    """A tmux at the user's end of SSH shows only in TERM, where it may call itself screen."""
    term = safe_line(os.environ.get("TERM", ""))
    if route is Route.SCREEN and not os.environ.get("STY"):
        text = f"TERM={term} is taken for GNU screen, but may be your own tmux"
        here = 'clipboard = "osc52" in config.toml'
        fix = f"{_ACCEPT_COPIES}  # there, {_ONLY_FROM_3_3}; and here, {here}"
        return [Diagnosis(True, text, fix)]
    if term.startswith("tmux") and not in_tmux():
        return [_OUTER_TMUX]
    return []


def _check_mosh(pid: int) -> list[Diagnosis]:
    if not runs_under_mosh(pid):
        return []
    text = f"mosh lowers that to {MOSH_BYTES:,} bytes; longer text is offered as a file"
    return [Diagnosis(True, text)]


def _check_emulator() -> Diagnosis:
    """SSH carries few of these variables, so often all that can be said is what to try."""
    if os.environ.get("XTERM_VERSION"):
        resource = "XTerm*disallowedWindowOps: 20,21,SetXprop"
        fix = f"echo '{resource}' | xrdb -merge  # then open a new xterm"
        return Diagnosis(True, "xterm ignores OSC 52 unless it is allowed", fix)
    if os.environ.get("LC_TERMINAL") == "iTerm2":
        fix = "Settings > General > Selection > Applications in terminal may access clipboard"
        return Diagnosis(True, "iTerm2 ignores OSC 52 unless it is allowed", fix)
    setting = 'clipboard = "system" in config.toml'
    fix = f"use a terminal that obeys OSC 52, or connect with ssh -X and set {setting}"
    if os.environ.get("VTE_VERSION") or os.environ.get("TERM_PROGRAM") == "Apple_Terminal":
        text = "This terminal (macOS Terminal, or one built on VTE) ignores OSC 52"
        return Diagnosis(False, text, fix)
    text = "No terminal confirms a copy; xterm, macOS Terminal and GNOME Terminal ignore them"
    return Diagnosis(True, text, fix)
