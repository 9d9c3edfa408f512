"""What lies between paperpane and its user: a desktop, SSH, tmux or mosh. Asking never draws and never hangs."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass

ANSWER_SECONDS = 1.5

_SSH_VARIABLES = ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")
_BEFORE_TMUX_3_2 = re.compile(r"[12]\.|3\.[01](?!\d)")


@dataclass(frozen=True)
class Answer:
    ok: bool
    output: bytes = b""
    complaint: bytes = b""
    timed_out: bool = False

    @property
    def text(self) -> str:
        return self.output.decode(errors="replace").removesuffix("\n")


@dataclass(frozen=True)
class Tmux:
    """The server that holds our pane, and the client that shows it. With no client, `terminal` is empty."""

    terminal: str
    client_pid: int
    set_clipboard: str
    # The Ms capability: how tmux writes to that terminal's clipboard. Empty when it knows no way.
    clipboard_sequence: str
    passthrough: bool
    # Before 3.2, `load-buffer` has no -w.
    forwards_buffers: bool


def ask(argv: list[str], given: bytes = b"", seconds: float = ANSWER_SECONDS) -> Answer:
    """Run a program away from the terminal, and end it with its children when its time is up."""
    try:
        # Files and not pipes: xclip's daemon and the tmux server keep what they are handed open.
        with (
            tempfile.TemporaryFile() as stdin,
            tempfile.TemporaryFile() as stdout,
            tempfile.TemporaryFile() as stderr,
        ):
            stdin.write(given)
            stdin.seek(0)
            child = subprocess.Popen(
                argv, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
            )
            try:
                child.wait(seconds)
            except subprocess.TimeoutExpired:
                return Answer(ok=False, timed_out=True)
            finally:
                _end(child)
            stdout.seek(0)
            stderr.seek(0)
            return Answer(child.returncode == 0, stdout.read(), stderr.read())
    except OSError:
        return Answer(ok=False)


def _end(child: subprocess.Popen[bytes]) -> None:
    if child.returncode is None:
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()


def is_remote() -> bool:
    """Whether the user sits at another machine."""
    if os.environ.get("TMUX"):
        # A pane keeps the variables it was born with, while the session's follow whoever attached last.
        answer = ask(["tmux", "show-environment", "SSH_CONNECTION"])
        if answer.ok:
            return answer.text.startswith("SSH_CONNECTION=")
    return any(os.environ.get(name) for name in _SSH_VARIABLES)


def has_desktop() -> bool:
    """Whether this machine claims a desktop. It may be stale, or not the one that the user is looking at."""
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME")
    return sys.platform in ("darwin", "win32") or any(os.environ.get(name) for name in variables)


def find_tmux() -> Tmux | None:
    """None outside tmux, and when the server that $TMUX names does not answer."""
    if not os.environ.get("TMUX"):
        return None
    names = (
        "client_name",
        "client_termname",
        "client_pid",
        "set-clipboard",
        "allow-passthrough",
        "version",
    )
    values = ask(
        ["tmux", "display-message", "-p", "|".join(f"#{{{name}}}" for name in names)]
    ).text.split("|")
    if len(values) != len(names):
        return None
    client, terminal, pid, set_clipboard, passthrough, version = values
    return Tmux(
        terminal=terminal,
        client_pid=int(pid or 0),
        set_clipboard=set_clipboard,
        clipboard_sequence=_clipboard_sequence(client) if client else "",
        # Before 3.3 there is no such option, and everything passes.
        passthrough=passthrough not in ("0", "off"),
        forwards_buffers=not _BEFORE_TMUX_3_2.match(version),
    )


def _clipboard_sequence(client: str) -> str:
    capabilities = ask(["tmux", "show-messages", "-T", "-t", client]).text
    return capabilities.partition(" Ms: (string) ")[2].partition("\n")[0]


def through_mosh(tmux: Tmux | None) -> bool:
    """mosh sets no variable of its own, so look for its server among the ancestors of what draws on the terminal."""
    processes = {}
    for line in ask(["ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "comm="]).text.splitlines():
        with contextlib.suppress(ValueError):
            child, parent, name = line.split(maxsplit=2)
            processes[int(child)] = (int(parent), name)
    pid = tmux.client_pid if tmux else os.getpid()
    while pid in processes:
        pid, name = processes.pop(pid)
        if name.endswith("mosh-server"):
            return True
    return False
