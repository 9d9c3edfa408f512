"""How far a copy would get from inside tmux."""

import shutil

from index.text.safe import safe_line
from tui.system.checks.diagnosis import Diagnosis
from tui.system.checks.terminal_check import OUTER_TMUX, check_emulator, check_mosh
from tui.system.osc52 import OLD_PASSTHROUGH_BYTES, OSC_52_BYTES
from tui.system.routes import Route
from tui.system.tmux import TmuxClient, TmuxObstacle, TmuxServer, in_tmux

_REATTACH = "  # then detach and attach again"


def check_missing_tmux() -> Diagnosis:
    if not in_tmux():
        return Diagnosis(False, "The tmux route works only inside tmux", Route.AUTO.setting)
    if not shutil.which("tmux"):
        text = "TMUX is set, but there is no tmux command on the PATH"
        return Diagnosis(False, text, "sudo apt install tmux")
    return Diagnosis(False, "TMUX names a server that does not answer", "unset TMUX")


def check_tmux(server: TmuxServer) -> list[Diagnosis]:
    client = server.client
    if client is None:
        return [_buffer_only("no terminal is attached", "tmux attach")]
    if server.obstacle:
        return [_explain_obstacle(server, client)]
    text = (
        f"Copies go to the tmux buffer and to your terminal (OSC 52), up to {OSC_52_BYTES:,} bytes"
    )
    diagnoses = [Diagnosis(True, text), *check_mosh(client.pid)]
    if server.is_before_3_3 and not client.is_writable:
        reason = f"this tmux cuts those over {OLD_PASSTHROUGH_BYTES:,} bytes"
        text = f"Long copies reach only the tmux buffer: {reason}"
        diagnoses.append(Diagnosis(True, text, "attach from a login of your own, without su"))
    if client.term.startswith(("tmux", "screen")):
        diagnoses.append(OUTER_TMUX)
    diagnoses.append(check_emulator())
    return diagnoses


def _explain_obstacle(server: TmuxServer, client: TmuxClient) -> Diagnosis:
    if server.obstacle is TmuxObstacle.CLIPBOARD_OFF:
        return _buffer_only("set-clipboard is off", _turn_clipboard_on(server))
    if server.obstacle is TmuxObstacle.UNWRITABLE_TERMINAL:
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
