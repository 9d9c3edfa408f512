import errno
import fcntl
import os
import threading

import pytest

from index.indexing.contents.schema import SCHEMA, TEXT
from index.store.bulk import write_segment
from index.store.per_document import Document
from index.store.writer import writing


def add_one(writer):
    document = Document({TEXT: "pebbles"}, {"id": 0}, {})
    writer.commit([write_segment(writer.folder, SCHEMA, [document])])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS], ids=errno.errorcode.get)
def test_without_file_locks_no_writer_proceeds(tmp_path, monkeypatch, number):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    folder = tmp_path / "index"
    with writing(folder, SCHEMA) as writer:
        add_one(writer)
    (folder / "MAIN_uncommitted.arr").write_bytes(b"another writer's segment")
    before = contents(folder)
    waits = []

    monkeypatch.setattr(fcntl, "flock", refuse)
    with (
        pytest.raises(OSError, match="has no file locks"),
        writing(folder, SCHEMA, lambda: waits.append("waiting")) as writer,
    ):
        add_one(writer)
    assert contents(folder) == before
    assert waits == []


def test_a_writer_waits_for_whoever_holds_the_lock_file(tmp_path):
    """Held as the first release holds it, which may be running beside this one."""
    folder = tmp_path / "index"
    folder.mkdir()
    is_waiting = threading.Event()

    def write():
        with writing(folder, SCHEMA, is_waiting.set) as writer:
            add_one(writer)

    thread = threading.Thread(target=write, daemon=True)
    with (folder / "MAIN_WRITELOCK").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        thread.start()
        assert is_waiting.wait(60)
        assert list(contents(folder)) == ["MAIN_WRITELOCK"]
    thread.join(60)
    with writing(folder, SCHEMA) as writer:
        assert writer.snapshot.size == 1
