"""The user's state as an index meets it, and the cheap check at every start that the two agree."""

import os
from collections.abc import Mapping
from dataclasses import dataclass

from index.indexing.contents.manifest import IndexedFile, Manifest
from index.indexing.contents.papers import Papers
from index.indexing.seen import Seen
from index.model.ids import short_hash
from index.state import copies, earlier_files
from index.state.facts import IS_JUST_UPGRADED
from index.state.snapshot import Snapshot
from index.state.store import StateStore

_EXPORTS_TAKEN = "exports taken"  # a local value: by path, the signature that each file had


@dataclass
class UserState:
    store: StateStore
    seen: Seen | None
    """None under `--from`. Such an index has no news, and only shows the marks of an export."""
    holds_all_marked: bool = True
    """Whether marked papers that no file holds are wanted in the index. They take time."""

    @property
    def is_whole_library(self) -> bool:
        return self.seen is not None

    def is_settled_with(self, papers: Papers) -> bool:
        if earlier_files.are_left(self.store.folder) or self.untaken_exports(papers.manifest):
            return False
        if self.holds_all_marked and not self.is_whole_library:
            snapshot = self.store.snapshot()
            copied = self.store.read(copies.times).keys()
            marked = [id for id in snapshot.marked if not copied.isdisjoint(snapshot.ids_of(id))]
            if papers.lacking(marked, snapshot.ids_of, papers.snapshot.live):
                return False
        return self.loose_ends(papers) == papers.manifest.loose_ends

    def untaken_exports(self, manifest: Manifest) -> list[IndexedFile]:
        """The marks remember this, not the index, so either can be lost without the other."""
        exports = [file for file in manifest.files if file.is_export and os.path.isfile(file.path)]  # noqa: PTH113
        if not exports or not self.is_whole_library:
            return []
        taken = self.store.local(_EXPORTS_TAKEN) or {}
        return [file for file in exports if taken.get(file.path) != list(file.signature or ())]

    def remember_taken(self, export: IndexedFile) -> None:
        taken = self.store.local(_EXPORTS_TAKEN) or {}
        self.store.set_local(_EXPORTS_TAKEN, taken | {export.path: export.signature})

    def loose_ends(self, papers: Papers) -> str:
        """Stands for all that following could still change. The index notes what was left."""
        snapshot = self.store.snapshot()
        copied = self.store.read(copies.times)
        docs = papers.docs_by_exact_id({*copied, *snapshot.of_papers, *snapshot.linked})
        is_own = papers.own[list(docs.values())].tolist()
        own = {id for id, holds in zip(docs, is_own, strict=True) if holds}
        lost = [
            (snapshot.ids_of(id), changed, id in snapshot.by_id and snapshot.by_id[id].is_marked)
            for id, changed in copied.items()
            if id not in own and own.isdisjoint(snapshot.ids_of(id))
        ]
        unlinked = len(unlinked_docs(papers, docs, snapshot))
        is_just_upgraded = bool(self.store.local(IS_JUST_UPGRADED))
        return short_hash(f"{lost} {unlinked} {is_just_upgraded}")


def unlinked_docs(papers: Papers, docs: Mapping[str, int], snapshot: Snapshot) -> set[int]:
    """Of the documents by exact id, those whose versions are not all stored as one paper."""
    versions = papers.versions_of(docs.values())
    return {
        doc
        for id, doc in docs.items()
        if doc in versions and not versions[doc] <= set(snapshot.ids_of(id))
    }
