import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from tests.lists import Cli
from tests.needs import SHARED_DATA, compile_packages, need
from tui.cli.main import OBJECTS_BETWEEN_COLLECTIONS

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does; idle threads spin

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100
)
settings.load_profile("seeded")

MEMORY = Path("/dev/shm")
ROOM_FOR_TESTS = 2 * 2**30
SESSION_VARIABLES = (
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "TMUX",
    "STY",
    "SSH_",
    "XDG_",
    "NO_COLOR",
    "BROWSER",
    "PAPERPANE_",
)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a terminal or the disk."""
    return (os.cpu_count() or 1) + 1


def pytest_configure():
    """Tests sync the disk thousands of times, so their files go to memory where there is room."""
    if not MEMORY.is_dir() or os.statvfs(MEMORY).f_flag & (os.ST_NOEXEC | os.ST_RDONLY):
        return
    if shutil.disk_usage(MEMORY).free > ROOM_FOR_TESTS:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY))


def pytest_collection_finish():
    gc.freeze()  # Or each collection of garbage would go through all the tests and libraries.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()


def pytest_sessionstart():
    gc.disable()  # The imports of collection leave next to no garbage.
    compile_packages()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the real home folder, the checkout's lists and the clipboard."""
    for name in list(os.environ):
        if name.startswith(SESSION_VARIABLES):
            monkeypatch.delenv(name)
    (tmp_path / "user").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("PAPERPANE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PAPERPANE_SEEDS", str(tmp_path / "seeds"))
    return tmp_path / "home"


@pytest.fixture
def cli(capsys):
    return Cli(capsys)


@pytest.fixture(scope="session")
def shared():
    need(SHARED_DATA.is_dir(), "the real data in ../shared/data")
    return SHARED_DATA
