"""Where indexes lie in the cache: one for the user's library, and one for each recent set of `--from` paths."""

import atexit
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from index.model.ids import short_hash

MOST_FROM_INDEXES = 12


def index_folder(cache: Path, only: Sequence[Path]) -> Path:
    return cache / (f"from-{short_hash(repr([str(path) for path in only]))}" if only else "index")


def prune_indexes(cache: Path) -> None:
    with suppress(OSError):
        for folder in sorted(cache.glob("from-*"), key=lambda path: path.stat().st_mtime)[
            :-MOST_FROM_INDEXES
        ]:
            shutil.rmtree(folder)


def temporary_folder() -> Path:
    """Private and new: opening an index runs pickle, so it must never be one that somebody else could write."""
    import tempfile

    folder = Path(tempfile.mkdtemp(prefix="paperpane-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
