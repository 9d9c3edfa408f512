import os
from contextlib import suppress
from pathlib import Path

import pytest

from tests.needs import need, need_program
from tests.tui.shelf import stock


@pytest.fixture
def paperpane():
    """The installed command, with the known papers indexed."""
    stock()
    return need_program("paperpane")


@pytest.fixture
def processes(home):
    """Lists the live processes that were started with this test's library."""
    need(Path("/proc/self/environ").exists(), "Linux's /proc")

    def running():
        found = []
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            with suppress(OSError):
                command = path.read_bytes()
                if b"paperpane" in command or b"updating.importer" in command:
                    ours = (
                        os.fsencode(f"PAPERPANE_HOME={home}\0")
                        in path.with_name("environ").read_bytes()
                    )
                    found += [command.decode()] * ours
        return found

    return running
