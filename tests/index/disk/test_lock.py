import errno
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from index.disk.lock import NO_LOCKS, NoLocks, locked, require_locks
from index.errors import cause
from tests.needs import ROOT

HOLDER = """
import sys
from pathlib import Path
from index.disk.lock import locked
with locked(Path(sys.argv[1])):
    print("held", flush=True)
    input()
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file.lock"


def take(path, **options):
    with locked(path, **options):
        return "taken"


def test_a_free_lock_is_taken_without_a_word_and_is_private(path):
    assert take(path, on_wait=pytest.fail) == "taken"
    assert path.stat().st_mode & 0o777 == 0o600


def test_another_thread_says_that_it_waits_and_then_has_its_turn(path):
    waiting = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        with locked(path):
            other = pool.submit(take, path, on_wait=waiting.set)
            assert waiting.wait(60)
            assert not other.done()
        assert other.result() == "taken"


def test_another_process_holds_the_lock_until_it_is_killed(path):
    command = [sys.executable, "-c", HOLDER, path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as holder:
        assert holder.stdout.readline() == b"held\n"
        require_locks(path)
        with pytest.raises(TimeoutError) as raised:
            take(path, wait_seconds=0.01)
        holder.kill()
    assert cause(raised.value) == "another program has it locked"
    assert take(path, wait_seconds=0) == "taken"


def test_an_error_in_the_block_passes_unchanged_and_frees_the_lock(path):
    with pytest.raises(OSError, match="from the block"), locked(path):
        raise OSError(errno.ENOSYS, "from the block")
    assert take(path, wait_seconds=0) == "taken"


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
@pytest.mark.parametrize(("call", "attempt"), [("flock", take), ("lockf", require_locks)])
def test_missing_locks_are_named(path, monkeypatch, number, call, attempt):
    def refuse(*arguments):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(f"fcntl.{call}", refuse)
    with pytest.raises(NoLocks) as raised:
        attempt(path)
    assert cause(raised.value) == NO_LOCKS


def test_a_lock_file_that_cannot_be_opened_says_nothing_about_locks(tmp_path):
    (tmp_path / "a file").touch()
    path = tmp_path / "a file" / "file.lock"
    require_locks(path)
    with pytest.raises(OSError) as raised:
        take(path)
    assert cause(raised.value) != NO_LOCKS
