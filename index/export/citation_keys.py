"""The keys that `cite` gives. A manuscript holds them, so a paper keeps its own for good."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from index.errors import Problem
from index.export.key_choices import key_choices
from index.model import Paper
from index.model.ids import SAFE_KEY
from index.state import copies, earlier_files
from index.state.facts import KEYS_MAY_CLASH, Fact, Grant, Topic, after, now
from index.state.grants import DocsByExactId, Grants
from index.state.storage.change import Change
from index.state.store import StateStore
from index.text.safe import safe_line, shortened

MOST_NAMED = 3

_TOLD = "key clashes told"  # a local value


class _Giving(NamedTuple):
    keys: dict[str, str]  # by exact id
    new: list[tuple[Fact, Paper]]
    takes_one_over: bool


class _Clash(NamedTuple):
    grant: Fact  # that does not stand
    paper: Paper
    title: str
    winner: str | None  # the title of the paper that has the key, if that is another


class CitationKeys:
    def __init__(self, store: StateStore, docs: DocsByExactId, *, is_whole_library: bool) -> None:
        self._store = store
        self._snapshot = store.snapshot()
        self._docs = docs
        self._is_whole_library = is_whole_library

    def give(self, papers: Sequence[Paper], warnings: list[str]) -> dict[str, str]:
        """By exact id."""
        earlier_files.take_in(self._store)
        giving = self._store.read(lambda connection: self._giving(connection, papers))

        def edit(change: Change) -> None:
            nonlocal giving
            giving = self._giving(change.connection, papers)  # Another export may have come first.
            for grant, paper in giving.new:
                self._grant(change, grant, paper, abridged=len(giving.new) > copies.MOST_WHOLE)

        try:
            if giving.new:
                self._store.write(edit)
        except Problem as problem:
            warnings.append(f"The keys are not remembered, and so may change: {problem}")
        warnings += _about_displaced(giving.new)
        if giving.takes_one_over:
            self.tell_of_clashes()
        return giving.keys

    def would_give(self, paper: Paper) -> str:
        giving = self._store.read(lambda connection: self._giving(connection, [paper]))
        return giving.keys[paper.exact_id]

    def change(self, paper: Paper, key: str) -> None:
        if not SAFE_KEY.fullmatch(key):
            raise Problem(f"'{safe_line(key)}' cannot be a key: use letters, digits and : . - _")
        earlier_files.take_in(self._store)

        def edit(change: Change) -> None:
            grants = self._grants(change.connection)
            own, holder = grants.made_to(paper), grants.holder(key)
            if holder and holder not in own and not self._has_left(holder, grants):
                raise Problem(f"{key}: is the key of {grants.title_of(holder)}; change that first")
            # Those that lost to ours end too, or they would now come to stand.
            ended = [
                fact
                for fact in grants.live
                if fact in own or grants.holder(fact.name) in (holder, *own)
            ]
            changed = after(*ended, *(fact for fact in grants.all if fact.name == key))
            change.merge(fact._replace(value=Grant.WITHDRAWN, changed=changed) for fact in ended)
            chosen = Fact(Topic.CITATION_KEYS, paper.exact_id, key, Grant.CHOSEN, changed + 1)
            self._grant(change, chosen, paper)

        self._store.write(edit)

    def papers_cited_as(self, keys: Iterable[str]) -> list[str]:
        """Their exact ids."""
        holders = filter(None, map(self._store.read(self._grants).holder, keys))
        return [id for holder in holders for id in self._snapshot.ids_of(holder.subject)]

    def tell_of_clashes(self) -> None:
        """Once each. They come of machines, or versions, that were given keys while apart."""
        told = set(self._store.local(_TOLD) or ())
        for grant, paper, title, winner in self._store.read(self._clashes):
            if (clash := f"{grant.subject} {grant.name}") in told:
                continue
            told.add(clash)
            key = self.give([paper], [])[paper.exact_id]
            if winner:
                news = f"Two papers had the citation key {grant.name}. It stays with {winner}"
            else:
                news = f"One paper had two citation keys, and {grant.name} is no longer used"
            self._store.warn(f"{news}; cite {title} as {key}")

        def edit(change: Change) -> None:
            change.set_local(_TOLD, sorted(told))
            change.set_local(KEYS_MAY_CLASH, None)

        with suppress(Problem):
            self._store.write(edit)

    def _grants(self, connection: sqlite3.Connection) -> Grants:
        return Grants(connection, self._snapshot, self._docs)

    def _grant(self, change: Change, grant: Fact, paper: Paper, *, abridged: bool = False) -> None:
        change.merge([grant, *copies.who_is(paper)])
        copies.keep(change, paper, self._snapshot.ids_of(paper.exact_id), abridged=abridged)

    def _giving(self, connection: sqlite3.Connection, papers: Sequence[Paper]) -> _Giving:
        grants = self._grants(connection)
        keys = {paper.exact_id: key for paper in papers if (key := grants.key_of(paper))}
        ever_given = {fact.name.lower() for fact in grants.all}
        given_now: set[str] = set()
        new = []
        takes_one_over = False
        # A source's own key has the first claim, and the order of the list has no say.
        in_order = sorted(papers, key=lambda paper: (not paper.source_key, paper.id))
        for time, paper in enumerate(in_order, now()):
            if paper.exact_id in keys:
                continue
            key = next(
                key
                for key in key_choices(paper)
                if key.lower() not in given_now
                if key.lower() not in ever_given or self._may_take_over(paper, key, grants)
            )
            if holder := grants.holder(key):
                takes_one_over, time = True, max(holder.changed - 1, 0)
            new.append((Fact(Topic.CITATION_KEYS, paper.exact_id, key, Grant.GIVEN, time), paper))
            keys[paper.exact_id] = key
            given_now.add(key.lower())
        return _Giving(keys, new, takes_one_over)

    def _may_take_over(self, paper: Paper, key: str, grants: Grants) -> bool:
        """Only a key that the user's own file now gives to this paper."""
        if key != paper.source_key or paper.copied_at:
            return False
        if any((fact.subject, fact.name) == (paper.exact_id, key) for fact in grants.all):
            return False
        holder = grants.holder(key)
        return holder is None or self._has_left(holder, grants)

    def _has_left(self, grant: Fact, grants: Grants) -> bool:
        """Not a paper that is only on another machine, nor one outside `--from`."""
        is_elsewhere = not self._is_whole_library or grants.has_arrived(grant)
        return not is_elsewhere and not grants.is_in_library(grant)

    def _clashes(self, connection: sqlite3.Connection) -> list[_Clash]:
        grants = self._grants(connection)
        clashes = []
        for grant in grants.contested():
            paper = grants.paper_of(grant)
            if paper and grants.key_of(paper) != grant.name:
                holder = grants.holder(grant.name) or grant
                winner = None if holder in grants.made_to(paper) else grants.title_of(holder)
                clashes.append(_Clash(grant, paper, grants.title_of(grant), winner))
        return clashes


def _about_displaced(new: list[tuple[Fact, Paper]]) -> list[str]:
    displaced = [
        f"{paper.source_key} as {grant.name}"
        for grant, paper in new
        if not paper.bibliography_keys  # An export tells of those each time.
        if paper.source_key != grant.name and SAFE_KEY.fullmatch(paper.source_key or "")
    ]
    named = shortened(displaced, MOST_NAMED)
    return [f"Another paper has had your file's key, so cite {named}"] if displaced else []
