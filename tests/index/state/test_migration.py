import os
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from index.errors import Problem
from index.model import Marks
from index.state.storage import backups, files, schema
from tests.index.state.examples import (
    A,
    B,
    Store,
    contents,
    everything,
    execute,
    numbered,
    set_aside,
    version,
)
from tests.index.state.later_schemas import SIGNING_NOTES, WITH_AUTHORS

NOW = schema.current_version()
NEXT = NOW + 1

UPGRADED = """
from filelock import FileLock
from tests.index.state.later_schemas import WITH_AUTHORS, release
release(WITH_AUTHORS)
"""

KILL_AT_EACH_STEP = """
from tests.index.state.killing import kill_at_each_step
calls = {"replace", "fsync", "Connection.backup"}
kill_at_each_step(Store.snapshot, folder, calls, inside={"run_migrations"})
"""

# No file may grow past each size in turn. The child then dies, or is told that the disk is full.
LIMIT_FILE_SIZE = """
import shutil
def migrate(target, size):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[2]))
    store = Store(target)
    assert (store.get(A.id).decision, store.warnings) == ("keep", [])
    os._exit(0)
whole = (folder / "marks.db").stat().st_size
for size in (0, whole // 2, whole, whole + 2048):
    target = shutil.copytree(folder, folder.with_name(f"limited-{size}"))
    status = os.waitpid(os.fork() or migrate(target, size), 0)[1]
    assert status == {"SIG_DFL": signal.SIGXFSZ, "SIG_IGN": 0}[sys.argv[2]]
    print(target)
"""


@pytest.fixture
def upgrade(monkeypatch):
    released = list(schema.MIGRATIONS)

    def upgrade(*migrations):
        monkeypatch.setattr(schema, "MIGRATIONS", [*released, *migrations])

    return upgrade


@pytest.fixture
def path(folder):
    return folder / "marks.db"


def kept_for_good(folder):
    return sorted((folder / "backups").glob("before-migration-*.db"))


def read_afresh(folder):
    with closing(Store(folder)) as store:
        return everything(store), store.warnings


def assert_migrates_whole(folder, saved):
    assert read_afresh(folder) == (saved, [])
    assert (version(folder / "marks.db"), set_aside(folder)) == (NEXT, [])
    assert [version(backup) for backup in kept_for_good(folder)] == [NOW]


def test_every_released_version_has_a_dump():
    dumps = {dump.name for dump in Path(__file__).parent.glob("schema-*.sql")}
    assert dumps == {f"schema-{number + 1}.sql" for number in range(schema.current_version())}


def test_a_new_file_is_made_at_the_newest_version(store, folder, path, upgrade):
    upgrade(WITH_AUTHORS)
    store.decide([A], "keep")
    assert (version(path), kept_for_good(folder), store.check()) == (NEXT, [], None)


@pytest.mark.parametrize("first", ["read", "write", "check"])
def test_an_older_file_and_its_mirror_are_migrated(store, folder, path, saved, upgrade, first):
    upgrade(WITH_AUTHORS)
    if first == "write":
        store.remove_tags(B, ["absent"])
        assert version(path) == NEXT
    if first == "check":
        assert store.check() is None
    assert_migrates_whole(folder, saved)
    for file in (path, backups.mirror(folder)):
        assert execute(file, "SELECT DISTINCT author FROM marks") == [(b"me",)]
    store.set_note(B, "after")
    path.unlink()
    assert store.get(B.id) == Marks("skip", "after")


@pytest.mark.parametrize("one_at_a_time", [False, True])
def test_each_step_runs_once_and_in_order(folder, path, saved, upgrade, one_at_a_time):
    if one_at_a_time:
        upgrade(WITH_AUTHORS)
        read_afresh(folder)
    upgrade(WITH_AUTHORS, SIGNING_NOTES)
    for _ in range(2):
        assert Store(folder).get(A.id).note == saved["marks"][A.id].note[:-1] + " Signed."
    assert version(path) == NEXT + 1
    assert len(kept_for_good(folder)) == (2 if one_at_a_time else 1)


def test_the_backup_outlasts_rotation_and_serves_the_older_release(
    store, folder, path, saved, upgrade, monkeypatch
):
    upgrade(WITH_AUTHORS)
    for day in range(30_000, 30_010):
        monkeypatch.setattr("time.time_ns", lambda day=day: day * 86_400 * 10**9)
        store.set_local("day", day)
    [backup] = kept_for_good(folder)
    assert backup.stat().st_mode & 0o777 == 0o600
    upgrade()
    shutil.copy(backup, path)
    assert read_afresh(folder) == (saved, [])


def test_recovery_takes_that_backup_last_and_says_that_it_is_old(
    store, folder, path, saved, upgrade, monkeypatch
):
    upgrade(WITH_AUTHORS)
    # Even a clock that was put back does not make it look the newest.
    for day in (1, 2):
        monkeypatch.setattr("time.time_ns", lambda day=day: day * 86_400 * 10**9)
        store.set_local("day", day)
    for dated in (folder / "backups").glob("marks-2026*"):
        dated.unlink()
    for file in (path, backups.mirror(folder)):
        file.write_bytes(b"garbage")
    assert store.local("day") == 1
    for file in (path, *(folder / "backups").glob("marks-*")):
        file.write_bytes(b"garbage")
    found, [account] = read_afresh(folder)
    assert found == saved
    assert account.endswith("Changes made after that time may be missing.")


@pytest.mark.parametrize(
    "mistake",
    [
        "UPDATE marks SET value = json(subject)",
        "UPDATE marks SET name = 'note'",
        "UPDATE marks SET value = '5'",
    ],
)
def test_a_failing_step_leaves_the_file_whole(store, folder, path, saved, upgrade, mistake):
    upgrade(WITH_AUTHORS._replace(statements=(*WITH_AUTHORS.statements, mistake)))
    before = contents(folder)
    why = "an earlier release of paperpane wrote it, and this one failed to convert it"
    assert store.all() == {}
    assert store.warnings == [
        f"Cannot read {path}: {why}. No marks are shown, and the file is left as it is."
    ]
    with pytest.raises(Problem) as raised:
        store.decide([B], "keep")
    assert str(raised.value) == store.check() == f"cannot save to {path}: {why}"
    assert before.items() <= contents(folder).items()
    upgrade(WITH_AUTHORS)
    assert_migrates_whole(folder, saved)


def test_nothing_is_migrated_without_a_sound_backup(
    store, folder, path, saved, upgrade, monkeypatch
):
    write_copy = files.write_copy

    def write_badly(source, target, **options):
        write_copy(source, target, **options)
        os.truncate(target, 5000)

    monkeypatch.setattr(files, "write_copy", write_badly)
    upgrade(WITH_AUTHORS)
    before = contents(folder)
    assert everything(store) == saved
    with pytest.raises(Problem, match="could not be read back"):
        store.decide([B], "keep")
    assert (contents(folder), set_aside(folder)) == (before, [])


def test_a_kill_at_any_step_loses_nothing(run, folder, saved, upgrade):
    targets = [Path(line) for line in run(UPGRADED + KILL_AT_EACH_STEP, folder)]
    assert {version(target / "marks.db") for target in targets} == {NOW, NEXT}
    upgrade(WITH_AUTHORS)
    for target in targets:
        assert_migrates_whole(target, saved)


@pytest.mark.parametrize("at_the_limit", ["SIG_DFL", "SIG_IGN"], ids=["death", "full disk"])
def test_a_write_that_fails_half_way_loses_nothing(run, folder, saved, upgrade, at_the_limit):
    targets = [Path(line) for line in run(UPGRADED + LIMIT_FILE_SIZE, folder, at_the_limit)]
    assert [len(kept_for_good(target)) for target in targets] == [0, 0, 1, 1]
    half_written = shutil.copytree(targets[-1], folder.with_name("half-written"))
    assert version(half_written / "marks.db") == NOW
    assert read_afresh(half_written) == (saved, [])
    upgrade(WITH_AUTHORS)
    for target in targets:
        assert_migrates_whole(target, saved)


def test_processes_that_start_at_once_migrate_once(start, folder, saved):
    code = """
from tests.index.state.later_schemas import SIGNING_NOTES
release(SIGNING_NOTES)
print("ready")
input()
store = Store(folder)
print(store.get(A.id).note.count("Signed"), store.warnings)
"""
    children = [start(UPGRADED + code, folder) for _ in range(3)]
    assert [child.stdout.readline() for child in children] == ["ready\n"] * 3
    for child in children:
        print(file=child.stdin, flush=True)
    assert [child.stdout.readline() for child in children] == ["1 []\n"] * 3
    assert len(kept_for_good(folder)) == 1


@pytest.mark.parametrize("damaged", [False, True])
def test_an_older_file_in_a_read_only_home_is_shown(run, folder, saved, damaged):
    code = """
import urllib.parse  # Loaded on demand, from a folder that the next user may not read.
if os.getuid() == 0:
    os.setuid(65534)
store = Store(folder)
print(store.get(A.id).decision, store.snapshot().saved_searches, len(store.warnings))
print(store.check())
"""
    # Not under tmp_path, which the unprivileged child of a root test run cannot enter.
    with tempfile.TemporaryDirectory() as name:
        home = shutil.copytree(folder, Path(name), dirs_exist_ok=True)
        if damaged:
            execute(home / "marks.db", "UPDATE marks SET value = '5'")
        for file in [*home.rglob("*"), home]:
            file.chmod(0o555)
        assert run(UPGRADED + code, home) == [
            f"keep {saved['searches']} {int(damaged)}",
            f"cannot save to {home}/marks.db: its folder is read-only",
        ]


@pytest.mark.parametrize("harm", ["UPDATE marks SET value = '5'", "DROP TABLE marks"])
def test_a_damaged_older_file_is_restored_from_its_older_mirror(folder, path, saved, upgrade, harm):
    execute(path, harm)
    upgrade(WITH_AUTHORS)
    found, [account] = read_afresh(folder)
    assert (found, version(path)) == (saved, NEXT)
    assert account.endswith("nothing is missing.")
    assert [version(backup) for backup in kept_for_good(folder)] == [NOW]


@pytest.mark.parametrize("harm", ["UPDATE state SET value = '{'", "PRAGMA user_version = 0"])
def test_a_damaged_older_file_is_salvaged(store, folder, path, saved, upgrade, harm):
    shutil.rmtree(folder / "backups")
    execute(path, harm)
    upgrade(WITH_AUTHORS)
    assert store.all() == saved["marks"]
    assert (store.snapshot().saved_searches, version(path)) == (saved["searches"], NEXT)
    assert "There was no usable backup" in store.warnings[0]


def test_an_older_backup_is_migrated_on_a_copy_and_joined_by_newer_salvage(
    store, folder, path, saved, upgrade
):
    store.set_local("opened", "today")
    upgrade(WITH_AUTHORS)
    store.decide([A], "maybe")
    older = max((folder / "backups").glob("marks-[0-9]*"))
    before = older.read_bytes()
    backups.mirror(folder).write_bytes(b"garbage")
    execute(path, "UPDATE marks SET value = '5' WHERE subject = ?", B.id)
    assert list(store.decisions().items()) == [(B.id, "skip"), (A.id, "maybe"), ("d" * 12, "maybe")]
    assert (older.read_bytes(), version(older)) == (before, NOW)


def test_an_older_backup_copied_over_the_file_is_migrated_in_turn(
    store, folder, path, saved, upgrade, tmp_path
):
    earlier_day = shutil.copy(path, tmp_path / "earlier-day.db")
    store.decide([numbered(1)], "keep")
    upgrade(WITH_AUTHORS)
    store.decide([numbered(2)], "keep")
    shutil.copy(earlier_day, path)
    assert (everything(store), store.warnings, version(path)) == (saved, [], NEXT)
    assert len(kept_for_good(folder)) == 2
    newest_dated = max((folder / "backups").glob("marks-[0-9]*"))
    assert execute(newest_dated, "SELECT 1 FROM marks WHERE subject = ?", numbered(2).id)
