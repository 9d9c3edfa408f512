"""Changes the index, under its write lock. A commit is whole or absent however the process ends."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from whoosh.fields import Schema

from index.disk.lock import locked
from index.errors import IndexDamaged
from index.store.arrayfile import Array, ArrayWriter
from index.store.codec import INDEX_NAME, ArraySegment
from index.store.commit import (
    NO_GENERATION,
    Attachment,
    Commit,
    commit_files,
    latest_generation,
    write_commit,
)
from index.store.merge import merge_segments, plan_merges
from index.store.snapshot import Snapshot, open_snapshot

LOCK_NAME = f"{INDEX_NAME}_WRITELOCK"  # Whoosh's own name for it


@contextmanager
def writing(
    folder: Path, schema: Schema, on_wait: Callable[[], None] = lambda: None
) -> Iterator["Writer"]:
    """Waits for any other writer. Raises `OSError` where the folder cannot be locked."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with locked(folder / LOCK_NAME, on_wait=on_wait):
        writer = Writer(folder, schema)
        try:
            yield writer
        finally:
            writer.sweep()


class Writer:
    def __init__(self, folder: Path, schema: Schema) -> None:
        self.folder = folder
        self.schema = schema
        self._snapshot: Snapshot | None = None

    @property
    def snapshot(self) -> Snapshot:
        """The latest commit. Documents keep their numbers until `merge` or `clear`."""
        if self._snapshot is None:
            self._snapshot = open_snapshot(self.folder, self.schema)
        return self._snapshot

    def commit(
        self,
        added: Iterable[ArraySegment] = (),
        deleted: Iterable[int] = (),
        metadata: dict[str, Any] | None = None,
    ) -> None:
        """Without `metadata`, that of the last commit stays."""
        before = self.snapshot
        segments = list(map(copy.copy, before.commit.segments))  # Earlier snapshots use the old.
        for segment in segments:
            segment.deleted = set(segment.deleted)
        for doc in deleted:
            place, number = before.locate(doc)
            segments[place].deleted.add(number)
        segments.extend(added)
        if metadata is None:
            metadata = before.commit.metadata
        self._replace(before.commit._replace(segments=segments, metadata=metadata))

    def attach(self, arrays: Mapping[str, Array]) -> None:
        """In place of those attached so far."""
        before = self.snapshot.commit
        attachment = None
        if arrays:
            name = f"attachment_{before.generation}.arrays"
            with ArrayWriter(self.folder / name) as out:
                for key, array in arrays.items():
                    out.add(key, array.dtype.str, [array])
                attachment = Attachment(name, out.finish())
        if attachment != before.attachment:
            self._replace(before._replace(attachment=attachment))

    def merge(self) -> None:
        before = self.snapshot.commit
        segments = [segment for segment in before.segments if segment.doc_count()]
        if len(segments) < len(before.segments):
            self._replace(before._replace(segments=segments))
        for group in plan_merges(segments):
            merged = merge_segments(self.folder, group)
            segments = [segment for segment in segments if segment not in group[1:]]
            segments[segments.index(group[0])] = merged
            self._replace(before._replace(segments=segments))
            self.sweep()

    def clear(self) -> None:
        self._replace(Commit(NO_GENERATION, [], {}))
        self.sweep()

    def sweep(self) -> None:
        """Deletes what the latest commit does not use: merged segments, and half-written files."""
        with suppress(IndexDamaged, OSError):
            commit = self.snapshot.commit
            used = {self.folder / LOCK_NAME, *commit_files(self.folder, commit.generation)}
            used.update(segment.path(self.folder) for segment in commit.segments)
            if commit.attachment:
                used.add(self.folder / commit.attachment.name)
            for path in set(self.folder.iterdir()) - used:
                path.unlink()

    def _replace(self, changed: Commit) -> None:
        previous = latest_generation(self.folder)
        commit = changed._replace(generation=previous + 1)
        earlier = self._snapshot
        self._snapshot = None  # If writing fails half-way, only the disk knows which commit stands.
        write_commit(self.folder, self.schema, commit)
        self._snapshot = Snapshot(self.folder, self.schema, commit, earlier)
        for path in commit_files(self.folder, previous):
            path.unlink(missing_ok=True)
