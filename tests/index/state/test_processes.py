import os
import sqlite3
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from index.model import Marks
from tests.index.state.examples import A, B, Store, numbered

KILL_AT_EACH_CALL = """
from tests.index.state.killing import kill_at_each_step
calls = {"open", "mkdir", "replace", "unlink", "fsync", "close"}
calls |= {"Connection.backup", "Connection.close"}
def save(store):
    store.decide([A, B], "keep")
kill_at_each_step(save, folder, calls, inside={"_commit", "commit", "repeat_on"})
"""

# Dies inside SQLite's commit, at the first write past each size, leaving half a file and a journal.
KILL_INSIDE_COMMIT = """
import shutil
def save(target, size):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    Store(target).set_note(A, "long " * 10_000)
    os._exit(0)
for size in range(1000, 80_000, 6000):
    target = shutil.copytree(folder, folder.with_name(f"killed-{size}"))
    assert os.waitpid(os.fork() or save(target, size), 0)[1] & 0x7F == signal.SIGXFSZ
    print(target)
"""


@pytest.mark.parametrize("before", ["nothing", "marks", "no backup", "damage"])
def test_a_kill_at_any_step_of_a_save_leaves_all_of_it_or_none(run, folder, before):
    note = "" if before == "nothing" else "saved"
    Store(folder).set_note(A, note)
    if before == "no backup":
        (folder / "backups" / "marks-latest.db").unlink()
    if before == "damage":
        (folder / "marks.db").write_bytes(b"garbage")
    outcomes = []
    for target in map(Path, run(KILL_AT_EACH_CALL, folder)):
        with closing(Store(target)) as store:
            outcomes.append((store.get(A.id), store.get(B.id)))
            store.add_tags(A, ["after"])
            assert store.check() is None
            if before == "damage":
                assert [path.read_bytes() for path in target.glob("*.damaged-*")] == [b"garbage"]
            else:
                assert store.warnings == []
    assert len(outcomes) > 10
    assert set(outcomes) == {(Marks(None, note), Marks()), (Marks("keep", note), Marks("keep"))}


def test_a_death_inside_the_commit_is_rolled_back(run, store, folder):
    store.set_note(A, "saved")
    targets = run(KILL_INSIDE_COMMIT, folder)
    assert len(targets) == 14
    for target in map(Path, targets):
        with closing(Store(target)) as survivor:
            assert (survivor.all(), survivor.check(), survivor.warnings) == (
                {A.id: Marks(note="saved")},
                None,
                [],
            )


@pytest.mark.parametrize("before", ["nothing", "damage"])
def test_processes_that_start_and_write_at_once_lose_nothing(start, store, folder, before):
    writer = """
store = Store(folder)
print("ready")
input()
for number in range(8):
    store.add_tags(A, [f"{sys.argv[2]}{number}"])
    assert f"{sys.argv[2]}{number}" in store.get(A.id).tags
print(len(store.warnings))
"""
    if before == "damage":
        store.editor.mark_read(B)
        (folder / "marks.db").write_bytes(b"garbage")
    children = [start(writer, folder, name) for name in "wxyz"]
    assert [child.stdout.readline() for child in children] == ["ready\n"] * 4
    for child in children:
        print(file=child.stdin, flush=True)
    warnings = sum(int(child.stdout.readline()) for child in children)
    assert warnings == (before == "damage")
    (folder / "marks.db").unlink()
    assert store.get(A.id).tags == tuple(
        f"{name}{number}" for name in "wxyz" for number in range(8)
    )
    assert store.get(B.id).read == (before == "damage")


def test_threads_share_a_store(store):
    def work(number):
        store.decide([numbered(number)], "keep")
        return store.get(numbered(number).id)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(24))) == [Marks("keep")] * 24
    assert (len(store.all()), store.warnings) == (24, [])


def is_being_committed(path):
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        try:
            connection.execute("SELECT * FROM revision").fetchall()
        except sqlite3.OperationalError:
            return True
    return False


def test_reads_are_answered_while_another_thread_commits(store, folder):
    store.set_note(A, "before")
    store.projects.save_search("name", "query")
    path = folder / "marks.db"
    with ThreadPoolExecutor(1) as pool, closing(sqlite3.connect(path)) as slow_reader:
        # The commit waits for this read to end, as it would for a slow disk.
        slow_reader.execute("BEGIN")
        slow_reader.execute("SELECT * FROM marks").fetchall()
        saving = pool.submit(store.set_note, A, "after")
        while not is_being_committed(path):
            assert not saving.done()
        assert store.get(A.id).note == "before"
        assert store.snapshot().saved_searches == {"name": "query"}
        assert not saving.done()
        slow_reader.rollback()
        saving.result()
    assert (store.get(A.id).note, store.warnings) == ("after", [])


def test_a_full_disk_refuses_the_change_and_keeps_the_rest(run, store, folder):
    store.set_note(A, "saved")
    code = """
store = Store(folder)
for size in (0, 60_000):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    try:
        store.set_note(A, "long " * 50_000)
    except Problem as problem:
        print(problem, store.get(A.id).note)
resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
store.decide([A], "keep")
"""
    assert (
        run(code, folder)
        == [f"cannot save to {folder}/marks.db: the disk is full or failing saved"] * 2
    )
    assert (store.get(A.id), store.check()) == (Marks("keep", "saved"), None)


@pytest.mark.parametrize("damaged", [False, True])
def test_a_read_only_home_can_be_read(run, damaged):
    code = """
# Loaded on demand, from folders that the next user may not read.
import urllib.parse
from filelock import FileLock
if os.getuid() == 0:
    os.setuid(65534)
store = Store(folder)
try:
    store.decide([A], "skip")
except Problem as problem:
    print(problem)
print(store.get(A.id).decision, len(store.warnings))
print(store.check())
"""
    # Not under tmp_path, which the unprivileged child of a root test run cannot enter.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        Store(folder).decide([A], "keep")
        if damaged:
            os.truncate(folder / "marks.db", 10)
        for path in [*folder.rglob("*"), folder]:
            path.chmod(0o555)
        refusal = f"cannot save to {folder}/marks.db: its folder is read-only"
        assert run(code, folder) == [refusal, f"keep {int(damaged)}", refusal]
