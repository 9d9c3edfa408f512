"""One file of named NumPy arrays, whose blocks are checksummed and verified the first time they are read.

Checking on first use finds damage before it can change an answer, without reading the whole index at every start.
The file is read, not mapped: a mapped file that is truncated kills the process, and its pages count as memory.
"""

import json
import os
import threading
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from index.errors import IndexDamaged

Array = NDArray[Any]

BLOCK = 1 << 15


class Seal(NamedTuple):
    """Where a file's table of contents lies, and its checksum. Kept outside the file, to vouch for it."""

    offset: int
    length: int
    checksum: int


class ArrayWriter:
    def __init__(self, path: Path) -> None:
        self._file = path.open("wb")
        self._arrays: dict[str, tuple[str, int, int]] = {}
        self._checksums: list[int] = []
        self._size = 0

    def __enter__(self) -> "ArrayWriter":
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def add(self, name: str, dtype: str, pieces: Iterable[Array | bytes]) -> None:
        """Write one array, given in pieces so that it need never be in memory whole."""
        start = self._size
        for piece in filter(len, pieces):
            self._write(
                memoryview(piece)
                if isinstance(piece, bytes)
                else np.ascontiguousarray(piece, dtype).data.cast("B")
            )
        self._arrays[name] = (dtype, start, (self._size - start) // np.dtype(dtype).itemsize)

    def _write(self, data: memoryview) -> None:
        self._file.write(data)
        while data:
            used = self._size % BLOCK
            head, data = data[: BLOCK - used], data[BLOCK - used :]
            self._checksums.append(zlib.crc32(head, self._checksums.pop() if used else 0))
            self._size += len(head)

    def finish(self) -> Seal:
        contents = json.dumps({"arrays": self._arrays, "checksums": self._checksums}).encode()
        self._file.write(contents)
        self._file.flush()
        os.fsync(self._file.fileno())
        return Seal(self._size, len(contents), zlib.crc32(contents))


class ArrayFile:
    """Safe to share between threads. It stays readable after a writer has deleted the file."""

    def __init__(self, path: Path, seal: Seal) -> None:
        self._name = path.name
        self._lock = threading.Lock()
        self._size = seal.offset
        self._file = path.open("rb", buffering=0)
        contents = self._bytes(seal.offset, seal.length)
        if zlib.crc32(contents) != seal.checksum:
            raise IndexDamaged(f"{self._name} has been altered")
        table = json.loads(contents)
        self._arrays = {
            name: (np.dtype(kind), start, count)
            for name, (kind, start, count) in table["arrays"].items()
        }
        self._checksums: list[int] = table["checksums"]
        self._verified = bytearray(len(self._checksums))
        self._modified = 0

    def __del__(self) -> None:
        if hasattr(self, "_file"):
            self._file.close()

    def __contains__(self, name: str) -> bool:
        return name in self._arrays

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def read(self, name: str, start: int = 0, stop: int | None = None) -> Array:
        return np.frombuffer(self.read_bytes(name, start, stop), self._arrays[name][0])

    def read_bytes(self, name: str, start: int = 0, stop: int | None = None) -> bytes:
        dtype, offset, count = self._arrays[name]
        begin = offset + start * dtype.itemsize
        end = offset + (count if stop is None else min(stop, count)) * dtype.itemsize
        if begin >= end:
            return b""
        self._verify(begin // BLOCK, (end - 1) // BLOCK + 1)
        return self._bytes(begin, end - begin)

    def verify_all(self) -> None:
        self._verified = bytearray(len(self._checksums))
        self._verify(0, len(self._checksums))

    def _verify(self, first: int, last: int) -> None:
        # A file is written once, so a new time on it means that somebody else has been at it.
        if (modified := os.fstat(self._file.fileno()).st_mtime_ns) != self._modified:
            self._modified, self._verified = modified, bytearray(len(self._checksums))
        while (block := self._verified.find(0, first, last)) >= 0:
            data = self._bytes(block * BLOCK, min(BLOCK, self._size - block * BLOCK))
            if zlib.crc32(data) != self._checksums[block]:
                raise IndexDamaged(f"{self._name} has been altered")
            self._verified[block] = 1

    def _bytes(self, offset: int, length: int) -> bytes:
        try:
            with self._lock:
                self._file.seek(offset)
                data = self._file.read(length)
        except OSError as error:
            raise IndexDamaged(f"{self._name} cannot be read") from error
        if len(data) != length:
            raise IndexDamaged(f"{self._name} is cut short")
        return data
