"""The cheap check at every start: which files the library should hold, and whether it does."""

import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from index.home import SYNC_SUFFIX
from index.indexing.contents.manifest import IndexedFile, Manifest, Signature
from index.model import Options


class WantedFile(NamedTuple):
    path: Path
    options: Options
    signature: Signature | None  # None under a path that is missing: its papers stay as they are

    def differs_from(self, indexed: IndexedFile) -> bool:
        return self.signature is not None and self.signature != indexed.signature


class Survey(NamedTuple):
    files: list[WantedFile]  # in source order
    missing: list[Path]
    empty: list[Path]  # folders

    def matches(self, manifest: Manifest) -> bool:
        if not manifest.complete or len(self.files) != len(manifest.files):
            return False
        for wanted, indexed in zip(self.files, manifest.files, strict=True):
            if str(wanted.path) != indexed.path or wanted.differs_from(indexed):
                return False
        return True


def survey(
    roots: Mapping[Path, Options], manifest: Manifest, own_folders: Collection[Path]
) -> Survey:
    """`own_folders` are passed over: an index that read its own files would never be up to date."""
    files: dict[Path, WantedFile] = {}
    nearest_roots: dict[Path, Path] = {}  # of each file; its options are the ones that count
    missing = []
    empty = []
    for root, options in roots.items():
        # Path.exists raises where a folder above may not be read.
        if not os.path.exists(root):  # noqa: PTH110
            missing.append(root)
            for path in _indexed_below(root, manifest):
                files.setdefault(path, WantedFile(path, options, None))
            continue
        paths = [root]
        if root.is_dir():
            paths = list(files_in(root, below=True, apart_from=own_folders))
        if not paths:
            empty.append(root)
        for path in paths:
            if path not in nearest_roots or root.is_relative_to(nearest_roots[path]):
                nearest_roots[path] = root
                files[path] = WantedFile(path, options, _signature(path, options))
    return Survey(list(files.values()), missing, empty)


def files_in(folder: Path, *, below: bool, apart_from: Collection[Path] = ()) -> Iterator[Path]:
    """A folder that may not be listed is among them, so that it is named and not just left out."""
    refusals: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=refusals.append):
        for name in sorted(names):
            if _may_hold_papers(name):
                yield Path(parent, name)
        if not below:
            break
        visible = [name for name in sorted(folders) if not name.startswith(".")]
        folders[:] = [name for name in visible if Path(parent, name) not in apart_from]
    for error in refusals:
        if isinstance(error, PermissionError):
            yield Path(error.filename)


def _may_hold_papers(name: str) -> bool:
    is_hidden = name.startswith(".")
    is_editors_copy = name.startswith("~$") or name.endswith("~")
    is_readme = name.lower().split(".")[0] == "readme"
    return not (is_hidden or is_editors_copy or is_readme or name.endswith(SYNC_SUFFIX))


def _indexed_below(root: Path, manifest: Manifest) -> list[Path]:
    paths = [Path(file.path) for file in manifest.files]
    return [path for path in paths if path.is_relative_to(root)]


def _signature(path: Path, options: Options) -> Signature:
    flags = (options.venue, options.year, options.everything, options.project, options.encoding)
    try:
        status = path.stat()
    except OSError:  # Reading the file will name the cause.
        return Signature(0, 0, 0, *flags)
    return Signature(status.st_size, status.st_mtime_ns, status.st_ctime_ns, *flags)
