"""What lies between paperpane and its user: a desktop, SSH or mosh."""

import os
import re
import sys

from tui.system.programs import run_program
from tui.system.tmux import in_tmux, run_tmux

_SSH_VARIABLES = ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY")
_PS_LINE = re.compile(r"^ *(\d+) +(\d+) +(.+)", re.MULTILINE)


def is_remote() -> bool:
    """Whether the user sits at another machine."""
    if in_tmux():
        # A pane keeps the variables that it started with. The session's follow the latest client.
        reply = run_tmux(["show-environment", "SSH_CONNECTION"])
        if reply.ok:
            return reply.output.startswith("SSH_CONNECTION=")
    return any(os.environ.get(name) for name in _SSH_VARIABLES)


def has_desktop() -> bool:
    """Whether this machine claims one. It may be stale, or not the one that the user looks at."""
    return has_built_in_desktop() or any(os.environ.get(name) for name in _DISPLAY_VARIABLES)


def has_built_in_desktop() -> bool:
    """macOS and Windows need neither a display variable nor an extra program."""
    return sys.platform in ("darwin", "win32") or bool(os.environ.get("WSL_DISTRO_NAME"))


def runs_under_mosh(pid: int) -> bool:
    """mosh sets no variable of its own, so look for its server among the process's ancestors."""
    listing = run_program(["ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "comm="]).output
    processes = {int(own): (int(parent), name) for own, parent, name in _PS_LINE.findall(listing)}
    while pid in processes:
        # Taken out, so that a process listed as its own parent ends the walk.
        pid, name = processes.pop(pid)
        if name.endswith("mosh-server"):
            return True
    return False
