"""Writes a file of the user's, whole or not at all."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from index.disk.whole_file import writing_whole
from index.errors import FileExists, Problem, cause
from index.text.safe import safe_line

_ORDINARY_MODE = 0o666  # Less the user's umask, like any other document of theirs.
_PERMISSION_BITS = 0o777


def write_file(path: Path, chunks: Iterable[str], *, overwrite: bool = False) -> None:
    write_bytes(path, (chunk.encode() for chunk in chunks), overwrite=overwrite)


def write_bytes(path: Path, chunks: Iterable[bytes], *, overwrite: bool = False) -> None:
    try:
        _refuse_non_files(path)
        # Writing through a link leaves the link in place.
        target = Path(os.path.realpath(path))
        if target.exists() and not overwrite:
            raise FileExistsError
        _write(target, chunks, overwrite)
    except FileExistsError:
        raise FileExists(safe_line(f"{path} already exists")) from None
    except (OSError, ValueError) as error:
        raise _cannot_write(path, cause(error)) from error


def _refuse_non_files(path: Path) -> None:
    if path.is_dir():
        raise _cannot_write(path, "it is a folder")
    if path.exists() and not path.is_file():
        raise _cannot_write(path, "it is not an ordinary file")


def _cannot_write(path: Path, reason: str) -> Problem:
    return Problem(safe_line(f"cannot write {path}: {reason}"))


def _write(target: Path, chunks: Iterable[bytes], overwrite: bool) -> None:
    with (
        writing_whole(target, mode=_ORDINARY_MODE, overwrite=overwrite) as draft,
        draft.open("wb") as file,
    ):
        # After opening, since the file to be replaced may be read-only.
        _copy_permissions(target, draft)
        file.writelines(chunks)


def _copy_permissions(target: Path, draft: Path) -> None:
    with suppress(OSError):  # There may be no target, and some disks have no permissions.
        draft.chmod(target.stat().st_mode & _PERMISSION_BITS)
