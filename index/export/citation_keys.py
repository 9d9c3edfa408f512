"""The keys that papers are cited by. A manuscript holds them, so a paper keeps its own for good."""

import re
import sqlite3
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from index.errors import Problem
from index.model import Paper
from index.model.ids import ID_LENGTH, SAFE_KEY, default_key, default_keys, with_key
from index.state import copies, earlier_files
from index.state.facts import KEYS_MAY_CLASH, Fact, Grant, Topic, after, now
from index.state.snapshot import Snapshot
from index.state.storage import schema
from index.state.storage.change import Change
from index.state.store import StateStore
from index.text.person_name import split_names
from index.text.safe import safe_line, shortened

MOST_NAMED = 3
MOST_TITLE_WORDS = 3
LONGEST_PIECE = 24  # of a key
LONGEST_TITLE = 50  # in a message

_TOLD = "key clashes told"  # a local value
_SKIPPED_WORDS = frozenset(
    """
    a an the on of in to for from with by at and or is are do does can how what when why toward
    towards
    """.split()
)
# The letters that Unicode does not take apart into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})

DocsByExactId = Callable[[Iterable[str]], dict[str, int]]
"""Of those that are in the library, marked papers whose source is gone included."""


class _Grants:
    """Which paper has which key, once the facts of all machines are put together."""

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

    def is_here_or_elsewhere(self, grant: Fact) -> bool:
        """Whether its paper is in the library, or has come from another machine."""
        arrivals = copies.arrivals(self._connection)
        return any(id in self._docs or id in arrivals for id in self._ids_of(grant.subject))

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


class _Giving(NamedTuple):
    keys: dict[str, str]  # by exact id
    new: list[tuple[Fact, Paper]]
    takes_one_over: bool


class CitationKeys:
    """Those of the format `cite`, which are given on first use."""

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
        for grant, paper, news in self._store.read(self._clashes):
            if (clash := f"{grant.subject} {grant.name}") not in told:
                told.add(clash)
                self._store.warn(f"{news} as {self.give([paper], [])[paper.exact_id]}")

        def edit(change: Change) -> None:
            change.set_local(_TOLD, sorted(told))
            change.set_local(KEYS_MAY_CLASH, None)

        with suppress(Problem):
            self._store.write(edit)

    def _grants(self, connection: sqlite3.Connection) -> _Grants:
        return _Grants(connection, self._snapshot, self._docs)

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

    def _may_take_over(self, paper: Paper, key: str, grants: _Grants) -> bool:
        """Only a key that the user's own file now gives to this paper."""
        if key != paper.source_key or paper.copied_at:
            return False
        if any((fact.subject, fact.name) == (paper.exact_id, key) for fact in grants.all):
            return False
        holder = grants.holder(key)
        return holder is None or self._has_left(holder, grants)

    def _has_left(self, grant: Fact, grants: _Grants) -> bool:
        """Not a paper that is only on another machine, nor one outside `--from`."""
        return self._is_whole_library and not grants.is_here_or_elsewhere(grant)

    def _clashes(self, connection: sqlite3.Connection) -> list[tuple[Fact, Paper, str]]:
        """Each grant that does not stand, its paper, and the news of it up to the paper's key."""
        grants = self._grants(connection)
        clashes = []
        for grant in grants.contested():
            paper, key = grants.paper_of(grant), grant.name
            if not paper or grants.key_of(paper) == key:
                continue
            holder = grants.holder(key) or grant
            news = f"Two papers had the citation key {key}. It stays with {grants.title_of(holder)}"
            if holder in grants.made_to(paper):
                news = f"One paper had two citation keys, and {key} is no longer used"
            clashes.append((grant, paper, f"{news}; cite {grants.title_of(grant)}"))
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


def key_choices(paper: Paper) -> Iterator[str]:
    """The source's own, then `li2025xecomla`, then that with more of the title. It never ends."""
    if paper.source_key and SAFE_KEY.fullmatch(paper.source_key):
        yield paper.source_key
    names = split_names(paper.authors, paper.kept_whole)
    surname = _plain(names[0].family) if names else ""
    key = f"{surname or _plain(paper.venue) or 'paper'}{paper.year or ''}"
    words = map(_plain, re.split(r"[\s:/—]", paper.headline))
    telling = [word for word in words if word and word not in _SKIPPED_WORDS]
    for word in telling[:MOST_TITLE_WORDS]:
        key += word
        yield key
    yield f"{key}-{paper.id[:4]}"
    for number in count(2):
        yield f"{key}-{paper.id[:4]}-{number}"


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    return re.sub("[^a-z0-9]", "", letters)[:LONGEST_PIECE]


def with_claimed_keys(
    papers: Iterable[Paper], store: StateStore, docs_of: DocsByExactId
) -> Iterator[Paper]:
    """Keeps each paper's key in the format `bibtex` as versions of it come and go.

    A paper's first claim stands. So does a key's, since works can pass one between them.
    """
    ids_of = store.snapshot().ids_of
    claims = store.facts(Topic.DEFAULT_KEYS)
    claims.sort(key=lambda claim: (-claim.changed, claim.subject, claim.name))  # The first last.
    firsts = {ids_of(claim.subject): claim for claim in claims}
    holders = {claim.name: ids_of(claim.subject) for claim in claims}
    docs = docs_of({id for ids in firsts if len(ids) > 1 for id in ids})
    for paper in papers:
        ids = ids_of(paper.exact_id)
        claim = firsts.get(ids)
        is_two_papers_now = len({docs[id] for id in ids if id in docs}) > 1
        if claim and not is_two_papers_now:
            key, spare = claim.name, claim.name[:-ID_LENGTH] + claim.subject
        else:
            key, spare = default_keys(paper)[0], default_key(paper.exact_id, paper.edition)
        paper = with_key(key if holders.get(key, ids) == ids else spare, paper)
        own = [key for key in paper.version_keys if holders.get(key, ids) == ids]
        yield replace(paper, version_keys=tuple(own))
