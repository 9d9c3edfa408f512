"""The layout of what a segment's file holds for each document: numbers, vectors and values."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from index.store.arrayfile import Array, ArrayFile, ArrayWriter
from index.store.runs import in_steps, run_starts

DOCUMENTS_A_READ = 1024
LABELS_A_PAGE = 32
_STORED = "stored"
_VECTORS = "vectors"
_LABELS = "labels"
_LENGTHS = ".lengths"

# Files, each with the mask of its documents that are wanted.
Sources = Sequence[tuple[ArrayFile, Array]]


class Document(NamedTuple):
    fields: Mapping[str, str | Sequence[str]]  # a text to analyse, or ready-made terms
    columns: Mapping[str, int]  # unsigned 64-bit numbers; every document has the same names
    stored: Mapping[str, Any]
    lists: Mapping[str, Sequence[int]] = {}  # like columns, with any count of numbers
    label: str = ""  # a line that can be read for many documents at once, unlike `stored`


def write_documents(out: ArrayWriter, documents: Sequence[Document]) -> tuple[str, ...]:
    """All but their fields and vectors. Gives the names of the columns."""
    first = documents[0]
    for name in first.columns:
        values = [document.columns[name] for document in documents]
        _write_column(out, name, np.array(values, np.uint64))
    for name in first.lists:
        lists = [document.lists[name] for document in documents]
        _write_column(out, name + _LENGTHS, np.fromiter(map(len, lists), np.uint64))
        out.add(f"list.{name}", "<u8", [np.fromiter(chain.from_iterable(lists), np.uint64)])
    _write_values(out, _STORED, [document.stored for document in documents])
    _write_labels(out, [document.label for document in documents])
    return (*first.columns, *(name + _LENGTHS for name in first.lists))


def _write_column(out: ArrayWriter, name: str, numbers: Array) -> None:
    """In the narrowest type that holds them."""
    out.add(f"column.{name}", np.min_scalar_type(numbers.max(initial=0)).str, [numbers])


def read_column(file: ArrayFile, name: str) -> Array:
    return file.read(f"column.{name}").astype(np.uint64, copy=False)


def read_list(file: ArrayFile, name: str) -> Array:
    """All the documents' numbers in a row."""
    return file.read(f"list.{name}")


def read_list_lengths(file: ArrayFile, name: str) -> Array:
    return read_column(file, name + _LENGTHS).view(np.int64)


def write_vectors(out: ArrayWriter, blocks: Iterable[Array]) -> None:
    out.add(_VECTORS, "i1", (block.ravel() for block in blocks))


def read_vectors(file: ArrayFile, documents: int) -> Iterator[Array]:
    """Blocks of (documents, dimensions), each small enough for the processor's cache."""
    if dimensions := file.length(_VECTORS) // documents:
        for docs in in_steps(range(documents), DOCUMENTS_A_READ):
            values = file.read(_VECTORS, docs.start * dimensions, docs.stop * dimensions)
            yield values.reshape(-1, dimensions)


def write_blobs(out: ArrayWriter, name: str, blobs: Sequence[bytes]) -> None:
    """Byte strings of any sizes, to be read back by their numbers."""
    out.add(name, "u1", [b"".join(blobs)])
    out.add(f"{name}.offsets", "<i8", [run_starts(np.array([len(blob) for blob in blobs]))])


def read_blob(file: ArrayFile, name: str, number: int) -> bytes:
    start, stop = file.read(f"{name}.offsets", number, number + 2).tolist()
    return file.read_bytes(name, start, stop)


def _write_values(out: ArrayWriter, name: str, values: Iterable[object]) -> None:
    encoded = (json.dumps(value, separators=(",", ":")).encode() for value in values)
    write_blobs(out, name, [zlib.compress(each, zlib.Z_BEST_SPEED) for each in encoded])


def _read_value(file: ArrayFile, name: str, number: int) -> Any:
    return json.loads(zlib.decompress(read_blob(file, name, number)))


def read_stored(file: ArrayFile, doc: int) -> dict[str, Any]:
    values: dict[str, Any] = _read_value(file, _STORED, doc)
    return values


def _write_labels(out: ArrayWriter, labels: list[str]) -> None:
    _write_values(out, _LABELS, in_steps(labels, LABELS_A_PAGE))


def read_labels(file: ArrayFile, docs: Array) -> list[str]:
    pages, slots = np.divmod(docs, LABELS_A_PAGE)
    read = {page: _read_value(file, _LABELS, page) for page in set(pages.tolist())}
    return [read[page][slot] for page, slot in zip(pages.tolist(), slots.tolist(), strict=True)]


def copy_documents(out: ArrayWriter, columns: Sequence[str], sources: Sources) -> None:
    """All that this module lays out. Stored values stay compressed."""
    for column in columns:
        pieces = [read_column(file, column)[wanted] for file, wanted in sources]
        _write_column(out, column, np.concatenate(pieces))
    for column in columns:
        if column.endswith(_LENGTHS):
            name = column.removesuffix(_LENGTHS)
            lengths = [read_list_lengths(file, name) for file, _ in sources]
            out.add(f"list.{name}", "<u8", _wanted_runs(f"list.{name}", sources, lengths))

    sizes = [np.full(len(wanted), file.length(_VECTORS) // len(wanted)) for file, wanted in sources]
    write_vectors(out, _wanted_runs(_VECTORS, sources, sizes))

    sizes = [np.diff(file.read(f"{_STORED}.offsets")) for file, _ in sources]
    out.add(_STORED, "u1", _wanted_runs(_STORED, sources, sizes))
    is_wanted = np.concatenate([wanted for _, wanted in sources])
    out.add(f"{_STORED}.offsets", "<i8", [run_starts(np.concatenate(sizes)[is_wanted])])

    labels = []
    for file, wanted in sources:
        labels += read_labels(file, np.flatnonzero(wanted))
    _write_labels(out, labels)


def _wanted_runs(name: str, sources: Sources, sizes_by_file: list[Array]) -> Iterator[Array]:
    """Of an array in which each document has a run of items, a few documents at a time."""
    for (file, wanted), sizes in zip(sources, sizes_by_file, strict=True):
        starts = run_starts(sizes).tolist()
        for docs in in_steps(range(len(sizes)), DOCUMENTS_A_READ):
            if starts[docs.start] < starts[docs.stop]:
                items = file.read(name, starts[docs.start], starts[docs.stop])
                yield items[np.repeat(wanted[docs], sizes[docs])]
