"""A file system that has no locks, as on some clusters."""

import errno
import os

import pytest

from index.disk.lock import NO_LOCKS
from index.errors import Problem
from index.state.storage import schema
from tests.index.state.examples import B, contents, everything, execute, set_aside
from tests.index.state.later_schemas import WITH_AUTHORS


@pytest.fixture(params=[errno.ENOLCK, errno.ENOSYS], ids=errno.errorcode.get)
def path(request, folder, saved, monkeypatch):
    def refuse(*arguments):
        raise OSError(request.param, os.strerror(request.param))

    monkeypatch.setattr("fcntl.flock", refuse)
    monkeypatch.setattr("fcntl.lockf", refuse)
    return folder / "marks.db"


def test_marks_are_shown_and_changes_refused_with_the_true_cause(store, folder, path, saved):
    before = contents(folder)
    assert everything(store) == saved
    assert store.warnings == [f"The marks in {path} can be read but not changed: {NO_LOCKS}."]
    with pytest.raises(Problem) as raised:
        store.decide([B], "keep")
    assert str(raised.value) == store.check() == f"cannot save to {path}: {NO_LOCKS}"
    assert (contents(folder), set_aside(folder)) == (before, [])


def test_a_change_from_a_machine_with_locks_is_seen(store, path):
    store.all()
    execute(path, "UPDATE state SET value = '\"dracula\"'")
    os.utime(path, (1, 1))
    assert store.local("theme") == "dracula"


def test_an_older_file_is_shown(store, folder, path, saved, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, WITH_AUTHORS])
    before = contents(folder)
    assert (everything(store), contents(folder)) == (saved, before)


def test_a_newer_file_is_not_shown(store, path):
    execute(path, "PRAGMA user_version = 99")
    assert store.all() == {}
    assert "a newer release" in store.warnings[0]


@pytest.mark.parametrize("harm", ["damaged", "missing", "half-written"])
def test_the_mirror_stands_in_for_a_file_that_cannot_be_trusted(store, folder, path, saved, harm):
    if harm == "damaged":
        path.write_bytes(b"garbage")
    elif harm == "missing":
        path.unlink()
    else:
        execute(path, "DELETE FROM marks")
        (folder / "marks.db-journal").write_bytes(b"the pages to put back")
    before = contents(folder)
    assert everything(store) == saved
    [warning] = store.warnings
    assert NO_LOCKS in warning
    assert warning.endswith("The marks shown are those of the backup marks-latest.db.")
    assert (contents(folder), set_aside(folder)) == (before, [])
