"""The commands that say what the library holds: add, remove, sources, fetch."""

from argparse import Namespace
from collections.abc import Sequence

from index.errors import Problem
from index.home import absolute
from index.library import Library
from index.model import Addition, Options, Skip, SourceFile
from index.text.safe import safe_line
from tui.cli.arguments import existing_path, typed_path
from tui.cli.opening import opened_library, settings
from tui.cli.output import DONE, UNUSABLE, print_json, styled, tell, tell_all
from tui.labels import counted, short_path

MOST_SKIPS_SHOWN = 20
MOST_FILES_TOLD = 6  # after a fetch; `paperpane sources` has them all


def add(arguments: Namespace) -> int:
    with opened_library(arguments) as library:
        _refuse_from(library)
        paths = []
        for typed in arguments.paths:
            try:
                paths.append(existing_path(typed))
            except Problem as problem:
                tell(f"paperpane: {problem}")
        if not paths:
            return UNUSABLE
        venue = safe_line(arguments.venue or "") or None
        options = Options(venue, arguments.year, arguments.all, encoding=arguments.encoding)
        status = _tell_additions(library.sources.add(list(dict.fromkeys(paths)), options))
        return status if len(paths) == len(arguments.paths) else UNUSABLE


def fetch(arguments: Namespace) -> int:
    with opened_library(arguments, is_quiet=arguments.quiet) as library:
        _refuse_from(library)
        account = library.sources.fetch(" ".join(arguments.what), settings(library).mirrors)
        if arguments.quiet and not account.failures:
            return DONE
        if len(account.files) <= MOST_FILES_TOLD:
            for file in account.files:
                _tell_of(file)
        tell_all(account.remarks)
        tell_all(f"paperpane: {failure}" for failure in account.failures)
        tell(f"{account.summary}.")
        return UNUSABLE if account.failures else DONE


def remove(arguments: Namespace) -> int:
    with opened_library(arguments) as library:
        _refuse_from(library)
        paths = list(dict.fromkeys(absolute(typed_path(typed)) for typed in arguments.paths))
        library.sources.remove(paths)
        for path in paths:
            tell(f"Removed {short_path(path)} from the library.")
        return DONE


def sources(arguments: Namespace) -> int:
    with opened_library(arguments) as library:
        library.bring_up_to_date()
        files = library.with_repair(library.sources.files)
        tell_all(library.sources.warnings())
        if arguments.json:
            print_json([_as_json(file) for file in files])
        else:
            for file in files:
                _print_file(file)
        return DONE


def _refuse_from(library: Library) -> None:
    if library.only:
        raise Problem(
            "--from reads paths for one run; it does not go with a command that changes the library"
        )


def _tell_additions(additions: Sequence[Addition]) -> int:
    for addition in additions:
        if not addition.files:
            tell(f"paperpane: {addition.path}: holds no files of papers")
        for file in addition.files:
            _tell_of(file)
    return DONE if all(addition.gave_papers for addition in additions) else UNUSABLE


def _tell_of(file: SourceFile) -> None:
    if file.error:
        tell(f"paperpane: {file.error}")
        return
    tell(_account(file))
    if file.encoding:
        tell(f"As read: '{file.as_read}'", indent=2)
        tell("If that is garbled, add the file again with --encoding NAME", indent=2)
    if file.first:
        tell(f"First paper: {file.first}", indent=2)
    if file.lacking:
        tell(
            ", ".join(f"{count:,} without {what}" for what, count in file.lacking.items()), indent=2
        )


def _account(file: SourceFile) -> str:
    counts = f"{counted(file.read)} read, {file.merged:,} merged, {file.skip_count:,} skipped"
    line = f"{short_path(file.path)}: {counts}"
    if file.skip_count:
        line += " (`paperpane sources` says why)"
    if file.encoding:
        line += f"; read as {file.encoding}"
    return line


def _print_file(file: SourceFile) -> None:
    print(styled(short_path(file.path), "bold"))
    if file.error:
        print(f"  not read: {safe_line(_refusal(file))}")
        return
    format = f"{file.format} in {file.encoding}" if file.encoding else file.format
    print(
        f"  {format}: {file.read:,} read, {file.with_abstract:,} with an abstract, "
        f"{file.merged:,} merged, {file.skip_count:,} skipped"
    )
    for skip in file.skipped[:MOST_SKIPS_SHOWN]:
        print(f"    {skip.where}: {skip.reason}")
    if file.skip_count > MOST_SKIPS_SHOWN:
        print(f"    and {file.skip_count - MOST_SKIPS_SHOWN:,} more; --json lists them")


def _refusal(file: SourceFile) -> str:
    """The file's error, without the name that it starts with."""
    return (file.error or "").removeprefix(safe_line(f"{file.path}:")).lstrip()


def _as_json(file: SourceFile) -> dict[str, object]:
    skipped = [Skip("the whole file", _refusal(file))] if file.error else file.skipped
    return {
        "path": file.path,
        "format": file.format or "unknown",
        "read": file.read,
        "with_abstract": file.with_abstract,
        "skipped": [{"where": skip.where, "reason": skip.reason} for skip in skipped],
    }
