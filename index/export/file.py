"""Writes an export to a file, whole or not at all."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from index.errors import Problem, cause
from index.text.safe import safe_line


class Exists(Problem):
    """The file is already there, and the caller may ask whether to overwrite it."""


def write_file(path: Path, chunks: Iterable[str], *, overwrite: bool = False) -> None:
    try:
        # Writing through a link leaves the link in place.
        target = Path(os.path.realpath(path))
        if path.exists() and not path.is_file():
            kind = "a folder" if target.is_dir() else "not an ordinary file"
            raise Problem(safe_line(f"cannot write {path}: it is {kind}"))
        if target.exists() and not overwrite:
            raise FileExistsError
        _write(target, chunks, overwrite)
    except FileExistsError:
        raise Exists(safe_line(f"{path} already exists")) from None
    except (OSError, ValueError) as error:
        raise Problem(safe_line(f"cannot write {path}: {cause(error)}")) from error


def _write(target: Path, chunks: Iterable[str], overwrite: bool) -> None:
    draft = target.with_name(f".paperpane-{os.urandom(6).hex()}.part")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            with suppress(OSError):
                draft.chmod(target.stat().st_mode & 0o777)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        if overwrite:
            draft.replace(target)
        else:
            _publish_new(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _publish_new(draft: Path, target: Path) -> None:
    """Unlike a rename, a hard link refuses a file that appeared while the export was being written."""
    try:
        target.hardlink_to(draft)
    except OSError:
        # Some disks, such as FAT sticks, have no hard links.
        if target.exists():
            raise FileExistsError from None
        draft.replace(target)
