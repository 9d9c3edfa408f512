"""Papers as weighted bags of stems: what "more like this", prose search and triage have in common."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import log, sqrt

from whoosh import query as q

from index.search.analysis import STOP_WORDS, stem, stems_of, words
from index.search.evaluate import Evaluator
from index.search.schema import TEXT
from index.store.snapshot import Snapshot

Vector = dict[str, float]

STOP_STEMS = frozenset(map(stem, STOP_WORDS))


def content_stems(text: str) -> list[str]:
    """In order, with "" standing for each stop word or number, so that neighbours can still be told."""
    return [
        "" if term in STOP_STEMS or term.replace(".", "").isdigit() else term
        for term in stems_of(text)
    ]


def spellings(text: str, terms: Iterable[str]) -> list[str]:
    """Stems, and pairs of stems with a space between, as the text first spells them. Absent ones are left out."""
    spelled = words(text)
    found: dict[str, str] = {}
    for word, following in zip(spelled, [*spelled[1:], ""], strict=False):
        found.setdefault(stem(word), word)
        found.setdefault(f"{stem(word)} {stem(following)}", f"{word} {following}")
    return [found[term] for term in terms if term in found]


def strongest(vector: Mapping[str, float], most: int) -> list[str]:
    return sorted(vector, key=lambda term: (-vector[term], term))[:most]


def dot(one: Vector, other: Vector) -> float:
    return sum(weight * other[term] for term, weight in one.items() if term in other)


def any_of(vector: Mapping[str, float]) -> q.Query:
    return q.Or([q.Term(TEXT, term, weight) for term, weight in vector.items()])


class Weigher:
    def __init__(self, snapshot: Snapshot, evaluator: Evaluator) -> None:
        self._snapshot = snapshot
        self._evaluator = evaluator

    def idf(self, term: str) -> float:
        return self._evaluator.idf(self._snapshot.frequency(TEXT, term))

    def vector(self, text: str) -> Vector:
        """TF-IDF, of length one."""
        counts = Counter(filter(None, content_stems(text)))
        weights = {term: (1 + log(count)) * self.idf(term) for term, count in counts.items()}
        length = sqrt(sum(weight * weight for weight in weights.values())) or 1
        return {term: weight / length for term, weight in weights.items()}

    def telling(self, text: str, most: int) -> Vector:
        """The stems that best set the text apart, among those that at least two papers use."""
        vector = {
            t: weight
            for t, weight in self.vector(text).items()
            if self._snapshot.frequency(TEXT, t) > 1
        }
        return {term: vector[term] for term in strongest(vector, most)}
