"""The last resort for a note that the marks would not take when the reader had to end."""

import time
from contextlib import suppress
from pathlib import Path

from index.disk.whole_file import writing_whole
from index.home import make_private
from index.model import Paper

_PREFIX = "unsaved-note-"


def rescue_note(folder: Path, paper: Paper, text: str) -> str:
    """Returns where the text is now, for the user: in a file, or else in that very line."""
    path = folder / f"{_PREFIX}{paper.id}-{time.strftime('%Y%m%d-%H%M%S')}.txt"
    with suppress(OSError):
        make_private(folder)
        with writing_whole(path) as draft:
            draft.write_text(f"{paper.headline}\n\n{text}\n", encoding="utf-8")
        return f"it is in {path}"
    return f"it read: {text}"


def reminders(folder: Path) -> list[str]:
    """A line for each rescued note. After a hang-up, nobody has been told of it yet."""
    try:
        paths = sorted(folder.glob(f"{_PREFIX}*.txt"))
    except OSError:
        return []
    return [f"A note could not be saved; copy it from {path}, then delete that" for path in paths]
