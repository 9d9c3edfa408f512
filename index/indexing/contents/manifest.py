"""Which files a commit of the index holds, and how far each was read. Stored with the commit."""

import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from index.model import FIELDS, Skip

# Raise this whenever the same files would be indexed differently: layout, analysis, rendering,
# parsing, importance, or the tables of vectors and names. A change of the fields is noticed anyway.
_REVISION = 12
INDEX_VERSION = f"{_REVISION}.{zlib.crc32(repr(FIELDS).encode()):08x}"


class Signature(NamedTuple):
    """Differs whenever a file must be read again: it changed, or its options did."""

    size: int
    modified: int
    changed: int
    venue: str | None
    year: int | None
    everything: bool
    project: str | None
    encoding: str | None


class IndexedFile(NamedTuple):
    number: int  # what the index calls it; never used for another file
    path: str
    signature: Signature | None = None  # None until the file has been read to its end
    format: str = ""
    encoding: str | None = None  # only if it is not Unicode
    as_read: str = ""
    read: int = 0
    with_abstract: int = 0
    indexed: int = 0  # those of the records read that were not skipped
    skipped_json: str = "[]"  # Every start reads the manifest, and they may be tens of thousands.
    skip_count: int = 0
    first: str = ""  # the first paper, as it was understood
    lacking: Mapping[str, int] = {}
    error: str | None = None  # why the whole file was refused
    refusals: Mapping[str, str] = {}  # see `sources.decisions`
    undecided: Sequence[str] = []  # editions, in which others may overrule it
    overruled_by: int = 0  # the checksum of their refusals, when it was read
    is_export: bool = False  # whether it is paperpane's own JSON Lines
    marks: Mapping[str, Any] = {}  # by exact id, of an export under --from

    def skipped(self) -> list[Skip]:
        return list(map(Skip._make, json.loads(self.skipped_json)))


class Manifest(NamedTuple):
    files: Sequence[IndexedFile] = []  # in source order
    last_number: int = 0
    removed: Sequence[int] = []  # files whose papers are still to be dropped
    complete: bool = False  # False while an update runs, and after one was interrupted
    loose_ends: str = ""  # what following the stored papers left open: see `indexing.following`

    def to_metadata(self) -> dict[str, Any]:
        """As the store keeps it: plain JSON."""
        files = [file._asdict() for file in self.files]
        return {**self._asdict(), "files": files, "version": INDEX_VERSION}

    @classmethod
    def from_metadata(cls, metadata: Mapping[str, Any]) -> "Manifest":
        """Empty where there is no index yet, or one of another version."""
        if not is_this_version(metadata):
            return cls()
        files = [_indexed_file(values) for values in metadata["files"]]
        return cls(
            files,
            metadata["last_number"],
            metadata["removed"],
            metadata["complete"],
            metadata["loose_ends"],
        )


def is_this_version(metadata: Mapping[str, Any]) -> bool:
    return metadata.get("version") == INDEX_VERSION


def _indexed_file(values: Mapping[str, Any]) -> IndexedFile:
    signature = Signature(*values["signature"]) if values["signature"] else None
    return IndexedFile(**{**values, "signature": signature})
