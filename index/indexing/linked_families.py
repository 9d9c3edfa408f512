"""Finds the families that were built apart and yet are linked, and so have to be judged as one."""

from collections import defaultdict

from index.identity.groups import Groups
from index.identity.links import holders_of_shared
from index.model.ids import id_from_number
from index.store.hashes import repeated, slots_among
from index.store.snapshot import Snapshot


def linked_families(snapshot: Snapshot, first_new: int) -> list[list[str]]:
    """Their keys, in groups. The documents before `first_new` are settled among themselves."""
    links, docs = snapshot.listed("links")
    if first_new:
        slots = slots_among(links, links[docs >= first_new])
        links, docs = links[slots], docs[slots]
    is_live = snapshot.live[docs]
    links, docs = links[is_live], docs[is_live]
    shared = slots_among(links, repeated(links))

    links_by_doc = defaultdict(list)
    for link, doc in zip(links[shared].tolist(), docs[shared].tolist(), strict=True):
        links_by_doc[doc].append(link)
    families = snapshot.column("family")
    key_of = {doc: id_from_number(families.item(doc)) for doc in links_by_doc}
    groups = Groups(key_of.values())
    for holders in holders_of_shared(links_by_doc):
        groups.join(map(key_of.__getitem__, holders))
    return [group for group in groups.all() if len(group) > 1]
