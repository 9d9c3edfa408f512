"""Reading and replacing the index's current state: Whoosh's table of contents, and the caller's notes beside it.

The notes are written first, under the generation's number, so renaming the table of contents commits both at once.
"""

import json
import os
import zlib
from pathlib import Path
from typing import Any, NamedTuple

from whoosh.fields import Schema
from whoosh.filedb.filestore import FileStorage
from whoosh.index import TOC

from index.errors import IndexDamaged
from index.store.codec import INDEX_NAME, ArraySegment

NO_GENERATION = -1


class Commit(NamedTuple):
    generation: int
    segments: list[ArraySegment]
    notes: dict[str, Any]


def latest_generation(folder: Path) -> int:
    try:
        return int(TOC._latest_generation(FileStorage(str(folder)), INDEX_NAME))
    except OSError:
        return NO_GENERATION


def commit_files(folder: Path, generation: int) -> tuple[Path, Path]:
    return folder / str(TOC._filename(INDEX_NAME, generation)), folder / f"notes_{generation}.json"


def _summary(segments: list[ArraySegment]) -> int:
    """A checksum of what the table of contents says, as Whoosh keeps none."""
    return zlib.crc32(
        repr([(s.segid, s.size, s.seal, s.columns, sorted(s.deleted)) for s in segments]).encode()
    )


def read_commit(folder: Path, schema: Schema, generation: int) -> Commit:
    if generation == NO_GENERATION:
        return Commit(generation, [], {})
    try:
        segments = TOC.read(FileStorage(str(folder)), INDEX_NAME, generation, schema).segments
        summary, notes = json.loads(commit_files(folder, generation)[1].read_bytes())
        intact = summary == _summary(segments)
    except Exception as error:  # Unpickling a damaged file can raise anything.
        raise IndexDamaged("its table of contents cannot be read") from error
    if not intact:
        raise IndexDamaged("its table of contents has been altered")
    return Commit(generation, segments, notes)


def write_commit(folder: Path, schema: Schema, commit: Commit) -> None:
    contents, notes = commit_files(folder, commit.generation)
    with notes.open("w", encoding="ascii") as file:
        file.write(json.dumps([_summary(commit.segments), commit.notes]))
        file.flush()
        os.fsync(file.fileno())
    TOC(schema, commit.segments, commit.generation).write(FileStorage(str(folder)), INDEX_NAME)
    with contents.open("r+b") as written:
        os.fsync(written.fileno())
