"""A backup holds more than a search lists: other projects' papers, and marks taken back."""

from collections.abc import Sequence

import numpy as np

from index.indexing.identity.former_ids import with_linked_ids
from index.indexing.identity.orphans import held
from index.model import EXPORT_FORMATS, Paper
from index.search.papers import Papers
from index.state.store import MarkStore


def is_backup(query: str, format: str) -> bool:
    return EXPORT_FORMATS[format].is_backup and query.lower().split() in ([], ["is:marked"])


def rest_of_backup(listed: Sequence[Paper], papers: Papers, store: MarkStore) -> list[Paper]:
    """The papers that have or had marks, apart from those listed."""
    aliases = store.aliases()
    ids = store.ever_marked() - {aliases.get(id, id) for paper in listed for id in paper.ids}
    docs = np.flatnonzero(papers.mask_of(with_linked_ids(ids, aliases)))
    indexed = map(papers.at, docs[np.argsort(papers.source_order(docs))].tolist())
    only_copied = ids - held(ids, papers, store, papers.snapshot.live)
    return [*indexed, *store.snapshots(sorted(only_copied))]
