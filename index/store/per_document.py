"""The layout of what a segment's file holds for each document: numbers, vectors and values."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from index.store.arrayfile import Array, ArrayFile, ArrayWriter
from index.store.runs import run_starts

STORED_A_READ = 1024  # documents
VECTORS_A_READ = 1024
LABELS_A_PAGE = 32
_STORED = "stored"
_VECTORS = "vectors"
_LABELS = "labels"
_LENGTHS = ".lengths"


def write_column(out: ArrayWriter, name: str, pieces: Iterable[Array]) -> None:
    """In the narrowest type that holds its numbers."""
    numbers = np.concatenate(list(pieces))
    out.add(f"column.{name}", np.min_scalar_type(numbers.max(initial=0)).str, [numbers])


def read_column(file: ArrayFile, name: str) -> Array:
    return file.read(f"column.{name}").astype(np.uint64, copy=False)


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


def _compressed(value: object) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode(), zlib.Z_BEST_SPEED)


def _read_compressed(file: ArrayFile, name: str, number: int) -> Any:
    return json.loads(zlib.decompress(read_blob(file, name, number)))


def write_stored(out: ArrayWriter, documents: Iterable[Mapping[str, Any]]) -> None:
    write_blobs(out, _STORED, list(map(_compressed, documents)))


def read_stored(file: ArrayFile, doc: int) -> dict[str, Any]:
    values: dict[str, Any] = _read_compressed(file, _STORED, doc)
    return values


def write_labels(out: ArrayWriter, labels: Sequence[str]) -> None:
    firsts = range(0, len(labels), LABELS_A_PAGE)
    pages = [_compressed(labels[first : first + LABELS_A_PAGE]) for first in firsts]
    write_blobs(out, _LABELS, pages)


def read_labels(file: ArrayFile, docs: Array) -> list[str]:
    pages, slots = np.divmod(docs, LABELS_A_PAGE)
    read = {page: _read_compressed(file, _LABELS, page) for page in set(pages.tolist())}
    return [read[page][slot] for page, slot in zip(pages.tolist(), slots.tolist(), strict=True)]


def copy_labels(out: ArrayWriter, sources: Iterable[tuple[ArrayFile, Array]]) -> None:
    """Copies from each file the labels of the documents in its mask."""
    labels = []
    for file, wanted in sources:
        labels += read_labels(file, np.flatnonzero(wanted))
    write_labels(out, labels)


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
