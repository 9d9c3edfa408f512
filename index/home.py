"""Where paperpane keeps its files."""

import os
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).resolve().parent
_SEEDS = _PACKAGE.parent / "seeds"
_IS_CHECKOUT = (_SEEDS / "sample").is_dir()

SAMPLE = _SEEDS / "sample" if _IS_CHECKOUT else _PACKAGE / "sample"
SYNC_SUFFIX = ".paperpane"  # of a machine's file in the sync folder


class Home(NamedTuple):
    data: Path  # what the user made or fetched
    cache: Path  # the index
    config: Path
    seeds: Path | None  # the folder that lists can be dropped into: a checkout has one


def find_home() -> Home:
    if chosen := os.environ.get("PAPERPANE_HOME"):
        root = absolute(chosen)
        return Home(root / "data", root / "cache", root / "config.toml", _find_seeds())
    from platformdirs import PlatformDirs  # Scripts that set PAPERPANE_HOME start sooner without.

    folders = PlatformDirs("paperpane", appauthor=False)
    config = folders.user_config_path / "config.toml"
    return Home(folders.user_data_path, folders.user_cache_path, config, _find_seeds())


def _find_seeds() -> Path | None:
    if chosen := os.environ.get("PAPERPANE_SEEDS"):
        return absolute(chosen)
    return _SEEDS if _IS_CHECKOUT else None


def absolute(path: str | Path) -> Path:
    # Path's own versions raise on `~nobody` and on a loop of links.
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111


def make_private(folder: Path) -> None:
    """Create a folder, and those above it, for the user's eyes only."""
    if not folder.is_dir():
        make_private(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
