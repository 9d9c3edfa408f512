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


def write_file(path: Path, chunks: Iterable[str | bytes], *, overwrite: bool = False) -> None:
    try:
        if path.is_dir():
            raise OSError("it is a folder")
        if path.exists() and not path.is_file():
            raise OSError("it is not an ordinary file")
        target = Path(os.path.realpath(path))  # Writing through a link leaves the link in place.
        if target.exists() and not overwrite:
            raise FileExistsError
        with (
            writing_whole(target, mode=_ORDINARY_MODE, overwrite=overwrite) as draft,
            draft.open("wb") as file,
        ):
            # After opening, since the file to be replaced may be read-only.
            with suppress(OSError):  # There may be no target, and some disks have no permissions.
                draft.chmod(target.stat().st_mode & _PERMISSION_BITS)
            file.writelines(each.encode() if isinstance(each, str) else each for each in chunks)
    except FileExistsError:
        raise FileExists(safe_line(f"{path} already exists")) from None
    except (OSError, ValueError) as error:
        raise Problem(safe_line(f"cannot write {path}: {cause(error)}")) from error
