"""A backup holds more than a search lists: every paper that anything is stored about."""

from collections.abc import Sequence

import numpy as np

from index.indexing.contents.papers import Papers
from index.model import EXPORT_FORMATS, Paper
from index.state import copies
from index.state.store import StateStore


def is_backup(query: str, format: str) -> bool:
    return EXPORT_FORMATS[format].is_backup and query.lower().split() in ([], ["is:marked"])


def rest_of_backup(listed: Sequence[Paper], papers: Papers, store: StateStore) -> list[Paper]:
    """Those that have or had marks, or were read or cited, apart from those listed."""
    snapshot = store.snapshot()
    stored = set(map(snapshot.ids_of, {*snapshot.of_papers, *store.read(copies.times)}))
    unlisted = stored - {snapshot.ids_of(paper.exact_id) for paper in listed}
    held = papers.docs_by_exact_id((id for ids in unlisted for id in ids), papers.snapshot.live)
    docs = np.array(sorted(set(held.values())), np.intp)
    if not listed and not unlisted and snapshot.of_projects:  # They need a line to go in.
        docs = np.flatnonzero(papers.present)[:1]

    only_copied = [ids[0] for ids in sorted(unlisted) if held.keys().isdisjoint(ids)]
    indexed = map(papers.at, docs[np.argsort(papers.source_order(docs))].tolist())
    return [*indexed, *store.copied_papers(only_copied).values()]
