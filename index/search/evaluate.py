"""Evaluates Whoosh query objects with NumPy. Hits and BM25F scores are those of the stock searcher with no limit.

Each step takes the documents still in question (`within`), so the rarest clause of a query does most of the work.
"""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np
from whoosh import query as q

from index.store.arrayfile import Array
from index.store.segment import runs
from index.store.snapshot import Snapshot

K1 = 1.2
B = 0.75
SPARSE = 24  # A list of documents this many times shorter than another is looked up in it, not laid out in full.


class Hits(NamedTuple):
    docs: Array  # ascending
    scores: Array  # one for each

    def where(self, keep: Array) -> "Hits":
        return Hits(self.docs[keep], self.scores[keep])


NO_HITS = Hits(np.empty(0, np.int32), np.empty(0))


class Among(q.Query):  # type: ignore[misc]
    """Matches given documents: how marks, which the index knows nothing of, take part in a query."""

    def __init__(self, mask: Array) -> None:
        self.mask = mask


class Evaluator:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._size = snapshot.size
        self._norms: dict[str, Array] = {}
        self._has_deletions = not snapshot.live.all()

    def search(self, query: q.Query, within: Array | None = None) -> Hits:
        hits = self._run(query, within)
        return hits.where(self._snapshot.live[hits.docs]) if self._has_deletions else hits

    def raised(self, hits: Hits, extra: Hits) -> Hits:
        """The same hits, with the scores of some of them added to."""
        scores = hits.scores.copy()
        scores[self._slots(hits.docs, extra.docs)] += extra.scores
        return Hits(hits.docs, scores)

    def idf(self, frequency: int) -> float:
        return log(max(self._size, 1) / (frequency + 1)) + 1

    def bm25(self, field: str, docs: Array, counts: Array, frequency: int) -> Array:
        if field not in self._norms:
            lengths = self._snapshot.lengths(field)
            self._norms[field] = K1 * (
                1 - B + B * lengths / (lengths.sum() / max(self._size, 1) or 1)
            )
        scores: Array = (
            self.idf(frequency) * (K1 + 1) * counts / (counts + self._norms[field].take(docs))
        )
        return scores

    def _run(self, query: q.Query, within: Array | None) -> Hits:
        if within is not None and not len(within):
            return NO_HITS
        match query:
            case q.Term():
                hits = self._term(query.fieldname, query.text, within)
            case q.Or():
                hits = self._any([self._run(child, within) for child in query.subqueries])
            case q.And():
                hits = self._all(query.subqueries, within)
            case q.Phrase():
                hits = self.phrase(query.fieldname, tuple(query.words), within)
            case q.ConstantScoreQuery():
                docs = self._matching(query.child, within)
                return Hits(docs, np.full(len(docs), query.score))
            case q.AndMaybe():
                hits = self._run(query.a, within)
                return self.raised(hits, self._run(query.b, hits.docs))
            case q.AndNot():
                hits = self._run(query.a, within)
                keep = np.ones(len(hits.docs), bool)
                keep[self._slots(hits.docs, self._matching(query.b, hits.docs))] = False
                return hits.where(keep)
            case _:
                docs = self._matching(query, within)
                return Hits(docs, np.ones(len(docs)))
        return hits if query.boost == 1 else Hits(hits.docs, hits.scores * query.boost)

    def _matching(self, query: q.Query, within: Array | None) -> Array:
        match query:
            case q.Prefix():
                mask = self._snapshot.with_prefix(query.fieldname, query.text)
            case Among():
                mask = query.mask
            case q.Every():
                mask = self._snapshot.live
            case _ if query is q.NullQuery:
                return NO_HITS.docs
            case (
                q.Term()
                | q.Or()
                | q.And()
                | q.Phrase()
                | q.ConstantScoreQuery()
                | q.AndMaybe()
                | q.AndNot()
            ):
                return self._run(query, within).docs
            case _:
                raise NotImplementedError(type(query).__name__)
        return (
            np.flatnonzero(mask).astype(np.int32) if within is None else within[mask.take(within)]
        )

    def _slots(self, docs: Array, wanted: Array) -> Array:
        """Where in `docs` the documents that are also in `wanted` stand."""
        if not len(docs) or not len(wanted):
            return np.empty(0, np.intp)
        if len(wanted) * SPARSE < max(len(docs), self._size // 4):
            slots = docs.searchsorted(wanted)
            return slots.compress(docs.take(slots, mode="clip") == wanted)
        if len(docs) * SPARSE < len(wanted):
            return np.flatnonzero(wanted.take(wanted.searchsorted(docs), mode="clip") == docs)
        mask = np.zeros(self._size, bool)
        mask[wanted.astype(np.intp)] = True
        return np.flatnonzero(mask.take(docs))

    def _term(self, field: str, term: str, within: Array | None) -> Hits:
        docs, counts = self._snapshot.postings(field, term)
        if not (frequency := len(docs)):
            return NO_HITS
        if within is not None:
            if not len(slots := self._slots(docs, within)):
                return NO_HITS
            docs, counts = docs.take(slots), counts.take(slots)
        scorable = self._snapshot.schema[field].scorable
        return Hits(
            docs, self.bm25(field, docs, counts, frequency) if scorable else counts.astype(float)
        )

    def _any(self, parts: list[Hits]) -> Hits:
        parts = [part for part in parts if len(part.docs)]
        if len(parts) <= 1:
            return parts[0] if parts else NO_HITS
        docs = np.concatenate([part.docs for part in parts], dtype=np.intp)
        scores = np.concatenate([part.scores for part in parts])
        if len(docs) * SPARSE < self._size:
            order = docs.argsort(kind="stable")
            docs = docs[order]
            firsts = np.flatnonzero(np.concatenate([[True], docs[1:] != docs[:-1]]))
            return Hits(docs[firsts].astype(np.int32), np.add.reduceat(scores[order], firsts))
        found = np.zeros(self._size, bool)
        found[docs] = True
        distinct = np.flatnonzero(found)
        return Hits(distinct.astype(np.int32), np.bincount(docs, scores).take(distinct))

    def _all(self, children: Sequence[q.Query], within: Array | None) -> Hits:
        hits = None
        for child in sorted(children, key=self._estimate):
            found = self._run(child, within if hits is None else hits.docs)
            if hits is not None:
                earlier = hits.scores
                if len(found.docs) < len(hits.docs):
                    earlier = earlier.take(self._slots(hits.docs, found.docs))
                found = Hits(found.docs, found.scores + earlier)
            hits = found
        return hits or NO_HITS

    def _estimate(self, query: q.Query) -> int:
        """Roughly how many documents match. It only decides the order of work."""
        match query:
            case q.Term():
                return self._snapshot.frequency(query.fieldname, query.text)
            case q.Or():
                return max(map(self._estimate, query.subqueries), default=0)
            case q.And():
                return min(map(self._estimate, query.subqueries), default=0)
            case q.Phrase():
                return (
                    min(self._snapshot.frequency(query.fieldname, word) for word in query.words)
                    // 4
                )
            case q.AndMaybe() | q.AndNot():
                return self._estimate(query.a)
            case q.ConstantScoreQuery():
                return self._estimate(query.child)
            case q.Prefix():
                return int(
                    np.count_nonzero(self._snapshot.with_prefix(query.fieldname, query.text))
                )
        return self._size

    def phrase(self, field: str, words: tuple[str, ...], within: Array | None = None) -> Hits:
        """Whoosh scores a phrase as the sum of its words."""

        def find(among: Array | None = None) -> Hits:
            docs, _ = self.occurrences(field, words, among)
            return Hits(
                docs,
                sum((self._term(field, word, docs).scores for word in words), np.zeros(len(docs))),
            )

        key = ("phrase", field, words)
        if (
            within is not None
            and len(within) * SPARSE < self._size
            and key not in self._snapshot.cache
        ):
            return find(within)
        hits = self._snapshot.cache.get(key, find)
        return hits if within is None else hits.where(self._slots(hits.docs, within))

    def occurrences(
        self, field: str, words: Sequence[str], within: Array | None = None
    ) -> tuple[Array, Array]:
        """The documents that hold the words in a row, and how many times each does."""
        postings = [self._snapshot.postings(field, word) for word in words]
        rarest_first = sorted(range(len(words)), key=lambda place: len(postings[place][0]))
        docs = within
        for place in rarest_first:
            holders = postings[place][0]
            docs = holders if docs is None else holders.take(self._slots(holders, docs))
        assert docs is not None
        starts = None  # document << 17 | where the phrase would end, ascending
        for place in rarest_first:
            if not len(docs):
                return docs, docs
            holders, counts = postings[place]
            positions, firsts = self._snapshot.positions(field, words[place])
            slots = self._slots(holders, docs)
            sizes = counts.take(slots)
            keys = np.repeat((docs.astype(np.int64) << 17) + (len(words) - place), sizes)
            keys += positions.take(runs(firsts.take(slots), sizes))
            if starts is None:
                starts = keys
                continue
            # Both lists are sorted, so a stable sort is one linear merge, and a shared key shows as a repeat.
            both = np.concatenate([starts, keys])
            both.sort(kind="stable")
            starts = both[1:][both[1:] == both[:-1]]
            docs = _distinct((starts >> 17).astype(np.int32))
        assert starts is not None
        return docs, np.diff(starts.searchsorted(docs.astype(np.int64) << 17), append=len(starts))


def _distinct(ascending: Array) -> Array:
    keep = np.ones(len(ascending), bool)
    keep[1:] = ascending[1:] != ascending[:-1]
    return ascending[keep]
