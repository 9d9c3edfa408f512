"""Which files a commit of the index holds, and how far each was read. Stored with the commit."""

import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from index.model import FIELDS, Skip, SourceFile

# Raise this whenever the same files would be indexed differently: layout, analysis, rendering,
# parsing, importance, or the tables of vectors and names. A change of the fields is noticed anyway.
_REVISION = 15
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
    account_json: str = "{}"  # Every start reads the manifest, and skips may be tens of thousands.
    indexed: int = 0  # those of the records read that were not skipped
    error: str | None = None  # why the whole file was refused
    refusals: Mapping[str, str] = {}  # see `sources.decisions`
    undecided: Sequence[str] = []  # editions, in which others may overrule it
    overruled_by: int = 0  # the checksum of their refusals, when it was read
    is_export: bool = False  # whether it is paperpane's own JSON Lines
    marks: Mapping[str, Any] = {}  # by exact id, of an export under --from

    def source_file(self, held_first: int) -> SourceFile:
        """`held_first` is the number of papers that no earlier file holds."""
        account = json.loads(self.account_json)
        account["skipped"] = list(map(Skip._make, account.get("skipped", ())))
        merged = self.indexed - held_first
        return SourceFile(**account, path=self.path, merged=merged, error=self.error)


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
        values = {name: metadata[name] for name in cls._fields}
        values["files"] = [_indexed_file(file) for file in values["files"]]
        return cls(**values)


def is_this_version(metadata: Mapping[str, Any]) -> bool:
    return metadata.get("version") == INDEX_VERSION


def _indexed_file(values: Mapping[str, Any]) -> IndexedFile:
    signature = Signature(*values["signature"]) if values["signature"] else None
    return IndexedFile(**{**values, "signature": signature})
