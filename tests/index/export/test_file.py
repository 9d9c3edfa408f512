import errno
import os

import pytest

from index.errors import FileExists, Problem
from index.export.file import write_file


@pytest.fixture
def path(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "kept.md"


def contents(path):
    return {file.name: file.read_text(encoding="utf-8") for file in path.parent.iterdir()}


@pytest.fixture(params=["hard links", "no hard links"])
def disk(request, monkeypatch):
    def refuse(*_):
        raise PermissionError

    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", refuse)


def test_an_existing_file_is_overwritten_only_when_asked(path, disk):
    write_file(path, ["β", "\n"])
    path.chmod(0o600)
    with pytest.raises(FileExists, match=r"kept\.md already exists$"):
        write_file(path, ["new"])
    assert contents(path) == {"kept.md": "β\n"}
    write_file(path, ["new"], overwrite=True)
    assert (contents(path), path.stat().st_mode & 0o777) == ({"kept.md": "new"}, 0o600)


def test_a_new_file_follows_the_umask_and_an_old_one_keeps_its_permissions(path):
    ordinary = path.with_name("ordinary.md")
    ordinary.touch()
    write_file(path, ["old"])
    assert path.stat().st_mode == ordinary.stat().st_mode
    path.chmod(0o444)
    write_file(path, ["new"], overwrite=True)
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o444)


def test_a_file_that_appears_meanwhile_is_not_overwritten(path, disk):
    def chunks():
        path.write_text("theirs")
        yield "ours"

    with pytest.raises(FileExists):
        write_file(path, chunks())
    assert contents(path) == {"kept.md": "theirs"}


@pytest.mark.parametrize(
    ("error", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), Problem), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_export_leaves_no_half_file(path, error, raised):
    def chunks():
        yield "half" * 9999
        raise error

    path.write_text("old")
    for target in (path, path.with_name("new.md")):
        with pytest.raises(raised):
            write_file(target, chunks(), overwrite=True)
    assert contents(path) == {"kept.md": "old"}


def test_a_link_is_written_through(path):
    path.symlink_to("real.md")
    write_file(path, ["new"])
    assert path.is_symlink()
    assert contents(path) == {"kept.md": "new", "real.md": "new"}


def test_unusable_paths_are_named_with_their_cause(path):
    os.mkfifo(path)
    causes = {
        path: "it is not an ordinary file",
        path.parent: "it is a folder",
        path.parent / "absent" / "kept.md": "no such file or directory",
    }
    for target, cause in causes.items():
        with pytest.raises(Problem) as raised:
            write_file(target, ["x"], overwrite=True)
        assert str(raised.value) == f"cannot write {target}: {cause}"
