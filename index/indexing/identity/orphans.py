"""Finds the marks that have lost their paper."""

import numpy as np

from index.marks.store import MarkStore
from index.search.papers import Papers
from index.store.arrayfile import Array


def orphans(papers: Papers, marks: MarkStore, among: Array) -> set[str]:
    """The marked ids that no document in the mask `among` has, under that id or an alias."""
    marked = marks.marked_ids()
    if not marked:
        return set()
    aliases = marks.aliases()
    docs = np.flatnonzero(papers.mask_of([*marked, *aliases]) & among)
    held = {aliases.get(id, id) for id in papers.ids(docs)}
    return marked - held
