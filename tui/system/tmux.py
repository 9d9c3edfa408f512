"""Talks to the tmux server that holds our pane.

Never ask tmux to set the terminal's clipboard, whether by `load-buffer -w` or by writing OSC 52 to
the pane. Depending on the ncurses that it runs with and on the user's `Ms` override, the server
then crashes, or sends nothing and reports success. Its version does not tell which.
"""

import os
from dataclasses import dataclass
from pathlib import Path

from tui.system.programs import ProgramReply, run_program

_VARIABLES = (
    "client_name",
    "client_termname",
    "client_tty",
    "client_pid",
    "client_control_mode",
    "set-clipboard",
    "allow-passthrough",
)


@dataclass(frozen=True)
class TmuxClient:
    name: str
    pid: int
    term: str
    device: str
    has_clipboard: bool
    # Such a client, as in iTerm2, reads tmux's protocol from its device and draws the panes itself.
    in_control_mode: bool

    @property
    def is_writable(self) -> bool:
        """After `su`, the device still belongs to the user who logged in."""
        return not self.in_control_mode and os.access(self.device, os.W_OK)


@dataclass(frozen=True)
class TmuxServer:
    client: TmuxClient | None
    clipboard_is_off: bool
    allows_passthrough: bool
    is_before_3_3: bool

    @property
    def reaches_terminal(self) -> bool:
        """Or else a copy gets no further than the paste buffer."""
        if self.client is None or self.clipboard_is_off:
            return False
        return self.allows_passthrough or (self.client.is_writable and self.client.has_clipboard)


def in_tmux() -> bool:
    return bool(os.environ.get("TMUX"))


def tmux_lacks_utf8() -> bool:
    """It then shows `_` for all but ASCII. That goes by the locale that it was attached in."""
    if not in_tmux():
        return False
    return run_tmux(["display-message", "-p", "#{client_utf8}"]).output.strip() == "0"


def find_tmux() -> TmuxServer | None:
    """None outside tmux, and when the server that $TMUX names does not answer."""
    if not in_tmux():
        return None
    template = "|".join("#{" + name + "}" for name in _VARIABLES)
    reply = run_tmux(["display-message", "-p", template])
    values = reply.output.removesuffix("\n").split("|")
    if len(values) != len(_VARIABLES):
        return None
    variables = dict(zip(_VARIABLES, values, strict=True))
    # The option came with 3.3. Older servers leave it empty, and pass everything through.
    passthrough = variables["allow-passthrough"]
    return TmuxServer(
        client=_client(variables),
        clipboard_is_off=variables["set-clipboard"] == "off",
        allows_passthrough=passthrough not in ("0", "off"),
        is_before_3_3=not passthrough,
    )


def _client(variables: dict[str, str]) -> TmuxClient | None:
    name = variables["client_name"]
    if not name:
        return None
    capabilities = run_tmux(["show-messages", "-T", "-t", name]).output
    return TmuxClient(
        name=name,
        pid=int(variables["client_pid"]),
        term=variables["client_termname"],
        device=variables["client_tty"],
        # Ms is terminfo's name for the sequence that sets the clipboard.
        has_clipboard=" Ms: (string) " in capabilities,
        in_control_mode=variables["client_control_mode"] == "1",
    )


def run_tmux(arguments: list[str], stdin: bytes = b"") -> ProgramReply:
    reply = run_program(["tmux", *arguments], stdin)
    if reply.ok or reply.timed_out:
        return reply
    # The PATH may hold no tmux, or one of a version that the server does not understand.
    program = _program_of_server()
    if program is None:
        return reply
    return run_program([str(program), *arguments], stdin)


def _program_of_server() -> Path | None:
    """Only on Linux, and only if $TMUX still names a tmux server of this user."""
    try:
        _socket, pid, _session = os.environ["TMUX"].rsplit(",", 2)
        process = Path("/proc", pid)
        name = (process / "comm").read_text()
        owner = process.stat().st_uid
    except (OSError, ValueError):
        return None
    if name.startswith("tmux") and owner == os.getuid():
        return process / "exe"
    return None
