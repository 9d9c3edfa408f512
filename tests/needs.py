"""What a test needs from the machine: skipped where it is absent, and a failure under CI."""

import compileall
import os
import shutil
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED_DATA = (ROOT.parent / "shared" / "data").resolve()


def need(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")


def need_program(name):
    """Looks beside this Python first, so that the environment need not be activated."""
    path = shutil.which(
        name, path=os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"], "/usr/sbin"])
    )
    need(path, name)
    return path


def compile_packages():
    """An installed paperpane has its bytecode. Without, each process would compile it all again."""
    for package in ("index", "tui"):
        compileall.compile_dir(ROOT / package, quiet=2)
