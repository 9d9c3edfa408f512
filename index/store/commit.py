"""The index's current state: Whoosh's table of contents, and the caller's metadata beside it.

The metadata is written first, under the generation's number, so the rename that Whoosh gives its
table of contents commits both at once.
"""

import json
import zlib
from pathlib import Path
from typing import Any, NamedTuple

from whoosh.fields import Schema
from whoosh.filedb.filestore import FileStorage
from whoosh.index import TOC

from index.disk.whole_file import sync
from index.errors import IndexDamaged
from index.store.arrayfile import Seal
from index.store.codec import INDEX_NAME, ArraySegment

NO_GENERATION = -1  # Whoosh's number for a folder that holds no index


class Attachment(NamedTuple):
    """A file of arrays that speak of all the documents together, and outlast their segments."""

    name: str
    seal: Seal


class Commit(NamedTuple):
    generation: int
    segments: list[ArraySegment]
    metadata: dict[str, Any]
    attachment: Attachment | None = None


def latest_generation(folder: Path) -> int:
    try:
        return int(TOC._latest_generation(FileStorage(str(folder)), INDEX_NAME))
    except OSError:
        return NO_GENERATION


def commit_files(folder: Path, generation: int) -> tuple[Path, Path]:
    """The table of contents, and the metadata."""
    return folder / TOC._filename(INDEX_NAME, generation), folder / f"notes_{generation}.json"


def read_commit(folder: Path, schema: Schema, generation: int) -> Commit:
    if generation == NO_GENERATION:
        return Commit(generation, [], {})
    _, metadata_file = commit_files(folder, generation)
    try:
        contents = TOC.read(FileStorage(str(folder)), INDEX_NAME, generation, schema)
        checksum, metadata, *attached = json.loads(metadata_file.read_bytes())
        attachment = Attachment(attached[0], Seal(*attached[1])) if attached else None
        is_intact = checksum == _checksum(contents.segments)
    except Exception as error:  # Unpickling a damaged file can raise anything.
        raise IndexDamaged("its table of contents cannot be read") from error
    if not is_intact:
        raise IndexDamaged("its table of contents has been altered")
    return Commit(generation, contents.segments, metadata, attachment)


def write_commit(folder: Path, schema: Schema, commit: Commit) -> None:
    """Nothing reads the metadata before the rename, so it needs a sync but no draft."""
    contents_file, metadata_file = commit_files(folder, commit.generation)
    metadata = json.dumps([_checksum(commit.segments), commit.metadata, *(commit.attachment or ())])
    metadata_file.write_text(metadata, encoding="ascii")
    sync(metadata_file)

    contents = TOC(schema, commit.segments, commit.generation)
    contents.write(FileStorage(str(folder)), INDEX_NAME)
    sync(contents_file)


def _checksum(segments: list[ArraySegment]) -> int:
    """Of what the table of contents says, as Whoosh keeps none."""
    facts = [
        (segment.segid, segment.size, segment.seal, segment.columns, sorted(segment.deleted))
        for segment in segments
    ]
    return zlib.crc32(repr(facts).encode())
