"""What `paperpane doctor` says about copying. It follows the routes that a copy would, and writes to none of them."""

import os
import shutil
import sys

from index.text.safe import safe_line
from tui.system.clipboard import MOSH_BYTES, OSC_52_BYTES, ROUTES, routes_to_try
from tui.system.diagnosis import Diagnosis
from tui.system.environment import Tmux, ask, find_tmux, has_desktop, is_remote, through_mosh

# tmux leaves the selection's name empty, which xterm takes for PRIMARY and mosh ignores. This names the clipboard.
_NAME_THE_CLIPBOARD = r"tmux set -as terminal-overrides ',{terminal}:Ms=\E]52;c%p1%.0s;%p2%s\7'"
_REATTACH = "  # then detach and attach again"
_XTERM_RESOURCE = (
    "echo 'XTerm*disallowedWindowOps: 20,21,SetXprop' | xrdb -merge  # then open a new xterm"
)
_USE_THE_DESKTOP = "use a terminal that obeys OSC 52, or connect with ssh -X and set "

# In pyperclip's order: the variable, a command that only reads, and the package that holds it.
_READERS = (
    ("WAYLAND_DISPLAY", ["wl-paste", "--list-types"], "wl-clipboard"),
    ("DISPLAY", ["xclip", "-selection", "clipboard", "-o", "-t", "TARGETS"], "xclip"),
    ("DISPLAY", ["xsel", "--clipboard", "--output"], "xsel"),
)
# These commands also fail on an empty clipboard, so only the wording tells.
_NO_DISPLAY = (b"open display", b"connect to a Wayland")


def check(route: str = "auto") -> list[Diagnosis]:
    if route not in ROUTES:
        return [
            Diagnosis(
                False, f"The clipboard route must be one of {', '.join(ROUTES)}", _setting("auto")
            )
        ]
    diagnoses = []
    for name in routes_to_try(route):
        if name == "system":
            diagnoses.append(_desktop())
            if diagnoses[-1].ok:
                break
        elif name == "tmux":
            if tmux := find_tmux():
                return [*diagnoses, *_tmux(tmux)]
            diagnoses.append(_no_tmux())
        else:
            diagnoses += [*_terminal(in_screen=name == "screen"), *_mosh(None)]
    return diagnoses


def _setting(route: str) -> str:
    return f'clipboard = "{route}" in config.toml'


def _desktop() -> Diagnosis:
    if not has_desktop():
        return Diagnosis(
            False, "The system route needs a desktop, and DISPLAY is not set", _setting("auto")
        )
    readers = [reader for reader in _READERS if os.environ.get(reader[0])]
    if sys.platform in ("darwin", "win32") or os.environ.get("WSL_DISTRO_NAME"):
        if is_remote():
            return Diagnosis(
                False,
                "The system route fills the remote machine's clipboard, not yours",
                _setting("auto"),
            )
        return Diagnosis(True, "Copies go to the desktop's clipboard, and are read back")
    for variable, command, package in readers:
        if shutil.which(command[0]):
            return _display(variable, command, package)
    package = readers[0][2]
    return Diagnosis(
        False, f"The desktop's clipboard needs {package}", f"sudo apt install {package}"
    )


def _display(variable: str, command: list[str], package: str) -> Diagnosis:
    display = f"{variable}={safe_line(os.environ[variable])}"
    refresh = (
        f'eval "$(tmux show-environment -s {variable})"'
        if os.environ.get("TMUX")
        else f"unset {variable}"
    )
    answer = ask(command)
    if answer.timed_out:
        return Diagnosis(
            False, f"{display} does not answer, which delays every copy", f"unset {variable}"
        )
    if any(wording in answer.complaint for wording in _NO_DISPLAY):
        return Diagnosis(False, f"{display} is stale: no desktop can be reached there", refresh)
    return Diagnosis(
        True, f"Copies go to the desktop's clipboard ({package}, {display}), and are read back"
    )


def _no_tmux() -> Diagnosis:
    if not os.environ.get("TMUX"):
        return Diagnosis(False, "The tmux route works only inside tmux", _setting("auto"))
    if not shutil.which("tmux"):
        return Diagnosis(
            False, "TMUX is set, but there is no tmux command on the PATH", "sudo apt install tmux"
        )
    return Diagnosis(False, "TMUX names a server that does not answer", "unset TMUX")


def _tmux(tmux: Tmux) -> list[Diagnosis]:
    if obstacle := _tmux_obstacle(tmux):
        return [Diagnosis(False, f"Copies reach only the tmux buffer: {obstacle[0]}", obstacle[1])]
    text = (
        f"Copies go to the tmux buffer and to your terminal (OSC 52), up to {OSC_52_BYTES:,} bytes"
    )
    diagnoses = [Diagnosis(True, text), *_mosh(tmux)]
    name_the_clipboard = _NAME_THE_CLIPBOARD.format(terminal=safe_line(tmux.terminal)) + _REATTACH
    if tmux.clipboard_sequence and "]52;c" not in tmux.clipboard_sequence:
        if through_mosh(tmux):
            diagnoses.append(
                Diagnosis(
                    False, "mosh drops the form of OSC 52 that tmux sends", name_the_clipboard
                )
            )
        elif os.environ.get("XTERM_VERSION"):
            diagnoses.append(
                Diagnosis(False, "xterm puts tmux's copies in PRIMARY", name_the_clipboard)
            )
    if tmux.terminal.startswith(("tmux", "screen")):
        diagnoses.append(_outer_tmux())
    return [*diagnoses, _emulator()]


def _tmux_obstacle(tmux: Tmux) -> tuple[str, str] | None:
    terminal = safe_line(tmux.terminal)
    if not terminal:
        return "no terminal is attached", "tmux attach"
    if tmux.set_clipboard == "off":
        return "set-clipboard is off", "tmux set -s set-clipboard external"
    if not tmux.clipboard_sequence and not tmux.passthrough:
        fix = f"tmux set -as terminal-features ',{terminal}:clipboard'{_REATTACH}"
        return f"tmux does not know that {terminal} has a clipboard", fix
    return None


def _outer_tmux() -> Diagnosis:
    text = "If an outer tmux runs on your own machine, it drops copies unless told otherwise"
    return Diagnosis(True, text, "tmux set -s set-clipboard on  # in the outer tmux")


def _terminal(in_screen: bool) -> list[Diagnosis]:
    if not _has_terminal():
        fix = "ssh -t HOST paperpane" if is_remote() else "run paperpane in a terminal"
        return [Diagnosis(False, "There is no terminal to send copies to", fix)]
    term = os.environ.get("TERM", "")
    if term in ("dumb", "linux"):
        return [
            Diagnosis(
                False,
                f"A terminal of type {term} has no clipboard",
                "paperpane export --output FILE",
            )
        ]
    if not in_screen and os.environ.get("STY"):
        return [Diagnosis(False, "GNU screen drops plain OSC 52, or prints it", _setting("auto"))]
    if os.environ.get("TMUX") and (tmux := find_tmux()):
        if in_screen and not os.environ.get("STY"):
            return [Diagnosis(False, "tmux drops what is wrapped for GNU screen", _setting("auto"))]
        if not in_screen and tmux.set_clipboard != "on":
            return [
                Diagnosis(
                    False, "tmux drops a program's own OSC 52", "tmux set -s set-clipboard on"
                )
            ]
    way = "through GNU screen " if in_screen else ""
    diagnoses = [
        Diagnosis(True, f"Copies go to your terminal {way}(OSC 52), up to {OSC_52_BYTES:,} bytes")
    ]
    if in_screen and not os.environ.get("STY"):
        fix = f"tmux set -s set-clipboard on  # there; and here, {_setting('osc52')}"
        diagnoses.append(
            Diagnosis(
                True,
                f"TERM={safe_line(term)} is taken for GNU screen, but may be your own tmux",
                fix,
            )
        )
    elif term.startswith("tmux") and not os.environ.get("TMUX"):
        diagnoses.append(_outer_tmux())
    return [*diagnoses, _emulator()]


def _has_terminal() -> bool:
    try:
        os.close(os.open("/dev/tty", os.O_WRONLY))
    except OSError:
        return False
    return True


def _mosh(tmux: Tmux | None) -> list[Diagnosis]:
    if not through_mosh(tmux):
        return []
    return [
        Diagnosis(
            True, f"mosh lowers that to {MOSH_BYTES:,} bytes; longer text is offered as a file"
        )
    ]


def _emulator() -> Diagnosis:
    """SSH carries few of these variables, so often all that can be said is what to try."""
    fix = _USE_THE_DESKTOP + _setting("system")
    if os.environ.get("XTERM_VERSION"):
        return Diagnosis(True, "xterm ignores OSC 52 unless it is allowed", _XTERM_RESOURCE)
    if os.environ.get("LC_TERMINAL") == "iTerm2":
        allow = "Settings > General > Selection > Applications in terminal may access clipboard"
        return Diagnosis(True, "iTerm2 ignores OSC 52 unless it is allowed", allow)
    if os.environ.get("VTE_VERSION") or os.environ.get("TERM_PROGRAM") == "Apple_Terminal":
        return Diagnosis(
            False, "This terminal (macOS Terminal, or one built on VTE) ignores OSC 52", fix
        )
    return Diagnosis(
        True,
        "No terminal confirms a copy; xterm, macOS Terminal and GNOME Terminal ignore them",
        fix,
    )
