import os
import time

import pytest

from index.errors import Problem
from index.fetch.folder import ABANDONED_SECONDS
from tests.index.fetch.samples import BODY, fetch_url, quietly


def test_a_folder_that_cannot_be_written_is_named(folder, iclr):
    folder.touch()
    with pytest.raises(Problem, match="fetched: cannot save the download: file exists"):
        iclr()


def test_what_a_killed_fetch_left_is_cleared_once_it_is_old(server, folder):
    old, running = folder / ".fetching-old", folder / ".fetching-running"
    old.mkdir(parents=True)
    running.mkdir()
    os.utime(old, (0, time.time() - 2 * ABANDONED_SECONDS))
    path = fetch_url(server.serve("/list", BODY), folder, quietly)
    assert set(folder.iterdir()) == {path, running}
