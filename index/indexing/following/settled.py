"""The cheap check at every start: whether the index and the stored papers have been matched."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from index.indexing.contents.manifest import IndexedFile, Manifest
from index.indexing.contents.papers import Papers
from index.indexing.seen import Seen
from index.model.ids import short_hash
from index.state import copies, earlier_files
from index.state.facts import IS_JUST_UPGRADED
from index.state.snapshot import Snapshot
from index.state.store import StateStore

EXPORTS_TAKEN = "exports taken"  # a local value: by path, the signature that each file had


@dataclass
class UsersSide:
    store: StateStore
    seen: Seen | None
    """None under `--from`. Such an index has no news, and only shows the marks of an export."""
    holds_all_marked: bool = True
    """Whether marked papers that no file holds are wanted in the index. They take time."""

    @property
    def is_whole_library(self) -> bool:
        return self.seen is not None


def is_settled(papers: Papers, user: UsersSide) -> bool:
    store = user.store
    if earlier_files.are_left(store.folder):
        return False
    if user.is_whole_library and untaken_exports(papers.manifest, store):
        return False
    snapshot = store.snapshot()
    ends = loose_ends(papers, store)
    if user.holds_all_marked and not user.is_whole_library:
        copied = store.read(copies.times).keys()
        marked = [id for id in snapshot.marked if not copied.isdisjoint(snapshot.ids_of(id))]
        if papers.lacking(marked, snapshot.ids_of, papers.snapshot.live):
            return False
    return ends == papers.manifest.loose_ends


def exports_taken(store: StateStore) -> dict[str, Any]:
    """The marks remember this, not the index, so either can be lost without the other."""
    return store.local(EXPORTS_TAKEN) or {}


def untaken_exports(manifest: Manifest, store: StateStore) -> list[IndexedFile]:
    exports = [file for file in manifest.files if file.is_export and os.path.isfile(file.path)]  # noqa: PTH113
    taken = exports_taken(store) if exports else {}
    return [file for file in exports if taken.get(file.path) != list(file.signature or ())]


def loose_ends(papers: Papers, store: StateStore) -> str:
    """Stands for all that following could still change. The index notes what was left last time."""
    snapshot = store.snapshot()
    copied = store.read(copies.times)
    docs = papers.docs_by_exact_id({*copied, *snapshot.of_papers, *snapshot.linked})
    is_own = papers.own[list(docs.values())].tolist()
    own = {id for id, holds in zip(docs, is_own, strict=True) if holds}
    lost = [
        (snapshot.ids_of(id), changed, id in snapshot.by_id and snapshot.by_id[id].is_marked)
        for id, changed in copied.items()
        if id not in own and own.isdisjoint(snapshot.ids_of(id))
    ]
    unlinked = len(unlinked_docs(papers, docs, snapshot))
    is_just_upgraded = bool(store.local(IS_JUST_UPGRADED))
    return short_hash(f"{lost} {unlinked} {is_just_upgraded}")


def unlinked_docs(papers: Papers, docs: Mapping[str, int], snapshot: Snapshot) -> set[int]:
    """Of the documents by exact id, those whose versions are not all stored as one paper."""
    versions = papers.versions_of(docs.values())
    return {
        doc
        for id, doc in docs.items()
        if doc in versions and not versions[doc] <= set(snapshot.ids_of(id))
    }
