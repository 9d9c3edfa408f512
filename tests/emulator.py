"""What a terminal would show for a stream of bytes: pyte, taught the parts of xterm that tmux and Textual rely on."""

import copy
import re

import pyte

# Sequences that draw nothing, and that pyte would print, misread or raise on: device control strings, operating
# system commands, keyboard protocols, private queries, and settings with an intermediate byte.
_INVISIBLE = re.compile(
    rb"\x1b[P_^].*?\x1b\\|\x1b\].*?(?:\x07|\x1b\\)|\x1b\[(?:[<=>][\d;]*[@-~]|\?[\d;]*[mnu]|\??[\d;]*[ -/]+[@-~])",
    re.DOTALL,
)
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
        data = _INVISIBLE.sub(b"", self._held + data)
        unfinished = _UNFINISHED.search(data)
        end = unfinished.start() if unfinished else len(data)
        self._stream.feed(data[:end])
        self._held = data[end:]

    def text(self):
        # pyte's own `display` raises where half of a wide character has been overwritten.
        columns = range(self.cells.columns)
        lines = (self.cells.buffer[y] for y in range(self.cells.lines))
        return "\n".join("".join(line[x].data for x in columns).rstrip() for line in lines)
