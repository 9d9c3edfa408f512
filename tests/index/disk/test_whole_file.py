import os

import pytest

from index.disk.whole_file import writing_whole


@pytest.fixture
def target(tmp_path):
    (tmp_path / "folder").mkdir()
    return tmp_path / "folder" / "file.txt"


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_the_new_file_appears_only_when_whole_and_is_private(target):
    target.write_text("old")
    with writing_whole(target) as draft:
        draft.write_text("new")
        assert target.read_text() == "old"
    assert contents(target.parent) == {"file.txt": "new"}
    assert target.stat().st_mode & 0o777 == 0o600


def test_a_failure_leaves_the_old_file_and_no_draft(target):
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt), writing_whole(target) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert contents(target.parent) == {"file.txt": "old"}


def test_the_draft_is_synced_before_the_rename_and_the_folder_after(target, monkeypatch):
    synced = []

    def record(descriptor):
        synced.append((os.fstat(descriptor).st_ino, target.exists()))

    monkeypatch.setattr("os.fsync", record)
    with writing_whole(target) as draft:
        draft.write_text("new")
    assert synced == [(target.stat().st_ino, False), (target.parent.stat().st_ino, True)]


def test_a_named_draft_that_a_crash_left_is_cleared(target):
    left_over = target.with_suffix(".new")
    left_over.write_text("half")
    with writing_whole(target, draft=left_over) as draft:
        assert draft.read_text() == ""
    assert contents(target.parent) == {"file.txt": ""}


@pytest.mark.parametrize("has_hard_links", [True, False])
def test_a_file_that_appears_meanwhile_need_not_be_overwritten(target, monkeypatch, has_hard_links):
    def refuse(*arguments):
        raise PermissionError

    if not has_hard_links:
        monkeypatch.setattr("os.link", refuse)
    with pytest.raises(FileExistsError), writing_whole(target, overwrite=False):
        target.write_text("theirs")
    assert contents(target.parent) == {"file.txt": "theirs"}
    target.unlink()
    with writing_whole(target, overwrite=False) as draft:
        draft.write_text("ours")
    assert contents(target.parent) == {"file.txt": "ours"}
