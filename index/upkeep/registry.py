"""The paths given to `paperpane add`, kept in `sources.json` beside the marks."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from index.disk.lock import locked
from index.disk.whole_file import writing_whole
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
        paths = {}
        for source in content["sources"]:
            paths[Path(source["path"])] = Options(source["venue"], source["year"], source["all"])
        return paths
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise Problem(f"{file}: {cause(error)}") from error
    except (ValueError, KeyError, TypeError) as error:
        cure = "mend it, or delete it and add your sources again"
        raise Problem(f"{file}: damaged; {cure}") from error


@contextmanager
def editing(data: Path) -> Iterator[dict[Path, Options]]:
    """The added paths, to change in place. No other process edits them meanwhile."""
    file = data / FILE_NAME
    try:
        make_private(data)
        with locked(data / "sources.lock"):
            paths = added_paths(data)
            yield paths
            with writing_whole(file, draft=file.with_suffix(".new")) as draft:
                draft.write_text(_as_json(paths), encoding="ascii")
    except OSError as error:
        raise Problem(f"{file}: {cause(error)}") from error


def _as_json(paths: dict[Path, Options]) -> str:
    sources = [
        {
            "path": str(path),
            "venue": options.venue,
            "year": options.year,
            "all": options.everything,
        }
        for path, options in paths.items()
    ]
    return json.dumps({"format": FORMAT, "sources": sources}, indent=1)
