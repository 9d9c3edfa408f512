"""`paperpane doctor`: checks the library, the terminal and the clipboard, and gives the cures."""

import locale
import os
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator

from index.errors import Problem
from index.library import Library
from index.text.safe import safe_line
from tui.cli.opening import opened_library
from tui.cli.output import DONE, styled
from tui.config import Config, load_config
from tui.labels import counted, short_path
from tui.system import clipboard_check
from tui.system.clipboard_check import Diagnosis
from tui.system.tmux import tmux_lacks_utf8

FEWEST_COLUMNS = 40
FEWEST_ROWS = 12


def doctor(arguments: Namespace) -> int:
    with opened_library(arguments) as library:
        config = load_config(library.home.config)
        marks = list(_marks(library))  # First, or opening the index would mend them unreported.
        sections = {
            "Library": [*_index(library), *marks],
            "Configuration": _settings(library, config),
            "Terminal": [_screen(), _character_set()],
            "Clipboard": clipboard_check.check(config.clipboard),
        }
        for title, diagnoses in sections.items():
            print(styled(title, "bold"))
            for diagnosis in diagnoses:
                _print(diagnosis)
    return DONE


def _print(diagnosis: Diagnosis) -> None:
    verdict = "ok" if diagnosis.ok else "FIX"
    print(f"  {verdict:<4} {safe_line(diagnosis.text)}")
    if diagnosis.fix:
        lead = "if need be: " if diagnosis.ok else ""
        print(f"       {lead}{styled(safe_line(diagnosis.fix), 'code')}")


def _index(library: Library) -> Iterator[Diagnosis]:
    try:
        library.bring_up_to_date()
        if not library.check_index():
            yield Diagnosis(True, "the index was damaged, and has been rebuilt")
        yield from _sources(library)
    except Problem as problem:
        cure = "mend that, or set PAPERPANE_HOME to a folder with room"
        yield Diagnosis(False, str(problem), cure)


def _sources(library: Library) -> Iterator[Diagnosis]:
    files = library.sources.files()
    held = f"{counted(len(library.search('')))} from {counted(len(files), 'file')}"
    folder = short_path(library.index_folder)
    yield Diagnosis(True, f"{held}; the index in {folder} passes its checksums")
    if library.sources.is_sample:
        cure = "paperpane fetch iclr 2026, or paperpane add PATH"
        yield Diagnosis(True, "this is the bundled sample", cure)
    for path in library.sources.missing():
        cure = f"mount it, or: paperpane remove {shlex.quote(str(path))}"
        yield Diagnosis(False, f"{path} is missing", cure)
    for file in files:
        if file.error:
            yield Diagnosis(False, file.error, "mend the file, or move it out of the library")


def _marks(library: Library) -> Iterator[Diagnosis]:
    data = library.home.data
    if trouble := library.marks.check():
        yield Diagnosis(False, trouble)
    else:
        marked = counted(library.marks.count(), "marked paper")
        yield Diagnosis(True, f"{marked} in {short_path(data)}")
    if folder := library.sync.folder:
        for trouble in library.sync.troubles:
            yield Diagnosis(False, trouble)
        if not library.sync.troubles:
            yield Diagnosis(True, f"they are synced through {short_path(folder)}")
    nearest = next(folder for folder in (data, *data.parents) if os.access(folder, os.F_OK))
    if not os.access(nearest, os.W_OK):
        trouble = f"{nearest} is read-only, so marks cannot be saved"
        yield Diagnosis(False, trouble, "export PAPERPANE_HOME=/a/folder")


def _settings(library: Library, config: Config) -> list[Diagnosis]:
    if config.mistakes:
        return [Diagnosis(False, mistake, "edit that line") for mistake in config.mistakes]
    path = library.home.config
    state = "is in order" if path.exists() else "is absent, so the defaults apply"
    return [Diagnosis(True, f"{short_path(path)} {state}")]


def _screen() -> Diagnosis:
    if not sys.stdin or not sys.stdin.isatty():
        text = "no terminal is attached: the commands work, the reader does not"
        return Diagnosis(True, text, "ssh -t HOST paperpane")
    term = os.environ.get("TERM", "")
    if term in ("", "dumb"):
        text = f"TERM is {term or 'not set'}, so the reader cannot draw"
        return Diagnosis(False, text, "export TERM=xterm-256color")
    width, height = os.get_terminal_size(sys.stdin.fileno())
    text = f"{term}, {width}x{height}"
    if os.environ.get("NO_COLOR"):
        text += "; no colour, as NO_COLOR is set"
    if width < FEWEST_COLUMNS or height < FEWEST_ROWS:
        return Diagnosis(False, text, f"make the window at least {FEWEST_COLUMNS}x{FEWEST_ROWS}")
    return Diagnosis(True, text)


def _character_set() -> Diagnosis:
    if tmux_lacks_utf8():
        text = "tmux was attached without UTF-8, so signs are shown in ASCII and maths as ?"
        return Diagnosis(False, text, "tmux detach, and then: tmux -u attach")
    encoding = locale.getpreferredencoding(False)
    if encoding.lower().replace("-", "") == "utf8":
        return Diagnosis(True, "the character set is UTF-8")
    text = f"the character set is {encoding}, so maths shows as ?"
    return Diagnosis(False, text, "export LC_ALL=C.UTF-8")
