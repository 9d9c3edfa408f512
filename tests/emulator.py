"""What a terminal shows for a stream of bytes: pyte, taught what tmux and Textual use of xterm."""

import copy
import re

import pyte

# Sequences that draw nothing, and that pyte would print, misread or raise on.
_INVISIBLE = re.compile(
    rb"""
    \x1b[P_^] .*? \x1b\\                # device control strings
    | \x1b\] .*? (?: \x07 | \x1b\\ )    # operating system commands
    | \x1b\[ [<=>] [\d;]* [@-~]         # keyboard protocols
    | \x1b\[ \? [\d;]* [mnu]            # private queries
    | \x1b\[ \?? [\d;]* [ -/]+ [@-~]    # settings with an intermediate byte
    """,
    re.DOTALL | re.VERBOSE,
)
# Put in their place, so that one in the middle of another sequence breaks it, as on a terminal.
_IGNORED_BY_PYTE = b"\x1b="
_UNFINISHED = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*|[\]P_^].*)?\Z", re.DOTALL)
_ALTERNATE_SCREEN = 1049


class _Screen(pyte.Screen):
    saved = None

    def set_mode(self, *modes, **flags):
        super().set_mode(*modes, **flags)
        if _ALTERNATE_SCREEN in modes and self.saved is None:
            self.saved = (
                {y: copy.copy(line) for y, line in self.buffer.items()},
                copy.copy(self.cursor),
            )
            self.buffer.clear()

    def reset_mode(self, *modes, **flags):
        super().reset_mode(*modes, **flags)
        if _ALTERNATE_SCREEN in modes and self.saved is not None:
            lines, self.cursor = self.saved
            self.buffer.clear()
            self.buffer.update(lines)
            self.saved = None

    def scroll_up(self, count=1, **_):
        self._at_top_margin(self.delete_lines, count)

    def scroll_down(self, count=1, **_):
        self._at_top_margin(self.insert_lines, count)

    def _at_top_margin(self, change, count):
        x, y = self.cursor.x, self.cursor.y
        self.cursor.y = self.margins.top if self.margins else 0
        change(count)
        self.cursor.x, self.cursor.y = x, y


class _Stream(pyte.ByteStream):
    csi = pyte.ByteStream.csi | {"S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"scroll_up", "scroll_down"}


class Emulator:
    def __init__(self, size):
        self.cells = _Screen(*size)
        self._stream = _Stream(self.cells)
        self._held = b""

    def feed(self, data):
        data = _INVISIBLE.sub(_IGNORED_BY_PYTE, self._held + data)
        unfinished = _UNFINISHED.search(data)
        end = unfinished.start() if unfinished else len(data)
        self._stream.feed(data[:end])
        self._held = data[end:]

    def text(self):
        # pyte's own `display` raises where half of a wide character has been overwritten.
        columns = range(self.cells.columns)
        lines = (self.cells.buffer[y] for y in range(self.cells.lines))
        return "\n".join("".join(line[x].data for x in columns).rstrip() for line in lines)
