"""A file as text, whatever its compression, encoding and line ends, within a size limit."""

import codecs
import gzip
import io
import os
import re
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from index.sources import limits
from index.sources.entry import Unusable

_HEAD = 1 << 16
_CHUNK = 1 << 18
_LONGEST_MATCH = 1000
_GZIP = b"\x1f\x8b"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_FOREIGN = {
    b"%PDF-": "a PDF, not a list of papers",
    b"PK\x03\x04": "a zip archive or an office document: unpack it, or save it as CSV or text",
    b"\xd0\xcf\x11\xe0": "an office document: save it as CSV or text",
    b"{\\rtf": "an RTF document: save it as plain text",
    b"BZh91AY": "compressed with bzip2: unpack it, or use gzip",
    b"\xfd7zXZ": "compressed with xz: unpack it, or use gzip",
    b"\x28\xb5\x2f\xfd": "compressed with zstd: unpack it, or use gzip",
    b"version https://git-lfs": "a Git LFS pointer, not the file itself: run `git lfs pull`",
}
_BINARY = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Deciding byte by byte also reads a file joined from both encodings, and needs no second pass.
codecs.register_error("paperpane-1252", _as_windows_1252)


class _Unpacked(io.RawIOBase):
    """The file's bytes. IndexDamaged compression ends them early instead of raising, so that what came before is kept."""

    def __init__(self, file: io.BufferedReader) -> None:
        self.limit = limits.STREAMED_BYTES
        self.damage = ""
        self.packed = file.peek(2).startswith(_GZIP)
        self._source = gzip.GzipFile(fileobj=file) if self.packed else file
        self._count = 0
        self.head = b""
        while len(self.head) < _HEAD and (more := self._next(_HEAD)):
            self.head += more
        self._unread = self.head

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        data = data or self._next(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def _next(self, size: int) -> bytes:
        try:
            data = b"" if self.damage else self._source.read1(size)
        except EOFError:
            self.damage, data = "the compressed file is cut off", b""
        except (zlib.error, gzip.BadGzipFile):
            self.damage, data = "the compressed file is damaged", b""
        self._count += len(data)
        self.check(self._count)
        return data

    def check(self, size: int) -> None:
        if size > self.limit:
            raise TooLarge(
                f"larger than the limit of {self.limit // 1_000_000:,} MB unpacked for this format"
            )


class TooLarge(Unusable):
    """The file is past a limit, and is refused however much of it was good."""


class TextFile:
    """Line ends arrive as `\\n`. `head` is the opening, for telling the format; reading still starts at the top."""

    def __init__(self, file: io.BufferedReader, name: str) -> None:
        self.name = name
        self._file = file
        self._size = os.fstat(file.fileno()).st_size
        self._bytes = _Unpacked(file)
        encoding = _encoding(self._bytes.head)
        errors = "paperpane-1252" if encoding == "utf-8-sig" else "replace"
        self.head = re.sub("\r\n?", "\n", self._bytes.head.decode(encoding, errors))
        self._text = io.TextIOWrapper(io.BufferedReader(self._bytes, _CHUNK), encoding, errors)
        self._refuse_other_than_text()
        self._bytes.check(self._size)

    @property
    def damage(self) -> str:
        """Why the text ended before it should have, if it did."""
        return self._bytes.damage

    @property
    def fraction(self) -> float:
        return min(1.0, self._file.tell() / (self._size or 1))

    def chunk(self) -> str:
        return self._text.read(_CHUNK)

    def lines(self) -> Iterator[str | None]:
        """Each line with its line end, and None in place of one that is past the limit."""
        readline = self._text.readline
        while line := readline(limits.RAW_RECORD):
            if len(line) < limits.RAW_RECORD or line.endswith("\n"):
                yield line.lstrip("\ufeff")
                continue
            for _ in range(limits.WHOLE_BYTES // limits.RAW_RECORD):
                if (line := readline(limits.RAW_RECORD)).endswith("\n") or not line:
                    break
            else:
                raise TooLarge(
                    f"has a line longer than the limit of {limits.WHOLE_BYTES // 1_000_000} MB"
                )
            yield None

    def whole(self) -> str:
        self._bytes.limit = limits.WHOLE_BYTES
        self._bytes.check(self._size)
        text = "".join(iter(self.chunk, ""))
        if text.count("\n") > limits.WHOLE_LINES:
            raise TooLarge(f"longer than the limit of {limits.WHOLE_LINES:,} lines for this format")
        return text

    def _refuse_other_than_text(self) -> None:
        for magic, what in _FOREIGN.items():
            if self._bytes.head.startswith(magic):
                raise Unusable(what)
        if not self.head.strip("\ufeff \t\n") and len(self._bytes.head) < _HEAD:
            raise Unusable(self.damage or "the file is empty")
        # Text copied from a PDF holds the odd control character; compressed or random bytes are a tenth controls.
        controls = len(_BINARY.findall(self.head))
        if controls > len(self.head) / 25 or self.head.count("\0") > 8 + len(self.head) / 1000:
            raise Unusable("a binary file, not text")


class Window:
    """A position in a file's text, for formats whose records do not end with a line. What is passed is forgotten."""

    def __init__(self, file: TextFile) -> None:
        self.line = 1
        self.tail = ""
        """The last characters that were read from the file."""
        self._file = file
        self._text = ""
        self._at = 0

    def peek(self, size: int) -> str:
        """The next `size` characters; fewer only at the end of the file."""
        while len(self._text) - self._at < size and self._fill():
            pass
        return self._text[self._at : self._at + size]

    def advance(self, size: int) -> None:
        end = min(self._at + size, len(self._text))
        self.line += self._text.count("\n", self._at, end)
        self._at = end

    def seek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Moves to the start of the next match, which must be short, or else to the end of the file."""
        while not (found := pattern.search(self._text, self._at)):
            self.advance(max(0, len(self._text) - self._at - _LONGEST_MATCH))
            if not self._fill():
                self.advance(len(self._text))
                return None
        self.advance(found.start() - self._at)
        return found

    def _fill(self) -> bool:
        if chunk := self._file.chunk():
            self._text, self._at = self._text[self._at :] + chunk, 0
            self.tail = (self.tail + chunk.rstrip())[-_LONGEST_MATCH:]
        return bool(chunk)


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero half of each Latin letter.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 50:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8-sig"


@contextmanager
def open_text(path: Path) -> Iterator[TextFile]:
    # Asked before opening, because opening a named pipe waits for a writer.
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        raise Unusable("a folder, not a file" if stat.S_ISDIR(mode) else "not a regular file")
    with path.open("rb") as file:
        yield TextFile(file, path.name)
