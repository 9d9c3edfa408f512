"""Whether a copy would reach the desktop's clipboard."""

import os
import shutil
from typing import NamedTuple

from index.text.safe import safe_line
from tui.system.checks.diagnosis import Diagnosis
from tui.system.environment import has_built_in_desktop, has_desktop, is_remote
from tui.system.programs import run_program
from tui.system.routes import Route
from tui.system.tmux import in_tmux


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


def check_desktop() -> Diagnosis:
    if not has_desktop():
        text = "The system route needs a desktop, and DISPLAY is not set"
        return Diagnosis(False, text, Route.AUTO.setting)
    if not has_built_in_desktop():
        return _check_tools()
    if is_remote():
        text = "The system route fills the remote machine's clipboard, not yours"
        return Diagnosis(False, text, Route.AUTO.setting)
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
