"""Where indexes lie: one for the user's library, and one for each recent set of `--from` paths."""

import atexit
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from index.model.ids import short_hash

MOST_FROM_INDEXES = 12


def index_name(only: Sequence[Path]) -> str:
    """The name of its folder in the cache."""
    if not only:
        return "index"
    paths = [str(path) for path in only]
    return f"from-{short_hash(repr(paths))}"


def prune_indexes(cache: Path) -> None:
    with suppress(OSError):
        oldest_first = sorted(cache.glob("from-*"), key=lambda path: path.stat().st_mtime)
        for folder in oldest_first[:-MOST_FROM_INDEXES]:
            shutil.rmtree(folder)


def temporary_folder() -> Path:
    """Private and new: opening an index runs pickle, so nobody else may be able to write it."""
    import tempfile

    folder = Path(tempfile.mkdtemp(prefix="paperpane-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
