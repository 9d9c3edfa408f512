"""Where paperpane keeps its files."""

import os
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = _PACKAGE.parent if (_PACKAGE.parent / "seeds" / "sample").is_dir() else None

SAMPLE = _CHECKOUT / "seeds" / "sample" if _CHECKOUT else _PACKAGE / "sample"


class Home(NamedTuple):
    data: Path  # what the user made or fetched
    cache: Path  # the index
    config: Path
    seeds: Path | None  # the folder that lists can be dropped into: a checkout has one


def find_home() -> Home:
    chosen_seeds = os.environ.get("PAPERPANE_SEEDS")
    seeds = absolute(chosen_seeds) if chosen_seeds else _CHECKOUT and _CHECKOUT / "seeds"
    if chosen := os.environ.get("PAPERPANE_HOME"):
        root = absolute(chosen)
        return Home(root / "data", root / "cache", root / "config.toml", seeds)
    from platformdirs import (
        PlatformDirs,  # Start-up time counts, and scripts often set PAPERPANE_HOME.
    )

    folders = PlatformDirs("paperpane", appauthor=False)
    return Home(
        folders.user_data_path,
        folders.user_cache_path,
        folders.user_config_path / "config.toml",
        seeds,
    )


def absolute(path: str | Path) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 - Path's versions raise on `~nobody` and loops.


def make_private(folder: Path) -> None:
    """Create a folder, and those above it, for the user's eyes only."""
    if not folder.is_dir():
        make_private(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
