"""The paths given to `paperpane add`, kept in `sources.json` beside the marks."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from whoosh.util.filelock import FileLock

from index.errors import Problem, cause
from index.home import make_private
from index.model import Options

FORMAT = 1
FILE_NAME = "sources.json"


def added_paths(data: Path) -> dict[Path, Options]:
    file = data / FILE_NAME
    try:
        content = json.loads(file.read_bytes())
        if content["format"] > FORMAT:
            raise Problem(f"{file}: written by a newer paperpane; upgrade to use it")
        return {
            Path(s["path"]): Options(s["venue"], s["year"], s["all"]) for s in content["sources"]
        }
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise Problem(f"{file}: {cause(error)}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise Problem(
            f"{file}: damaged; mend it, or delete it and add your sources again"
        ) from error


@contextmanager
def editing(data: Path) -> Iterator[dict[Path, Options]]:
    """The added paths, to change in place. They are saved whole, and no other process edits them meanwhile."""
    file = data / FILE_NAME
    try:
        make_private(data)
        lock_file = data / "sources.lock"
        lock_file.touch(0o600)
        lock = FileLock(str(lock_file))
        lock.acquire(blocking=True)
        try:
            paths = added_paths(data)
            yield paths
            sources = [
                {"path": str(p), "venue": o.venue, "year": o.year, "all": o.everything}
                for p, o in paths.items()
            ]
            draft = file.with_suffix(".new")
            draft.touch(0o600)
            with draft.open("w", encoding="ascii") as out:
                json.dump({"format": FORMAT, "sources": sources}, out, indent=1)
                out.flush()
                os.fsync(out.fileno())
            draft.replace(file)
        finally:
            lock.release()
    except OSError as error:
        raise Problem(f"{file}: {cause(error)}") from error
