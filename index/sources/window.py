"""A position in a file's text, for formats whose records do not end with a line."""

import re
from collections.abc import Callable, Iterator

from index.sources import limits

_LONGEST_MATCH = 1000
_FIRST_PREVIEW = 16 * 1024
_LINE_END = re.compile("\n")


class TextWindow:
    """Moves only forward and forgets what it has passed, so memory stays flat."""

    def __init__(self, next_chunk: Callable[[], str]) -> None:
        self.tail = ""
        """The last characters that were read from the file."""
        self.line = 1
        self.offset = 0  # characters from the start of the file
        self._next_chunk = next_chunk
        self._text = ""
        self._at = 0

    @property
    def where(self) -> str:
        return f"line {self.line}"

    def peek(self, size: int) -> str:
        """The next `size` characters; fewer only at the end of the file."""
        while self._size_ahead < size:
            if not self._fill():
                break
        return self._text[self._at : self._at + size]

    def previews(self) -> Iterator[str]:
        """Ever more of the text ahead, up to the end of the file or the limit on a record."""
        size = _FIRST_PREVIEW
        while True:
            text = self.peek(size)
            yield text
            if len(text) < size or size >= limits.RAW_RECORD:
                return
            size = min(size * 8, limits.RAW_RECORD)

    def advance(self, size: int) -> None:
        end = min(self._at + size, len(self._text))
        self.line += self._text.count("\n", self._at, end)
        self.offset += end - self._at
        self._at = end

    def seek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Moves to the start of the next match, which must be short, or to the end of the file."""
        while True:
            if found := pattern.search(self._text, self._at):
                self.advance(found.start() - self._at)
                return found
            # A match may start at the end of this chunk and finish in the next.
            self.advance(max(0, self._size_ahead - _LONGEST_MATCH))
            if not self._fill():
                self.advance(self._size_ahead)
                return None

    def skip_line(self) -> None:
        self.seek(_LINE_END)

    @property
    def _size_ahead(self) -> int:
        return len(self._text) - self._at

    def _fill(self) -> bool:
        """Reads one more chunk, and says whether there was one."""
        chunk = self._next_chunk()
        if not chunk:
            return False
        self._text = self._text[self._at :] + chunk
        self._at = 0
        self.tail = (self.tail + chunk.rstrip())[-_LONGEST_MATCH:]
        return True
