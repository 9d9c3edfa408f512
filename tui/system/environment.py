"""What lies between paperpane and its user: a desktop, SSH or mosh."""

import os
import sys
from typing import NamedTuple

from tui.system.programs import run_program
from tui.system.tmux import in_tmux, run_tmux

_SSH_VARIABLES = ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY")


class _Process(NamedTuple):
    parent: int
    name: str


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
    processes = _processes()
    while pid in processes:
        # Taken out, so that a process listed as its own parent ends the walk.
        process = processes.pop(pid)
        if process.name.endswith("mosh-server"):
            return True
        pid = process.parent
    return False


def _processes() -> dict[int, _Process]:
    listing = run_program(["ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "comm="])
    processes = {}
    for line in listing.output.splitlines():
        try:
            pid, parent, name = line.split(maxsplit=2)
            processes[int(pid)] = _Process(int(parent), name)
        except ValueError:
            continue
    return processes
