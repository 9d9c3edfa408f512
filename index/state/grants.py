"""Which paper has which citation key, once the facts of all machines are put together."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from index.model import Paper
from index.state import copies
from index.state.facts import Fact, Grant, Topic
from index.state.snapshot import Snapshot
from index.state.storage import schema

LONGEST_TITLE = 50

DocsByExactId = Callable[[Iterable[str]], dict[str, int]]
"""Of those that are in the library, marked papers whose source is gone included."""


class Grants:
    def __init__(
        self, connection: sqlite3.Connection, snapshot: Snapshot, docs_of: DocsByExactId
    ) -> None:
        facts = schema.facts_in(connection, Topic.CITATION_KEYS)
        self.all = sorted(facts, key=lambda fact: (fact.changed, fact.subject, fact.name))
        self.live = [fact for fact in self.all if fact.value is not Grant.WITHDRAWN]
        self._connection = connection
        self._ids_of = snapshot.ids_of
        self._docs = docs_of({id for fact in self.live for id in snapshot.ids_of(fact.subject)})
        # BibTeX takes keys that differ only in case for the same.
        self._first = {fact.name.lower(): fact for fact in reversed(self.live)}
        self._by_subject: dict[str, list[Fact]] = defaultdict(list)
        for fact in self.live:
            self._by_subject[fact.subject].append(fact)

    def holder(self, key: str) -> Fact | None:
        """The earliest grant of the key, which is the one that stands."""
        return self._first.get(key.lower())

    def made_to(self, paper: Paper) -> list[Fact]:
        """Best first: the latest that the user chose, or else the first that was given."""
        ids = {id for own in (paper.exact_id, *paper.exact_ids) for id in self._ids_of(own)}
        if len({self._docs[id] for id in ids if id in self._docs}) > 1:
            ids = set(paper.exact_ids)  # They were one paper, and are two in this library.
        grants = [fact for id in ids for fact in self._by_subject.get(id, ())]
        return sorted(grants, key=_precedence)

    def key_of(self, paper: Paper) -> str | None:
        """Not one that another paper had first."""
        own = self.made_to(paper)
        return next((fact.name for fact in own if self.holder(fact.name) in own), None)

    def is_in_library(self, grant: Fact) -> bool:
        return not self._docs.keys().isdisjoint(self._ids_of(grant.subject))

    def has_arrived(self, grant: Fact) -> bool:
        return not copies.arrivals(self._connection).isdisjoint(self._ids_of(grant.subject))

    def contested(self) -> list[Fact]:
        """Those that share their key or their paper with another."""
        per_paper = Counter(self._ids_of(fact.subject) for fact in self.live)
        return [
            fact
            for fact in self.live
            if self.holder(fact.name) != fact or per_paper[self._ids_of(fact.subject)] > 1
        ]

    def paper_of(self, grant: Fact) -> Paper | None:
        own = copies.newest_paper(self._connection, [grant.subject])
        return own or copies.newest_paper(self._connection, self._ids_of(grant.subject))

    def title_of(self, grant: Fact) -> str:
        """For a message."""
        paper = self.paper_of(grant)
        if paper is None:
            return "a paper that has left the library"
        title = paper.headline
        return f"'{title[:LONGEST_TITLE]}…'" if len(title) > LONGEST_TITLE else f"'{title}'"


def _precedence(fact: Fact) -> tuple[int, str]:
    return -fact.changed if fact.value is Grant.CHOSEN else fact.changed + 1, fact.name
