"""The desktop's clipboard. pyperclip can hang or print, so it runs in a process of its own."""

import sys

from tui.system.programs import run_program

COPY_SECONDS = 3.0

_COPY_AND_READ_BACK = """
import os, sys, time, pyperclip

if sys.platform == "darwin":
    os.environ["LC_ALL"] = "en_US.UTF-8"
text = sys.stdin.buffer.read().decode()
pyperclip.copy(text)
# xclip returns before its daemon owns the clipboard, so the first reading can be the old text.
for pause in (0, 0.02, 0.1, 0.2):
    time.sleep(pause)
    if pyperclip.paste().splitlines() == text.splitlines():
        sys.exit(0)
sys.exit(1)
"""


def copy_to_desktop(data: bytes) -> bool:
    """True only when the text was read back."""
    # -P keeps the working folder, which may hold anything, off the child's import path.
    argv = [sys.executable, "-P", "-c", _COPY_AND_READ_BACK]
    return run_program(argv, data, COPY_SECONDS).ok
