"""One file of named NumPy arrays, whose blocks are checked the first time that they are read.

That finds damage before it can change an answer, without reading the whole index at every start.
The file is read, not mapped: a mapped file that is cut short kills the process, and its pages
count as memory.
"""

import json
import os
import threading
import weakref
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from index.disk.whole_file import sync
from index.errors import IndexDamaged

Array = NDArray[Any]

BLOCK_BYTES = 32 * 1024


class Seal(NamedTuple):
    """Where a file's list of arrays lies, and its checksum. Kept outside the file, to vouch for it.

    Indexes hold this pickled and checksum its `repr`, so its module and its names cannot change.
    """

    offset: int
    length: int
    checksum: int


class _Extent(NamedTuple):
    """Where one array lies."""

    dtype: str
    offset: int  # in bytes
    length: int  # in items


class ArrayWriter:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = path.open("wb")
        self._arrays: dict[str, _Extent] = {}
        self._checksums: list[int] = []  # one a block
        self._size = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def add(self, name: str, dtype: str, pieces: Iterable[Array | bytes]) -> None:
        """Writes one array, given in pieces so that it need never be in memory whole."""
        offset = self._size
        for piece in pieces:
            data = piece if isinstance(piece, bytes) else np.ascontiguousarray(piece, dtype).data
            if len(data):
                self._write(memoryview(data).cast("B"))
        length = (self._size - offset) // np.dtype(dtype).itemsize
        self._arrays[name] = _Extent(dtype, offset, length)

    def _write(self, data: memoryview) -> None:
        self._file.write(data)
        while data:
            filled = self._size % BLOCK_BYTES
            in_block, data = data[: BLOCK_BYTES - filled], data[BLOCK_BYTES - filled :]
            so_far = self._checksums.pop() if filled else 0
            self._checksums.append(zlib.crc32(in_block, so_far))
            self._size += len(in_block)

    def finish(self) -> Seal:
        """Appends the list of arrays, and waits until the file is on the disk."""
        contents = {"arrays": self._arrays, "checksums": self._checksums}
        encoded = json.dumps(contents).encode()
        self._file.write(encoded)
        self._file.close()
        sync(self._path)
        return Seal(self._size, len(encoded), zlib.crc32(encoded))


class ArrayFile:
    """Safe to share between threads. It stays readable after a writer has deleted the file."""

    def __init__(self, path: Path, seal: Seal) -> None:
        self._name = path.name
        self._size = seal.offset
        self._lock = threading.Lock()
        self._file = path.open("rb", buffering=0)
        weakref.finalize(self, self._file.close)

        contents = json.loads(self._read_checked(seal.offset, seal.length, seal.checksum))
        self._arrays = {name: _Extent(*extent) for name, extent in contents["arrays"].items()}
        self._checksums: list[int] = contents["checksums"]
        self._verified: set[int] = set()  # blocks
        self._modified = 0

    def __contains__(self, name: str) -> bool:
        return name in self._arrays

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def length(self, name: str) -> int:
        """In items; 0 for an array that is not there."""
        return self._arrays[name].length if name in self else 0

    def read(self, name: str, start: int = 0, stop: int | None = None) -> Array:
        data = self.read_bytes(name, start, stop)
        return np.frombuffer(data, self._arrays[name].dtype)

    def read_bytes(self, name: str, start: int = 0, stop: int | None = None) -> bytes:
        """`start` and `stop` count the array's items."""
        extent = self._arrays[name]
        if stop is None or stop > extent.length:
            stop = extent.length
        if start >= stop:
            return b""
        item_size = np.dtype(extent.dtype).itemsize
        offset = extent.offset + start * item_size
        length = (stop - start) * item_size
        self._verify(offset, length)
        return self._read(offset, length)

    def verify_all(self) -> None:
        self._verified.clear()
        self._verify(0, self._size)

    def _verify(self, offset: int, length: int) -> None:
        # A file is written once, so a new time on it means that something else has changed it.
        modified = os.fstat(self._file.fileno()).st_mtime_ns
        if modified != self._modified:
            self._modified = modified
            self._verified.clear()

        first = offset // BLOCK_BYTES
        last = (offset + length - 1) // BLOCK_BYTES
        for block in range(first, last + 1):
            if block not in self._verified:
                start = block * BLOCK_BYTES
                size = min(BLOCK_BYTES, self._size - start)
                self._read_checked(start, size, self._checksums[block])
                self._verified.add(block)

    def _read_checked(self, offset: int, length: int, checksum: int) -> bytes:
        data = self._read(offset, length)
        if zlib.crc32(data) != checksum:
            raise IndexDamaged(f"{self._name} has been altered")
        return data

    def _read(self, offset: int, length: int) -> bytes:
        try:
            with self._lock:
                self._file.seek(offset)
                data = self._file.read(length)
        except OSError as error:
            raise IndexDamaged(f"{self._name} cannot be read") from error
        if len(data) != length:
            raise IndexDamaged(f"{self._name} is cut short")
        return data
