"""The paths given to `paperpane add`, kept in `sources.json` beside the marks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from index.disk.json_file import JsonFile
from index.model import Options

FORMAT = 1
FILE_NAME = "sources.json"


def added_paths(data: Path) -> dict[Path, Options]:
    return _file(data).read() or {}


@contextmanager
def editing(data: Path) -> Iterator[dict[Path, Options]]:
    """The added paths, to change in place. No other process edits them meanwhile."""
    file = _file(data)
    with file.locked():
        paths = added_paths(data)
        yield paths
        file.write({"sources": [_as_json(path, options) for path, options in paths.items()]})


def _file(data: Path) -> JsonFile[dict[Path, Options]]:
    cure = "mend it, or delete it and add your sources again"
    return JsonFile(data / FILE_NAME, FORMAT, _parsed, cure)


def _parsed(content: Any) -> dict[Path, Options]:
    return {Path(source["path"]): _options(source) for source in content["sources"]}


def _options(source: Any) -> Options:
    flags = source["venue"], source["year"], source["all"]
    return Options(
        *flags,
        source.get("project"),
        predates_projects="project" not in source,
        encoding=source.get("encoding"),
    )


def _as_json(path: Path, options: Options) -> dict[str, object]:
    source: dict[str, object] = {
        "path": str(path),
        "venue": options.venue,
        "year": options.year,
        "all": options.everything,
    }
    if not options.predates_projects:
        source["project"] = options.project
    if options.encoding:
        source["encoding"] = options.encoding
    return source
