"""Finds the marks that have lost their paper, or that their paper does not show."""

import numpy as np

from index.marks.store import MarkStore
from index.model.ids import id_as_number, id_from_number
from index.search.papers import Papers
from index.store.arrayfile import Array
from index.store.hashes import slots_among


def orphans(papers: Papers, marks: MarkStore, among: Array) -> set[str]:
    """The marked ids that no document in the mask `among` has, under that id or an alias."""
    marked = marks.marked_ids()
    if not marked:
        return set()
    aliases = marks.aliases()
    held = papers.held_among([*marked, *aliases], among)
    return marked - {aliases.get(id, id) for id in held}


def unlinked_twins(papers: Papers, marks: MarkStore) -> list[tuple[str, str]]:
    """Each paper's id with another of its ids, where that has marks of its own."""
    by_id = marks.all()
    if not by_id:
        return []
    other_ids, docs = papers.snapshot.listed("other_ids")
    aliases = marks.aliases()
    slots = slots_among(other_ids, np.fromiter(map(id_as_number, by_id), np.uint64))
    slots = slots[papers.present[docs[slots]]]
    pairs = zip(
        papers.ids(docs[slots]), map(id_from_number, other_ids[slots].tolist()), strict=True
    )
    return [(id, twin) for id, twin in pairs if aliases.get(id, id) != aliases.get(twin, twin)]
