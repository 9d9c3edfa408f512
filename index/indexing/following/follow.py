"""Finds each stored paper in the index, and stores what the matcher decided.

It goes by the stored copies, so an index that was built anew gives the same result.
"""

from collections import defaultdict
from collections.abc import Sequence

from index.indexing.contents.papers import Papers
from index.indexing.following.misreads import Misreads
from index.indexing.following.settled import unlinked_docs
from index.indexing.following.successors import Successors
from index.model import Paper
from index.model.ids import default_keys, has_lost_key_of, with_key
from index.state import copies
from index.state.exchange.receiving import receive
from index.state.facts import IS_JUST_UPGRADED, MISREADS_ARE_SOUGHT, Fact, Relation, Topic, same
from index.state.storage.change import Change
from index.state.store import StateStore

MOST_SOUGHT_FROM_ELSEWHERE = 100  # papers, under `--from`

Ids = tuple[str, ...]  # all the exact ids of one paper


class Following:
    def __init__(self, papers: Papers, store: StateStore, *, is_whole_library: bool) -> None:
        self._papers = papers
        self._store = store
        self._is_whole_library = is_whole_library
        self._snapshot = snapshot = store.snapshot()
        self._relations: dict[Ids, list[Fact]] = defaultdict(list)
        for fact in store.facts(Topic.IDS):
            self._relations[snapshot.ids_of(fact.subject)].append(fact)
        cited = {fact.subject for fact in store.facts(Topic.CITATION_KEYS)}
        self._times = store.read(copies.times)
        self._copied = self._times.keys()
        self._wanted = {*snapshot.of_papers, *cited, *self._copied}  # These are to have copies.
        self._known = self._wanted.union(*self._relations)
        self._docs = papers.docs_by_exact_id(self._known)
        self._facts: list[Fact] = []
        self._met: dict[str, Paper] = {}  # by exact id
        self._placed: set[str] = set()
        self._claimants: list[Paper] = []  # each with the default key that it is to keep
        self._is_just_upgraded = is_whole_library and bool(store.local(IS_JUST_UPGRADED))

    def run(self, first_new: int, dropped: Sequence[Paper]) -> dict[str, str]:
        """The documents before `first_new` have been met. Returns the successors of public ids."""
        is_built_anew = self._is_whole_library and not first_new and bool(self._copied)
        seeks_misreads = is_built_anew and not self._store.local(MISREADS_ARE_SOUGHT)
        self._meet_held(first_new)
        self._place_unplaced()
        self._seek_lost(
            has_newcomers=first_new < self._papers.snapshot.size, seeks_misreads=seeks_misreads
        )
        heirs = self._seek_dropped(dropped)
        if self._facts or self._met or self._claimants or self._is_just_upgraded:
            self._store.write(self._edit)
        if seeks_misreads:
            self._store.set_local(MISREADS_ARE_SOUGHT, True)
        return heirs

    def _meet_held(self, first_new: int) -> None:
        unlinked = unlinked_docs(self._papers, self._docs, self._snapshot)
        for id, doc in self._docs.items():
            if doc >= first_new or doc in unlinked:
                self._meet(id, self._papers.at(doc))

    def _place_unplaced(self) -> None:
        unplaced = [
            fact
            for facts in self._relations.values()
            for fact in facts
            if fact.value is Relation.UNPLACED
        ]
        docs = self._papers.docs_by_id(fact.name for fact in unplaced)
        for fact in unplaced:
            if fact.name in docs:
                self._place(fact.subject, self._papers.at(docs[fact.name]))
                self._facts.append(fact._replace(value=Relation.FORMER))

    def _seek_lost(self, *, has_newcomers: bool, seeks_misreads: bool) -> None:
        own = {id for id, doc in self._docs.items() if self._papers.own[doc]} | self._placed
        lost = [id for id in self._copied if own.isdisjoint(self._snapshot.ids_of(id))]
        are_worth_seeking = has_newcomers and len(lost) <= MOST_SOUGHT_FROM_ELSEWHERE
        if not self._is_whole_library and not are_worth_seeking:
            lost = self._likely_here(lost)
        if not has_newcomers and not self._is_just_upgraded:
            lost = self._not_sought_yet(lost)
        versions: dict[Ids, list[Paper]] = defaultdict(list)
        for copy in sorted(self._store.facts(Topic.COPIES, lost), key=lambda copy: -copy.changed):
            versions[self._snapshot.ids_of(copy.subject)].append(copies.as_paper(copy))
        successors = Successors(self._papers, [each for own in versions.values() for each in own])
        misreads = Misreads(self._papers)
        for ids, (newest, *older) in versions.items():
            # A paper that only an export holds is still sought among the user's own.
            is_exported = not self._docs.keys().isdisjoint(ids)
            among = self._papers.own if is_exported else self._papers.present
            if self._is_just_upgraded and not is_exported and (paper := misreads.shown_as(newest)):
                self._place(ids[0], paper)
                self._facts += copies.former_ids(newest, paper)
                continue
            paper = successors.of([newest, *older], self._apart_from(ids), among)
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
        held = self._papers.held_among((id for id, _ in origins.values()), self._papers.present)
        paths = {file.path for file in self._papers.manifest.files}
        return [id for id in lost if origins[id][0] in held or origins[id][1] in paths]

    def _seek_dropped(self, dropped: Sequence[Paper]) -> dict[str, str]:
        """Nothing may be stored about these, but scripts and notes hold their ids."""
        successors = Successors(self._papers, dropped)
        docs = self._papers.docs_by_exact_id(id for paper in dropped for id in paper.exact_ids)
        heirs: dict[str, str] = {}
        for old in dropped:
            keeping = [self._papers.at(docs[id]) for id in old.exact_ids if id in docs]
            paper = keeping[0] if keeping else None
            paper = paper or successors.of([old], set(old.look_alikes), self._papers.present)
            if paper is None:
                continue
            heirs |= dict.fromkeys(old.ids, paper.id)
            known = self._snapshot.ids_of(old.exact_id)
            if self._copied.isdisjoint(known):
                self._succeed(old, paper)
                self._facts += copies.links(paper)
                if old.exact_id in self._known:
                    self._meet(old.exact_id, paper)
        return heirs

    def _apart_from(self, ids: Ids) -> set[str]:
        return {fact.name for fact in self._relations[ids] if fact.value is Relation.APART}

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
        receive(change, self._facts, self._store.warn)
        ids_of = self._snapshot.with_facts(self._facts).ids_of
        for paper in self._claimants:
            copies.claim_key(change, paper, ids_of(paper.exact_id))
        if not self._is_whole_library:
            return
        met = [
            each for each in self._met.values() if self._wanted.intersection(ids_of(each.exact_id))
        ]
        uncopied = [each for each in met if self._copied.isdisjoint(ids_of(each.exact_id))]
        is_bulk = len(uncopied) > copies.MOST_WHOLE
        for paper in met:
            ids = ids_of(paper.exact_id)
            is_marked = self._snapshot.by_id.keys() & ids
            abridged = not is_marked and (is_bulk or not self._copied.isdisjoint(ids))
            copies.keep(
                change, paper, ids, abridged=abridged, succeeds=paper.exact_id not in self._placed
            )
        if self._is_just_upgraded:
            change.set_local(IS_JUST_UPGRADED, None)
