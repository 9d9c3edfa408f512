"""BM25F, with the same formula and constants as Whoosh's."""

from math import log

from index.store.arrayfile import Array
from index.store.evaluate.hits import Hits
from index.store.snapshot import Snapshot

K1 = 1.2
B = 0.75


def idf(frequency: int, library_size: int) -> float:
    return log(max(library_size, 1) / (frequency + 1)) + 1


class Bm25:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._penalties: dict[str, Array] = {}

    def hits(self, field: str, docs: Array, counts: Array, frequency: int) -> Hits:
        """`docs` hold a term `counts` times each. `frequency` is how many documents do in all."""
        penalties = self.length_penalties(field).take(docs)
        highest = idf(frequency, self._snapshot.size) * (K1 + 1)
        scores = highest * counts / (counts + penalties)
        return Hits(docs, scores)

    def length_penalties(self, field: str) -> Array:
        """(documents,): how often a term must occur in each to get half of its highest score."""
        if field not in self._penalties:
            lengths = self._snapshot.lengths(field)
            mean_length = lengths.mean() if lengths.any() else 1
            length_effect = B * lengths / mean_length
            self._penalties[field] = K1 * (1 - B + length_effect)
        return self._penalties[field]
