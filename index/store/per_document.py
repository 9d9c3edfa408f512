"""The layout of what a segment's file holds for each document: numbers, vectors, stored values."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from index.store.arrayfile import Array, ArrayFile, ArrayWriter
from index.store.runs import run_starts

STORED_A_READ = 1024  # documents
VECTORS_A_READ = 1024
_STORED = "stored"
_VECTORS = "vectors"
_FASTEST_COMPRESSION = 1
_LENGTHS = ".lengths"


def write_column(out: ArrayWriter, name: str, pieces: Iterable[Array]) -> None:
    out.add(f"column.{name}", "<u8", pieces)


def read_column(file: ArrayFile, name: str) -> Array:
    return file.read(f"column.{name}")


def lengths_column(list_name: str) -> str:
    """A list of numbers for each document is a column of lengths, and all the numbers in a row."""
    return list_name + _LENGTHS


def lists_among(columns: Iterable[str]) -> list[str]:
    return [name.removesuffix(_LENGTHS) for name in columns if name.endswith(_LENGTHS)]


def write_list(out: ArrayWriter, name: str, pieces: Iterable[Array]) -> None:
    out.add(f"list.{name}", "<u8", pieces)


def read_list(file: ArrayFile, name: str) -> Array:
    return file.read(f"list.{name}")


def copy_list(out: ArrayWriter, name: str, sources: Iterable[tuple[ArrayFile, Array]]) -> None:
    """Copies from each file the numbers of the documents in its mask."""

    def pieces() -> Iterator[Array]:
        for file, wanted in sources:
            lengths = read_column(file, lengths_column(name)).view(np.int64)
            yield read_list(file, name)[np.repeat(wanted, lengths)]

    write_list(out, name, pieces())


def write_vectors(out: ArrayWriter, blocks: Iterable[Array]) -> None:
    out.add(_VECTORS, "i1", (block.ravel() for block in blocks))


def read_vectors(file: ArrayFile, documents: int) -> Iterator[Array]:
    """Blocks of (documents, dimensions), each small enough for the processor's cache."""
    dimensions = file.length(_VECTORS) // documents
    if not dimensions:
        return
    for first in range(0, documents, VECTORS_A_READ):
        values = file.read(_VECTORS, first * dimensions, (first + VECTORS_A_READ) * dimensions)
        yield values.reshape(-1, dimensions)


def copy_vectors(out: ArrayWriter, sources: Iterable[tuple[ArrayFile, Array]]) -> None:
    """Copies from each file the vectors of the documents in its mask."""

    def blocks() -> Iterator[Array]:
        for file, wanted in sources:
            for number, block in enumerate(read_vectors(file, len(wanted))):
                first = number * VECTORS_A_READ
                yield block[wanted[first : first + VECTORS_A_READ]]

    write_vectors(out, blocks())


def write_blobs(out: ArrayWriter, name: str, blobs: Sequence[bytes]) -> None:
    """Byte strings of any sizes, to be read back by their numbers."""
    sizes = [len(blob) for blob in blobs]
    out.add(name, "u1", [b"".join(blobs)])
    _write_offsets(out, name, np.array(sizes))


def _write_offsets(out: ArrayWriter, name: str, sizes: Array) -> None:
    out.add(f"{name}.offsets", "<i8", [run_starts(sizes)])


def read_blob(file: ArrayFile, name: str, number: int) -> bytes:
    bounds = file.read(f"{name}.offsets", number, number + 2)
    start, stop = bounds.tolist()
    return file.read_bytes(name, start, stop)


def write_stored(out: ArrayWriter, documents: Iterable[Mapping[str, Any]]) -> None:
    blobs = []
    for values in documents:
        encoded = json.dumps(values, separators=(",", ":")).encode()
        blobs.append(zlib.compress(encoded, _FASTEST_COMPRESSION))
    write_blobs(out, _STORED, blobs)


def read_stored(file: ArrayFile, doc: int) -> dict[str, Any]:
    blob = read_blob(file, _STORED, doc)
    values: dict[str, Any] = json.loads(zlib.decompress(blob))
    return values


def copy_stored(out: ArrayWriter, sources: Iterable[tuple[ArrayFile, Array]]) -> None:
    """Copies from each file the stored values of the documents in its mask, still compressed."""
    sizes = []

    def pieces() -> Iterator[bytes]:
        for file, wanted in sources:
            offsets = file.read(f"{_STORED}.offsets")
            sizes.append(np.diff(offsets)[wanted])
            for docs in _stretches(wanted):
                start = int(offsets[docs.start])
                stop = int(offsets[docs.stop])
                yield file.read_bytes(_STORED, start, stop)

    out.add(_STORED, "u1", pieces())
    _write_offsets(out, _STORED, np.concatenate(sizes))


def _stretches(mask: Array) -> Iterator[range]:
    """The documents of a mask, in consecutive stretches that are short enough for one read."""
    changes = np.diff(mask, prepend=False, append=False)
    edges = np.flatnonzero(changes).reshape(-1, 2)  # (stretches, 2): start and stop
    for first, stop in edges.tolist():
        for start in range(first, stop, STORED_A_READ):
            yield range(start, min(start + STORED_A_READ, stop))
