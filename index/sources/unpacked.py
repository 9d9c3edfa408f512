"""A file's bytes, gunzipped if they are gzipped, within a size limit."""

import gzip
import io
import os
import zlib
from typing import TYPE_CHECKING

from index.sources import limits
from index.sources.entry import TooLarge

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

GZIP_MAGIC = b"\x1f\x8b"


class UnpackedBytes(io.RawIOBase):
    """Starts at the top of the file. Broken compression ends the bytes early and sets `damage`,
    so that what came before is kept.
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
