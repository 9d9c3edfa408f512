"""Finds the marks that have lost their paper, or that their paper does not show."""

import numpy as np

from index.model.ids import id_as_number, id_from_number
from index.search.papers import Papers
from index.state.store import MarkStore
from index.store.arrayfile import Array
from index.store.hashes import slots_among


def orphans(papers: Papers, marks: MarkStore, among: Array) -> set[str]:
    """The marked ids that no document in the mask `among` has, under that id or an alias."""
    marked = marks.marked_ids()
    return marked - held(marked, papers, marks, among) if marked else set()


def held(ids: set[str], papers: Papers, marks: MarkStore, among: Array) -> set[str]:
    """The opposite, among some of the marked ids."""
    aliases = marks.aliases()
    found = papers.held_among([*ids, *aliases], among)
    return ids & {aliases.get(id, id) for id in found}


def unlinked_twins(papers: Papers, marks: MarkStore) -> list[tuple[str, str]]:
    """Each paper's id with another of its ids, where that has marks of its own."""
    by_id = marks.own()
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
