"""Finds each stored paper in the index, and stores what the matcher decided.

It goes by the stored copies, so an index that was built anew gives the same result.
"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath

import numpy as np

from index.identity.evidence import Evidence, forget_names_of_volumes
from index.identity.links import MOST_HOLDERS, links_of
from index.identity.matcher import CLEAR_LEAD, Distance, Verdict, distance
from index.indexing.contents.papers import Papers
from index.indexing.following.misreads import Misreads
from index.indexing.parts import stored_parts
from index.indexing.user_state import UserState, unlinked_docs
from index.model import Paper
from index.model.ids import default_keys, has_lost_key_of, id_as_number, paper_id, with_key
from index.state import copies
from index.state.facts import IS_JUST_UPGRADED, MISREADS_ARE_SOUGHT, Fact, Relation, Topic, same
from index.state.storage.change import Change
from index.store.arrayfile import Array
from index.store.runs import mask_of, slots_among

MOST_SOUGHT_FROM_ELSEWHERE = 100  # papers, under `--from`

Ids = tuple[str, ...]  # all the exact ids of one paper


class Following:
    def __init__(self, papers: Papers, user: UserState) -> None:
        self._papers = papers
        self._store = store = user.store
        self._is_whole_library = user.is_whole_library
        self._snapshot = snapshot = store.snapshot()
        self._apart: dict[Ids, set[str]] = defaultdict(set)
        self._unplaced: list[Fact] = []
        related: set[str] = set()
        for fact in store.facts(Topic.IDS):
            ids = snapshot.ids_of(fact.subject)
            related.update(ids)
            if fact.value is Relation.APART:
                self._apart[ids].add(fact.name)
            elif fact.value is Relation.UNPLACED:
                self._unplaced.append(fact)
        cited = {fact.subject for fact in store.facts(Topic.CITATION_KEYS)}
        self._times = store.read(copies.times)
        self._copied = self._times.keys()
        self._wanted = {*snapshot.of_papers, *cited, *self._copied}  # These are to have copies.
        self._known = self._wanted | related
        self._docs = papers.docs_by_exact_id(self._known)
        self._facts: list[Fact] = []
        self._met: dict[str, Paper] = {}  # by exact id
        self._placed: set[str] = set()
        self._claimants: list[Paper] = []  # each with the default key that it is to keep
        self._is_just_upgraded = user.is_whole_library and bool(store.local(IS_JUST_UPGRADED))

    def run(self, first_new: int, dropped: Sequence[Paper]) -> dict[str, str]:
        """The documents before `first_new` have been met. Returns what each dropped id became."""
        is_built_anew = self._is_whole_library and not first_new and bool(self._copied)
        seeks_misreads = is_built_anew and not self._store.local(MISREADS_ARE_SOUGHT)
        self._meet_held(first_new)
        self._place_unplaced()
        has_newcomers = first_new < self._papers.snapshot.size
        self._seek_lost(self._lost(has_newcomers), seeks_misreads)
        later_ids = self._seek_dropped(dropped)
        if self._facts or self._met or self._claimants or self._is_just_upgraded:
            self._store.write(self._edit)
        if seeks_misreads:
            self._store.set_local(MISREADS_ARE_SOUGHT, True)
        return later_ids

    def _meet_held(self, first_new: int) -> None:
        unlinked = unlinked_docs(self._papers, self._docs, self._snapshot)
        for id, doc in self._docs.items():
            if doc >= first_new or doc in unlinked:
                self._meet(id, self._papers.at(doc))

    def _place_unplaced(self) -> None:
        docs = self._papers.docs_by_id(fact.name for fact in self._unplaced)
        for fact in self._unplaced:
            if fact.name in docs:
                self._place(fact.subject, self._papers.at(docs[fact.name]))
                self._facts.append(fact._replace(value=Relation.FORMER))

    def _lost(self, has_newcomers: bool) -> list[str]:
        """The copies that no source of the user's own holds, and that are worth seeking."""
        own = {id for id, doc in self._docs.items() if self._papers.own[doc]} | self._placed
        lost = [id for id in self._copied if own.isdisjoint(self._snapshot.ids_of(id))]
        are_few = has_newcomers and len(lost) <= MOST_SOUGHT_FROM_ELSEWHERE
        if not self._is_whole_library and not are_few:
            lost = self._likely_here(lost)
        if not has_newcomers and not self._is_just_upgraded:
            lost = self._not_sought_yet(lost)
        return lost

    def _seek_lost(self, lost: list[str], seeks_misreads: bool) -> None:
        versions: dict[Ids, list[Paper]] = defaultdict(list)
        for copy in sorted(self._store.facts(Topic.COPIES, lost), key=lambda copy: -copy.changed):
            versions[self._snapshot.ids_of(copy.subject)].append(copies.as_paper(copy))
        successors = _Successors(self._papers, [each for own in versions.values() for each in own])
        misreads = Misreads(self._papers)
        for ids, (newest, *older) in versions.items():
            # A paper that only an export holds is still sought among the user's own.
            is_exported = not self._docs.keys().isdisjoint(ids)
            among = self._papers.own if is_exported else self._papers.present
            if self._is_just_upgraded and not is_exported and (paper := misreads.shown_as(newest)):
                self._place(ids[0], paper)
                self._facts += copies.former_ids(newest, paper)
                continue
            paper = successors.of([newest, *older], self._apart[ids], among)
            if not paper and seeks_misreads and not is_exported:
                paper = misreads.read_properly(newest)
            if paper:
                self._meet(ids[0], paper)
                self._succeed(newest, paper)
            elif not is_exported and self._is_whole_library:
                self._claimants.append(newest)

    def _not_sought_yet(self, lost: list[str]) -> list[str]:
        """A copy is indexed only once it has been sought in vain."""
        snapshot = self._papers.snapshot
        indexed = self._papers.docs_by_exact_id(lost, snapshot.live & ~self._papers.present)
        copied_at = snapshot.column("copied_at")
        return [id for id in lost if id not in indexed or copied_at[indexed[id]] != self._times[id]]

    def _likely_here(self, lost: list[str]) -> list[str]:
        """Those that have the id of a paper here, or were copied from one of these files."""
        origins = self._store.read(copies.origins)
        held = self._papers.docs_by_id(id for id, _ in origins.values())
        paths = {file.path for file in self._papers.manifest.files}
        return [id for id in lost if origins[id][0] in held or origins[id][1] in paths]

    def _seek_dropped(self, dropped: Sequence[Paper]) -> dict[str, str]:
        """Nothing may be stored about these, but scripts and notes hold their ids."""
        successors = _Successors(self._papers, dropped)
        docs = self._papers.docs_by_exact_id(id for paper in dropped for id in paper.exact_ids)
        later_ids: dict[str, str] = {}
        for old in dropped:
            keeping = [self._papers.at(docs[id]) for id in old.exact_ids if id in docs]
            paper = keeping[0] if keeping else None
            paper = paper or successors.of([old], set(old.look_alikes), self._papers.present)
            if paper is None:
                continue
            later_ids |= dict.fromkeys(old.ids, paper.id)
            known = self._snapshot.ids_of(old.exact_id)
            if self._copied.isdisjoint(known):
                self._succeed(old, paper)
                self._facts += copies.links(paper)
                if old.exact_id in self._known:
                    self._meet(old.exact_id, paper)
        return later_ids

    def _meet(self, id: str, paper: Paper) -> None:
        self._met[paper.exact_id] = paper
        self._facts += copies.who_is(paper)
        if id not in paper.exact_ids:
            self._facts.append(same(id, paper.exact_id))

    def _succeed(self, earlier: Paper, paper: Paper) -> None:
        """So that the paper still answers to the ids and the default key that it had."""
        self._facts += copies.former_ids(earlier, paper)
        if has_lost_key_of(earlier, paper):
            self._claimants.append(with_key(default_keys(earlier)[0], paper))

    def _place(self, id: str, paper: Paper) -> None:
        """An earlier release showed them as one paper, under the keys that it has now."""
        self._meet(id, paper)
        self._placed.update([id, paper.exact_id])

    def _edit(self, change: Change) -> None:
        self._store.receive(change, self._facts)
        ids_of = self._snapshot.with_facts(self._facts).ids_of
        for paper in self._claimants:
            copies.claim_key(change, paper, ids_of(paper.exact_id))
        if not self._is_whole_library:
            return
        met = [(paper, ids_of(id)) for id, paper in self._met.items()]
        wanted = [(paper, ids) for paper, ids in met if self._wanted.intersection(ids)]
        is_bulk = sum(self._copied.isdisjoint(ids) for _, ids in wanted) > copies.MOST_WHOLE
        for paper, ids in wanted:
            is_marked = self._snapshot.by_id.keys() & ids
            abridged = not is_marked and (is_bulk or not self._copied.isdisjoint(ids))
            succeeds = paper.exact_id not in self._placed
            copies.keep(change, paper, ids, abridged=abridged, succeeds=succeeds)
        if self._is_just_upgraded:
            change.set_local(IS_JUST_UPGRADED, None)


class _Successors:
    """Asks the matcher which paper of the index has taken another's place. In doubt none has."""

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
    ids, docs = before.all_ids(is_replaced)
    held, _ = papers.all_ids(papers.present)
    is_lost = ~np.isin(ids, held[slots_among(held, ids)])
    has_lost_an_id = mask_of(docs[is_lost], papers.snapshot.size)

    links, holders = papers.snapshot.listed("links")
    old = np.flatnonzero(has_lost_an_id[holders])
    new = np.flatnonzero((holders >= size) & papers.present[holders])
    linked = holders[old[slots_among(links[old], links[new])]]
    return [before.at(doc) for doc in sorted(set(linked.tolist()))]
