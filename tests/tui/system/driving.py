"""The test's side of copy_driver.py."""

import json
import shutil
import sys
from pathlib import Path

from tests.needs import ROOT


class Driver:
    def __init__(self, folder):
        self.folder = folder

    def argv(self, action, text="", route="auto"):
        (self.folder / "text").write_text(text, encoding="utf-8")
        script = Path(__file__).with_name("copy_driver.py")
        return [
            shutil.which("env"),
            f"PYTHONPATH={ROOT}",
            sys.executable,
            script,
            self.folder,
            route,
            action,
        ]

    def answer(self, terminal=None):
        """What the driver got back. Only its own two lines may have reached the screen."""
        if terminal:
            assert terminal.wait_for("after").split() == ["before", "after"]
        return json.loads((self.folder / "answer.json").read_text())

    def under_mosh(self, argv):
        """A shell named as mosh's server is, for a parent."""
        server = self.folder / "mosh-server"
        server.symlink_to("/bin/sh")
        return [server, "-c", '"$@"; true', "sh", *argv]
