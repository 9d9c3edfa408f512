"""The cheap check at every start: which files the library should hold, and whether the index already does."""

import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import numpy as np

from index.marks.store import MarkStore
from index.model import Options
from index.search.papers import Papers
from index.store.arrayfile import Array

# Raise this whenever the same files would be indexed differently: layout, analysis, rendering or parsing.
INDEX_VERSION = 1


class Source(TypedDict):
    """One file, as the index's notes record it."""

    number: int
    path: str
    signature: list[Any] | None  # None until the file has been read to its end
    format: str
    read: int
    with_abstract: int
    indexed: int
    skipped: list[list[str]]
    skip_count: int
    error: str | None


class File(NamedTuple):
    path: Path
    options: Options
    signature: (
        list[Any] | None
    )  # None for a file under a path that has gone missing: its papers stay as they are


class Survey(NamedTuple):
    files: list[File]
    missing: list[Path]

    def is_indexed(self, notes: Mapping[str, Any]) -> bool:
        sources = indexed_sources(notes)
        return (
            notes.get("version") == INDEX_VERSION
            and notes["complete"]
            and [str(file.path) for file in self.files] == [source["path"] for source in sources]
            and all(
                file.signature in (None, s["signature"])
                for file, s in zip(self.files, sources, strict=True)
            )
        )


def indexed_sources(notes: Mapping[str, Any]) -> list[Source]:
    return list(notes["sources"]) if notes.get("version") == INDEX_VERSION else []


def _is_list(name: str) -> bool:
    return (
        not name.startswith((".", "~$"))
        and not name.endswith("~")
        and name.lower().split(".")[0] != "readme"
    )


def files_in(folder: Path, *, below: bool, apart_from: Collection[Path] = ()) -> Iterator[Path]:
    """A folder that may not be listed is among them, so that it is named and not silently left out."""
    refusals: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=refusals.append):
        wanted = (name for name in folders if below and not name.startswith("."))
        folders[:] = sorted(name for name in wanted if Path(parent, name) not in apart_from)
        yield from (Path(parent, name) for name in sorted(names) if _is_list(name))
    yield from (Path(error.filename) for error in refusals if isinstance(error, PermissionError))


def _signature(path: Path, options: Options) -> list[Any]:
    try:
        status = path.stat()
    except OSError:
        return []
    return [
        status.st_size,
        status.st_mtime_ns,
        status.st_ctime_ns,
        options.venue,
        options.year,
        options.everything,
    ]


def survey(
    roots: Mapping[Path, Options], notes: Mapping[str, Any], own_folders: Collection[Path]
) -> Survey:
    """`own_folders` are passed over: an index that read its own files would never be up to date."""
    files: dict[Path, File] = {}
    holders: dict[Path, Path] = {}
    missing = []
    for root, options in roots.items():
        if os.path.exists(root):  # noqa: PTH110 - Path.exists raises where a folder above may not be read.
            for path in (
                files_in(root, below=True, apart_from=own_folders) if root.is_dir() else [root]
            ):
                if path not in holders or root.is_relative_to(
                    holders[path]
                ):  # The nearest root's options count.
                    holders[path], files[path] = (
                        root,
                        File(path, options, _signature(path, options)),
                    )
        else:
            missing.append(root)
            for path in (Path(source["path"]) for source in indexed_sources(notes)):
                if path.is_relative_to(root):
                    files.setdefault(path, File(path, options, None))
    return Survey(list(files.values()), missing)


def orphans(papers: Papers, marks: MarkStore, among: Array) -> set[str]:
    """The ids with marks that no document in the mask `among` carries, under that id or a later one."""
    if not (marked := marks.marked_ids()):
        return marked
    aliases = marks.aliases()
    held = papers.ids(np.flatnonzero(papers.mask_of([*marked, *aliases]) & among))
    return marked - {aliases.get(id, id) for id in held}
