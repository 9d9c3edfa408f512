"""A file as text, whatever its compression, encoding and line ends."""

import gzip
import io
import os
import re
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from index.sources import limits
from index.sources.encoding import encoding_of
from index.sources.entry import TooLarge, Unusable

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

GZIP_MAGIC = b"\x1f\x8b"
BYTE_ORDER_MARK = "\ufeff"
"""Files joined with `cat` have one in the middle, where no decoder removes it."""

_BLANK = BYTE_ORDER_MARK + " \t\n"
_HEAD_SIZE = 64 * 1024
_CHUNK_SIZE = 256 * 1024
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_REFUSAL_BY_OPENING = {
    b"%PDF-": "a PDF, not a list of papers",
    b"PK\x03\x04": "a zip archive or an office document: unpack it, or save it as CSV or text",
    b"\xd0\xcf\x11\xe0": "an office document: save it as CSV or text",
    b"{\\rtf": "an RTF document: save it as plain text",
    b"BZh91AY": "compressed with bzip2: unpack it, or use gzip",
    b"\xfd7zXZ": "compressed with xz: unpack it, or use gzip",
    b"\x28\xb5\x2f\xfd": "compressed with zstd: unpack it, or use gzip",
    b"version https://git-lfs": "a Git LFS pointer, not the file itself: run `git lfs pull`",
}


class _UnpackedBytes(io.RawIOBase):
    """A file's bytes from the top, gunzipped if they are gzipped, within a size limit.

    Broken compression ends them early and sets `damage`, so that what came before is kept.
    """

    def __init__(self, file: io.BufferedReader) -> None:
        self.damage = ""
        self.size_on_disk = os.fstat(file.fileno()).st_size
        self._limit = limits.STREAMED_BYTES
        self._size_read = 0
        file.seek(0)
        is_gzipped = file.peek().startswith(GZIP_MAGIC)
        self._source = gzip.GzipFile(fileobj=file) if is_gzipped else file

    def limit_to(self, limit: int) -> None:
        self._limit = limit
        self._check(self.size_on_disk)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        if self.damage:
            return 0
        try:
            size = self._source.readinto1(buffer)
        except EOFError:
            self.damage = "the compressed file is cut off"
            return 0
        except (zlib.error, gzip.BadGzipFile):
            self.damage = "the compressed file is damaged"
            return 0
        self._size_read += size
        self._check(self._size_read)
        return size

    def _check(self, size: int) -> None:
        if size > self._limit:
            megabytes = self._limit // 1_000_000
            raise TooLarge(f"larger than the limit of {megabytes:,} MB unpacked for this format")


class TextFile:
    """Line ends arrive as `\\n`. Reading starts at the top, though `head` was read before."""

    def __init__(self, file: io.BufferedReader, name: str, encoding: str | None) -> None:
        self.name = name
        self.encoding = encoding_of(io.BufferedReader(_UnpackedBytes(file)), encoding)
        self.head = self._read_head(file)
        """The first lines, as they stand."""
        self.opening = self.head.lstrip(_BLANK)
        """The same from their first word on, for telling the format."""
        self._file = file
        self._bytes = _UnpackedBytes(file)
        self._bytes.limit_to(limits.STREAMED_BYTES)
        buffered = io.BufferedReader(self._bytes, _CHUNK_SIZE)
        self._text = io.TextIOWrapper(buffered, self.encoding.codec, "replace")

    @property
    def damage(self) -> str:
        """Why the text ended before it should have, if it did."""
        return self._bytes.damage

    @property
    def fraction(self) -> float:
        size = max(1, self._bytes.size_on_disk)
        return min(1.0, self._file.tell() / size)

    def chunk(self) -> str:
        return self._text.read(_CHUNK_SIZE)

    def lines(self) -> Iterator[str | None]:
        """Each line with its line end, and None in place of one that is past the limit."""
        while line := self._text.readline(limits.RAW_RECORD):
            if _reaches_line_end(line):
                yield line.lstrip(BYTE_ORDER_MARK)
            else:
                self._skip_rest_of_line()
                yield None

    def whole(self) -> str:
        self._bytes.limit_to(limits.WHOLE_BYTES)
        text = "".join(iter(self.chunk, ""))
        if text.count("\n") > limits.WHOLE_LINES:
            raise TooLarge(f"longer than the limit of {limits.WHOLE_LINES:,} lines for this format")
        return text

    def _skip_rest_of_line(self) -> None:
        for _ in range(limits.WHOLE_BYTES // limits.RAW_RECORD):
            if _reaches_line_end(self._text.readline(limits.RAW_RECORD)):
                return
        megabytes = limits.WHOLE_BYTES // 1_000_000
        raise TooLarge(f"has a line longer than the limit of {megabytes} MB")

    def _read_head(self, file: io.BufferedReader) -> str:
        """Refuses a file that is empty or is not text."""
        unpacked = _UnpackedBytes(file)
        start = io.BufferedReader(unpacked).read(_HEAD_SIZE)
        for magic, refusal in _REFUSAL_BY_OPENING.items():
            if start.startswith(magic):
                raise Unusable(refusal)
        head = start.decode(self.encoding.codec, "replace")
        head = re.sub("\r\n?", "\n", head)
        is_blank = not head.strip(_BLANK)
        if is_blank and len(start) < _HEAD_SIZE:
            raise Unusable(unpacked.damage or "the file is empty")
        if _is_binary(head):
            raise Unusable("a binary file, not text")
        return head


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[TextFile]:
    # Asked before opening, because opening a named pipe waits for a writer.
    mode = path.stat().st_mode
    if stat.S_ISDIR(mode):
        raise Unusable("a folder, not a file")
    if not stat.S_ISREG(mode):
        raise Unusable("not a regular file")
    with path.open("rb") as file:
        yield TextFile(file, path.name, encoding)


def _reaches_line_end(piece: str) -> bool:
    return len(piece) < limits.RAW_RECORD or piece.endswith("\n")


def _is_binary(head: str) -> bool:
    """Text copied from a PDF has the odd control character; of random bytes a tenth are."""
    controls = len(_CONTROL_CHARACTER.findall(head))
    if controls > len(head) / 25:
        return True
    return head.count("\0") > 8 + len(head) / 1000
