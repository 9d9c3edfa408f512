"""The commands that say what the library holds: add, remove, sources, fetch."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from index.errors import Problem
from index.home import absolute
from index.indexing.survey import Source
from index.library import Library
from index.model import Options
from index.text.safe import safe_line
from tui.cli.opening import bring_up_to_date, with_library
from tui.cli.output import DONE, UNUSABLE, ProgressBar, print_json, styled, tell
from tui.cli.paths import existing
from tui.labels import counted, short_path

MOST_SKIPS_SHOWN = 20


def _own_library(library: Library) -> None:
    if library.only:
        raise Problem(
            "--from reads paths for one run; it does not go with a command that changes the library"
        )


@with_library(updated=False)
def add(library: Library, arguments: Namespace) -> int:
    _own_library(library)
    paths, status = [], DONE
    for typed in arguments.paths:
        try:
            paths += existing([typed])
        except Problem as problem:
            tell(f"paperpane: {problem}")
            status = UNUSABLE
    options = Options(safe_line(arguments.venue or "") or None, arguments.year, arguments.all)
    return max(status, _add(library, list(dict.fromkeys(paths)), options)) if paths else status


def _add(library: Library, paths: Sequence[Path], options: Options | None = None) -> int:
    # Registered first, so that an import that is interrupted goes on at the next start.
    before = library.register(paths, options)
    try:
        bring_up_to_date(library)
    except Problem:
        with suppress(Problem):
            library.take_back(before)
        raise
    useless = {}
    for path in paths:
        files = [
            source for source in library.sources() if Path(source["path"]).is_relative_to(path)
        ]
        for source in files:
            account = f"{short_path(source['path'])}: {_account(library, source)}"
            tell(f"paperpane: {source['error']}" if source["error"] else account)
        if not files:
            tell(f"paperpane: {path}: holds no files of papers")
        if all(source["error"] for source in files):
            useless[path] = before[path]
    if useless:
        library.take_back(useless)
    return UNUSABLE if useless else DONE


def _merged(library: Library, source: Source) -> int:
    return source["indexed"] - library.papers_from(source)


def _account(library: Library, source: Source) -> str:
    account = f"{counted(source['read'])} read, {_merged(library, source):,} merged, {source['skip_count']:,} skipped"
    return account + " (`paperpane sources` says why)" * bool(source["skip_count"])


@with_library(updated=False)
def remove(library: Library, arguments: Namespace) -> int:
    _own_library(library)
    if "" in arguments.paths:
        raise Problem("a path is empty")
    paths = list(dict.fromkeys(map(absolute, arguments.paths)))
    library.unregister(paths)
    bring_up_to_date(library)
    for path in paths:
        tell(f"Removed {short_path(path)} from the library.")
    return DONE


@with_library(warned=False)
def sources(library: Library, arguments: Namespace) -> int:
    for warning in library.warnings():
        tell(warning)
    if arguments.json:
        print_json([_as_json(source) for source in library.sources()])
        return DONE
    for source, merged in [(source, _merged(library, source)) for source in library.sources()]:
        print(styled(short_path(source["path"]), "bold"))
        if source["error"]:
            print(f"  not read: {safe_line(_reason(source))}")
            continue
        counts = f"{source['read']:,} read, {source['with_abstract']:,} with an abstract, {merged:,} merged"
        print(f"  {source['format']}: {counts}, {source['skip_count']:,} skipped")
        for where, reason in source["skipped"][:MOST_SKIPS_SHOWN]:
            print(f"    {where}: {reason}")
        if source["skip_count"] > MOST_SKIPS_SHOWN:
            print(f"    and {source['skip_count'] - MOST_SKIPS_SHOWN:,} more; --json lists them")
    return DONE


def _reason(source: Source) -> str:
    return (source["error"] or "").removeprefix(safe_line(f"{source['path']}:")).lstrip()


def _as_json(source: Source) -> dict[str, object]:
    skipped = [["the whole file", _reason(source)]] if source["error"] else source["skipped"]
    return {
        "path": source["path"],
        "format": source["format"] or "unknown",
        "read": source["read"],
        "with_abstract": source["with_abstract"],
        "skipped": [{"where": where, "reason": reason} for where, reason in skipped],
    }


@with_library(updated=False)
def fetch(library: Library, arguments: Namespace) -> int:
    from tui.config import load_config

    _own_library(library)
    if "://" in arguments.what and arguments.year:
        raise Problem("a web address takes no year")
    config = load_config(library.home.config)
    for mistake in config.mistakes:
        tell(mistake)
    with ProgressBar() as bar:
        path = library.fetch(f"{arguments.what} {arguments.year or ''}", config.mirrors, bar)
    return _add(library, [path])
