"""`paperpane doctor`: checks the library, the terminal and the clipboard, and says what would mend each."""

import locale
import os
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator

from index.errors import IndexDamaged, Problem
from index.library import Library
from index.text.safe import safe_line
from tui.cli.opening import bring_up_to_date, with_library
from tui.cli.output import DONE, styled
from tui.config import load_config
from tui.labels import counted, short_path
from tui.system import clipboard_check
from tui.system.diagnosis import Diagnosis

SMALLEST_SCREEN = (40, 12)


@with_library(updated=False)
def doctor(library: Library, _: Namespace) -> int:
    config = load_config(library.home.config)
    settings = [Diagnosis(False, mistake, "edit that line") for mistake in config.mistakes]
    state = "is in order" if library.home.config.exists() else "is absent, so the defaults apply"
    sections = {
        "Library": [*_index(library), *_marks(library)],
        "Configuration": settings
        or [Diagnosis(True, f"{short_path(library.home.config)} {state}")],
        "Terminal": list(_terminal()),
        "Clipboard": clipboard_check.check(config.clipboard),
    }
    for title, diagnoses in sections.items():
        print(styled(title, "bold"))
        for diagnosis in diagnoses:
            print(f"  {'ok  ' if diagnosis.ok else 'FIX '} {safe_line(diagnosis.text)}")
            if diagnosis.fix:
                print(
                    f"       {'if need be: ' * diagnosis.ok}{styled(safe_line(diagnosis.fix), 'code')}"
                )
    return DONE


def _index(library: Library) -> Iterator[Diagnosis]:
    try:
        bring_up_to_date(library)
        try:
            library.searcher.papers.snapshot.verify()
        except IndexDamaged as damage:
            bring_up_to_date(library, damage)
            yield Diagnosis(True, "the index was damaged, and has been rebuilt")
        held = f"{counted(len(library.search('')))} from {counted(len(library.sources()), 'file')}"
        yield Diagnosis(
            True, f"{held}; the index in {short_path(library.folder)} passes its checksums"
        )
        if library.is_sample:
            yield Diagnosis(
                True,
                "this is the bundled sample",
                "paperpane fetch iclr 2026, or paperpane add PATH",
            )
        for path in library.missing():
            yield Diagnosis(
                False,
                f"{path} is missing",
                f"mount it, or: paperpane remove {shlex.quote(str(path))}",
            )
        for error in filter(None, (source["error"] for source in library.sources())):
            yield Diagnosis(False, error, "mend the file, or move it out of the library")
    except Problem as problem:
        yield Diagnosis(
            False, str(problem), "mend that, or set PAPERPANE_HOME to a folder with room"
        )


def _marks(library: Library) -> Iterator[Diagnosis]:
    data = library.home.data
    if trouble := library.marks.check():
        yield Diagnosis(False, trouble)
    else:
        yield Diagnosis(
            True,
            f"{counted(len(library.marks.marked_ids()), 'marked paper')} in {short_path(data)}",
        )
    existing = next(folder for folder in (data, *data.parents) if os.access(folder, os.F_OK))
    if not os.access(existing, os.W_OK):
        yield Diagnosis(
            False,
            f"{existing} is read-only, so marks cannot be saved",
            "export PAPERPANE_HOME=/a/folder",
        )


def _terminal() -> Iterator[Diagnosis]:
    term = os.environ.get("TERM", "")
    if not (sys.stdin and sys.stdin.isatty()):
        yield Diagnosis(
            True,
            "no terminal is attached: the commands work, the reader does not",
            "ssh -t HOST paperpane",
        )
    elif term in ("", "dumb"):
        yield Diagnosis(
            False,
            f"TERM is {term or 'not set'}, so the reader cannot draw",
            "export TERM=xterm-256color",
        )
    else:
        width, height = os.get_terminal_size(sys.stdin.fileno())
        fits = width >= SMALLEST_SCREEN[0] and height >= SMALLEST_SCREEN[1]
        colour = "; no colour, as NO_COLOR is set" * bool(os.environ.get("NO_COLOR"))
        yield Diagnosis(
            fits,
            f"{term}, {width}x{height}{colour}",
            "" if fits else "make the window at least 40x12",
        )
    encoding = locale.getpreferredencoding(False)
    if encoding.lower().replace("-", "") == "utf8":
        yield Diagnosis(True, "the character set is UTF-8")
    else:
        yield Diagnosis(
            False, f"the character set is {encoding}, so maths shows as ?", "export LC_ALL=C.UTF-8"
        )
