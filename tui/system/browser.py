"""Opens a link in the browser of the user's own desktop.

The standard `webbrowser` module would start lynx on top of the reader, or let a browser print
over it.
"""

import os
import shlex
import subprocess
import sys
import threading
from pathlib import Path

from index.text.safe import is_web_address
from tui.system.environment import has_desktop, is_remote

# A launcher that cannot reach the desktop fails at once. One that runs longer is the browser.
LAUNCH_SECONDS = 0.5

_TEXT_BROWSERS = "browsh carbonyl edbrowse elinks links links2 lynx w3m www-browser".split()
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
    commands = _chosen_commands(url) + _usual_commands(url)
    return any(_launch(command) for command in commands)


def _chosen_commands(url: str) -> list[list[str]]:
    """$BROWSER is a list of commands, in which %s stands for the address."""
    commands = []
    for entry in os.environ.get("BROWSER", "").split(os.pathsep):
        try:
            words = shlex.split(entry)
        except ValueError:
            continue
        if not words or Path(words[0]).name in _TEXT_BROWSERS:
            continue
        if "%s" not in entry:
            words.append("%s")
        commands.append([word.replace("%s", url) for word in words])
    return commands


def _usual_commands(url: str) -> list[list[str]]:
    if sys.platform == "darwin":
        return [["open", url]]
    programs = ("wslview", "xdg-open", *_GRAPHICAL_BROWSERS)
    return [[program, url] for program in programs]


def _launch(command: list[str]) -> bool:
    # xdg-open falls back on $BROWSER, and without that on a list that ends in text browsers.
    variables = os.environ | {"BROWSER": os.pathsep.join(_GRAPHICAL_BROWSERS)}
    try:
        child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=variables,
            start_new_session=True,
        )
    except OSError:
        return False
    try:
        return child.wait(LAUNCH_SECONDS) == 0
    except subprocess.TimeoutExpired:
        # Wait for it elsewhere, so that it leaves no zombie when it ends.
        threading.Thread(target=child.wait, daemon=True).start()
        return True
