import subprocess
import sys
from contextlib import closing

import pytest

from index.state.storage import backups
from index.state.store import MarkStore
from tests.index.state.examples import everything, execute, write_version
from tests.needs import ROOT

PRELUDE = """
import os, resource, signal, sys
from pathlib import Path
from index.errors import Problem
from index.state.store import MarkStore
from tests.index.state.examples import A, B
folder = Path(sys.argv[1])
"""


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def store(folder):
    store = MarkStore(folder)
    yield store
    store.close()


@pytest.fixture
def saved(folder):
    """Puts a converted file of version 1 and its mirror in `folder`. Gives all that they hold."""
    write_version(1, folder / "marks.db")
    with closing(MarkStore(folder)) as store:
        assert store.check() is None
        next((folder / "backups").glob("before-migration-*")).unlink()
    for file in (folder / "marks.db", backups.mirror(folder)):
        execute(file, """INSERT INTO projects VALUES ('sand', '"sieves"', 0)""")
        execute(file, """INSERT INTO briefs VALUES ('default', '["sand"]', '[]')""")
    with closing(MarkStore(folder)) as store:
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
