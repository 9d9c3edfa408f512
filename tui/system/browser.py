"""Opens a link in the browser of the user's own desktop.

The standard `webbrowser` module would start lynx on top of the reader, and lets a browser print over it.
"""

import os
import shlex
import shutil
import subprocess
import sys
import threading
from pathlib import Path

from index.text.safe import is_web_address
from tui.system.environment import has_desktop, is_remote

# A launcher that cannot reach the desktop fails at once; one that is still running after this is the browser itself.
LAUNCH_SECONDS = 0.5

_TEXT_BROWSERS = frozenset(
    "browsh carbonyl edbrowse elinks links links2 lynx w3m www-browser".split()
)
_GRAPHICAL_BROWSERS = ("x-www-browser", "firefox", "chromium", "chromium-browser", "google-chrome")


def open_link(url: str) -> bool:
    """False when no browser was started, so that the caller can copy the link instead."""
    if not is_web_address(url) or not has_desktop() or is_remote():
        return False
    if sys.platform == "win32":
        try:
            os.startfile(url)
        except OSError:
            return False
        return True
    return any(_launch(command) for command in _commands(url) if shutil.which(command[0]))


def _commands(url: str) -> list[list[str]]:
    commands = []
    for entry in os.environ.get("BROWSER", "").split(os.pathsep):
        try:
            words = shlex.split(entry)
        except ValueError:
            continue
        if words and Path(words[0]).name not in _TEXT_BROWSERS:
            commands.append(
                [word.replace("%s", url) for word in words] if "%s" in entry else [*words, url]
            )
    launchers = (
        ("open",) if sys.platform == "darwin" else ("wslview", "xdg-open", *_GRAPHICAL_BROWSERS)
    )
    return commands + [[launcher, url] for launcher in launchers]


def _launch(command: list[str]) -> bool:
    # xdg-open's last resort is $BROWSER, and its own list for that ends in text browsers.
    env = os.environ | {"BROWSER": os.pathsep.join(_GRAPHICAL_BROWSERS)}
    nowhere = subprocess.DEVNULL
    try:
        child = subprocess.Popen(
            command, stdin=nowhere, stdout=nowhere, stderr=nowhere, env=env, start_new_session=True
        )
    except OSError:
        return False
    try:
        return child.wait(LAUNCH_SECONDS) == 0
    except subprocess.TimeoutExpired:
        threading.Thread(target=child.wait, daemon=True).start()
        return True
