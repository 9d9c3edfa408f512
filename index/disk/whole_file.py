"""Writes a file so that a crash leaves the old one or the new one, and never half of either."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PRIVATE = 0o600


@contextmanager
def writing_whole(
    target: Path, *, draft: Path | None = None, mode: int = PRIVATE, overwrite: bool = True
) -> Iterator[Path]:
    """Yields an empty draft beside the target, and puts it in place unless the block raises.

    A caller that holds a lock may name the `draft`, so that a killed run's is cleared by the next.
    """
    draft = draft or target.with_name(f".paperpane-{os.urandom(6).hex()}.part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode, exist_ok=False)
        yield draft
        put_in_place(draft, target, overwrite=overwrite)
    finally:
        with suppress(OSError):
            draft.unlink()


def put_in_place(draft: Path, target: Path, *, overwrite: bool = True) -> None:
    """Syncs a finished draft, gives it its name and syncs that. Both must be on one disk."""
    sync(draft)
    if overwrite:
        draft.replace(target)
    else:
        _name_if_free(draft, target)
    with suppress(OSError):  # Some systems cannot sync a folder.
        sync(target.parent)


def sync(path: Path) -> None:
    """Waits until a file, or the names in a folder, are on the disk."""
    # Windows syncs only what is open for writing.
    descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _name_if_free(draft: Path, target: Path) -> None:
    """Unlike a rename, a hard link refuses a file that appeared while the draft was written."""
    try:
        target.hardlink_to(draft)
    except OSError:
        if target.exists():
            raise FileExistsError from None
        draft.replace(target)  # Some disks, such as FAT sticks, have no hard links.
