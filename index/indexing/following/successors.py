"""Asks the matcher which paper of the index has taken another's place. In doubt none has."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath

import numpy as np

from index.identity.evidence import Evidence, forget_names_of_volumes
from index.identity.links import MOST_HOLDERS, links_of
from index.identity.matcher import CLEAR_LEAD, Distance, Verdict, distance
from index.indexing.contents.papers import Papers
from index.indexing.parts import stored_parts
from index.model import Paper
from index.model.ids import id_as_number, paper_id
from index.store.arrayfile import Array
from index.store.hashes import slots_among


class Successors:
    def __init__(self, papers: Papers, departed: Sequence[Paper]) -> None:
        """Only the `departed` can be asked about. Their candidates are looked up all at once."""
        self._papers = papers
        self._file_names = {file.number: PurePath(file.path).name for file in papers.manifest.files}
        self._links = {paper.exact_id: _links(paper) for paper in departed}
        wanted = np.array([link for links in self._links.values() for link in links], np.uint64)
        self._holders: dict[int, list[int]] = defaultdict(list)
        for name in ("links", "keys"):
            links, docs = papers.snapshot.listed(name)
            slots = slots_among(links, wanted)
            slots = slots[papers.present[docs[slots]]]
            for link, doc in zip(links[slots].tolist(), docs[slots].tolist(), strict=True):
                self._holders[link].append(doc)

    def of(self, versions: Sequence[Paper], apart: set[str], among: Array) -> Paper | None:
        """For a paper that was known in these versions, and seen beside the exact ids `apart`."""
        found = [pair for version in versions for pair in self._close(version, apart, among)]
        if not found:
            return None
        best, doc = min(found)
        has_a_rival = any(
            other != doc and its.verdict == best.verdict and its.doubt < best.doubt + CLEAR_LEAD
            for its, other in found
        )
        return None if has_a_rival else self._papers.at(doc)

    def _close(self, paper: Paper, apart: set[str], among: Array) -> list[tuple[Distance, int]]:
        holders = (self._holders.get(link, ()) for link in self._links[paper.exact_id])
        docs = {doc for each in holders if len(each) <= MOST_HOLDERS for doc in each if among[doc]}
        if not docs:
            return []
        ours = Evidence([paper.as_record()])
        candidates = [
            (Evidence([part.record]), self._file_names[part.source], doc)
            for doc in docs
            for part in stored_parts(self._papers.snapshot.stored(doc))
        ]
        forget_names_of_volumes([ours, *(theirs for theirs, _, _ in candidates)])
        own_file = PurePath(paper.source).name  # Its folder may be another machine's.
        close = []
        for theirs, file_name, doc in candidates:
            found = distance(ours, theirs)
            furthest = Verdict.CORRECTION if file_name == own_file else Verdict.REVISION
            if found.verdict <= furthest and apart.isdisjoint(self._papers.at(doc).exact_ids):
                close.append((found, doc))
        return close


def _links(paper: Paper) -> list[int]:
    record = paper.as_record()
    return [*links_of(record), id_as_number(paper_id(record))]


def dropped_papers(before: Papers, papers: Papers) -> list[Paper]:
    """Those that an update took an id from, and gave a newcomer that might answer to it.

    Documents have kept their numbers. It reads none of a large source that was only removed.
    """
    size = before.snapshot.size
    is_replaced = before.present & ~papers.snapshot.live[:size]
    if not is_replaced.any():
        return []
    other_ids, owners = before.snapshot.listed("other_ids")
    ids = np.concatenate(
        [before.snapshot.column("id")[is_replaced], other_ids[is_replaced[owners]]]
    )
    docs = np.concatenate([np.flatnonzero(is_replaced), owners[is_replaced[owners]]])
    has_lost_an_id = np.zeros(papers.snapshot.size, bool)
    has_lost_an_id[docs[~np.isin(ids, papers.held_numbers(ids, papers.present))]] = True

    links, holders = papers.snapshot.listed("links")
    old = np.flatnonzero(has_lost_an_id[holders])
    new = np.flatnonzero((holders >= size) & papers.present[holders])
    linked = holders[old[slots_among(links[old], links[new])]]
    return [before.at(doc) for doc in sorted(set(linked.tolist()))]
