"""Changes the index, under Whoosh's write lock. Each commit is whole or absent, however the process ends."""

import copy
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from whoosh.fields import Schema

from index.disk.lock import locked
from index.errors import IndexDamaged
from index.store.codec import INDEX_NAME, ArraySegment
from index.store.commit import Commit, commit_files, latest_generation, write_commit
from index.store.merge import merge_segments, plan_merges
from index.store.snapshot import Snapshot, open_snapshot

LOCK_NAME = f"{INDEX_NAME}_WRITELOCK"


@contextmanager
def writing(
    folder: Path, schema: Schema, on_wait: Callable[[], None] = lambda: None
) -> Iterator["Writer"]:
    """Waits for any other writer. The system drops the lock with its process, so a crash never leaves it held."""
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
        notes: dict[str, Any] | None = None,
    ) -> None:
        before = self.snapshot
        segments = [copy.copy(segment) for segment in before.commit.segments]
        for segment in segments:
            segment.deleted = set(segment.deleted)
        for doc in deleted:
            holder, number = before.locate(doc)
            segments[holder].deleted.add(number)
        self._replace([*segments, *added], before.commit.notes if notes is None else notes)

    def merge(
        self, plan: Callable[[list[ArraySegment]], list[list[ArraySegment]]] = plan_merges
    ) -> None:
        _, segments, notes = self.snapshot.commit
        if not all(segment.doc_count() for segment in segments):
            segments = [segment for segment in segments if segment.doc_count()]
            self._replace(segments, notes)
        for group in plan(segments):
            merged = merge_segments(self.folder, self.schema, group)
            segments = [merged if s is group[0] else s for s in segments if s not in group[1:]]
            self._replace(segments, notes)
            self.sweep()

    def clear(self) -> None:
        self._replace([], {})
        self.sweep()

    def _replace(self, segments: list[ArraySegment], notes: dict[str, Any]) -> None:
        previous = latest_generation(self.folder)
        commit = Commit(previous + 1, segments, notes)
        # If writing fails half-way, only the disk knows which commit stands.
        earlier, self._snapshot = self._snapshot, None
        write_commit(self.folder, self.schema, commit)
        self._snapshot = Snapshot(self.folder, self.schema, commit, earlier)
        for path in commit_files(self.folder, previous):
            path.unlink(missing_ok=True)

    def sweep(self) -> None:
        """Delete what the latest commit does not use: merged segments, and the remains of interrupted writes."""
        with suppress(IndexDamaged, OSError):
            generation, segments, _ = self.snapshot.commit
            used = {self.folder / LOCK_NAME, *commit_files(self.folder, generation)}
            for path in (
                set(self.folder.iterdir())
                - used
                - {segment.path(self.folder) for segment in segments}
            ):
                path.unlink()
