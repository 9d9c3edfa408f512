"""Finds the paper that an id belongs to once an update has dropped the version that had it."""

from collections import defaultdict

import numpy as np

from index.identity.evidence import Evidence
from index.identity.links import MOST_HOLDERS
from index.identity.matcher import distance
from index.indexing.identity.former_ids import Heir
from index.indexing.identity.traded_ids import may_trade_ids
from index.indexing.parts import stored_parts
from index.model.ids import default_keys
from index.search.papers import Papers
from index.state.store import MarkStore
from index.store.arrayfile import Array
from index.store.hashes import slots_among


def heirs(before: Papers, after: Papers, marks: MarkStore) -> dict[str, Heir]:
    """Each dropped id that has one, with its heir. Documents have kept their numbers."""
    size = before.snapshot.size
    replaced = np.flatnonzero(before.present & ~after.snapshot.live[:size])
    if not len(replaced) or after.snapshot.size == size:
        return {}
    has_lost_an_id = _have_lost_an_id(replaced, before, after)
    if not has_lost_an_id.any():
        return {}

    found: dict[str, Heir] = {}
    for doc, candidates in _linked_newcomers(has_lost_an_id, size, after).items():
        if (heir := _heir(doc, candidates, after)) is not None:
            was, now = marks.with_marked_key(before.at(doc)), after.at(heir)
            inherited = Heir(now.id, default_keys(was)[0], may_trade_ids(was, now))
            found |= {id: inherited for id in was.ids if id not in now.ids}
    still_held = after.held_among(found, after.present)
    return {id: heir for id, heir in found.items() if id not in still_held}


def _have_lost_an_id(replaced: Array, before: Papers, after: Papers) -> Array:
    """(documents after,): true for those of the replaced that had an id which none has now."""
    other_ids, owners = before.snapshot.listed("other_ids")
    slots = np.flatnonzero(np.isin(owners, replaced))
    ids = np.concatenate([before.snapshot.column("id")[replaced], other_ids[slots]])
    docs = np.concatenate([replaced, owners[slots]])
    is_lost = ~np.isin(ids, after.held_numbers(ids, after.present))
    mask = np.zeros(after.snapshot.size, bool)
    mask[docs[is_lost]] = True
    return mask


def _linked_newcomers(wanted: Array, first_new: int, after: Papers) -> dict[int, set[int]]:
    """For each earlier document in the mask, the new ones that it has a link with."""
    links, docs = after.snapshot.listed("links")
    old = np.flatnonzero(wanted[docs])
    new = np.flatnonzero((docs >= first_new) & after.present[docs])
    new = new[slots_among(links[new], links[old])]
    old = old[slots_among(links[old], links[new])]

    holders = defaultdict(list)
    for link, doc in zip(links[new].tolist(), docs[new].tolist(), strict=True):
        holders[link].append(doc)
    linked: dict[int, set[int]] = defaultdict(set)
    for link, doc in zip(links[old].tolist(), docs[old].tolist(), strict=True):
        if len(holders[link]) <= MOST_HOLDERS:
            linked[doc].update(holders[link])
    return linked


def _heir(doc: int, candidates: set[int], papers: Papers) -> int | None:
    """The one that has kept another of its ids, or else the only one that would have joined it."""
    ids = set(papers.at(doc).ids)
    keeping = [other for other in candidates if ids.intersection(papers.at(other).ids)]
    if keeping:
        return min(keeping, key=lambda other: papers.at(other).id)
    ours = _evidence(doc, papers)
    matching = [other for other in candidates if _is_one_work(ours, _evidence(other, papers))]
    return matching[0] if len(matching) == 1 else None


def _is_one_work(one: Evidence, other: Evidence) -> bool:
    return distance(one, other).is_one_work


def _evidence(doc: int, papers: Papers) -> Evidence:
    """Of the version that it shows."""
    raw = papers.at(doc).raw
    parts = stored_parts(papers.snapshot.stored(doc))
    return Evidence([part.record for part in parts if part.record.abstract == raw])
