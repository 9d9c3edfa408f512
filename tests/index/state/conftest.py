import subprocess
import sys
from contextlib import closing

import pytest

from tests.index.state.examples import Store, everything, write_version
from tests.lists import Machine
from tests.needs import ROOT

PRELUDE = """
import os, resource, signal, sys
from pathlib import Path
from index.errors import Problem
from tests.index.state.examples import A, B, Store
folder = Path(sys.argv[1])
"""


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def store(folder):
    store = Store(folder)
    yield store
    store.close()


@pytest.fixture
def laptop(tmp_path):
    return Machine(tmp_path / "laptop")


@pytest.fixture
def server(tmp_path):
    return Machine(tmp_path / "server")


@pytest.fixture
def saved(folder):
    """Puts a file with every kind of row, and its mirror, in `folder`. Gives all they hold."""
    write_version(3, folder / "marks.db")
    with closing(Store(folder)) as store:
        assert store.check() is None
        return everything(store)


@pytest.fixture
def start():
    """Runs a few lines in a process of their own, with `folder` and the store's names defined."""
    children = []

    def start(code, *arguments):
        command = [sys.executable, "-u", "-c", PRELUDE + code, *map(str, arguments)]
        children.append(
            subprocess.Popen(
                command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
        )
        return children[-1]

    yield start
    for child in children:
        with child:
            child.kill()


@pytest.fixture
def run(start):
    def run(code, *arguments):
        child = start(code, *arguments)
        output = child.communicate(timeout=120)[0]
        assert child.returncode == 0
        return output.splitlines()

    return run
