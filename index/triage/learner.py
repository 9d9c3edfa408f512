"""Orders papers by their likeness to examples: ridge regression on words and word pairs.

The model's strongest words pick a shortlist through the index, and only the shortlist is read and
scored exactly.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from index.indexing.contents.papers import Papers, searchable_text
from index.model import Paper
from index.search.highlight import Highlights
from index.search.results import MOST_REASONS, Results
from index.search.tfidf import TfIdf, Vector, damped, spellings
from index.store.arrayfile import Array
from index.store.hits import Hits, best_slots
from index.text.terms.analysis import stems_of

PAIR_WEIGHT = 0.9
PENALTY = 3.0
TOLERANCE = 1e-3  # of the targets' length
MOST_STEPS = 30
# Papers from all over the library stand for everything else, so that common words count for little.
BACKGROUND_PAPERS = 200
BACKGROUND_TRUST = 0.3
SHORTLIST = 100  # papers
SHORTLIST_STEMS = 150  # They pick the shortlist,
SHORTLIST_FEATURES = 450  # and are taken from this many of the strongest features.
LIKED_FEATURES = 600  # A paper's reasons are among this many of the most favourable features.
HIGHLIGHTED_FEATURES = 12
FAVOURED = 25  # papers that a prior alone puts on the shortlist
LEAST_COSINE = 0.06  # About one in 300 papers on other subjects has more.

Source = int | str  # a document's number, or a text that is in no document

_NO_WORDS = ""  # The one feature of a paper that has no other, so that no row is empty.


class Example(NamedTuple):
    source: Source
    target: float
    trust: float = 1.0  # how much it counts


class FeatureMatrix(NamedTuple):
    """A row for each paper, end to end, as one entry for each feature that it has."""

    sizes: Array  # (rows,)
    columns: Array  # (entries,)
    values: Array  # (entries,): TF-IDF, of length one in each row

    def times(self, by_column: Array) -> Array:
        """(rows,): each row's dot product with a dense vector."""
        products = self.values * by_column.take(self.columns)
        return np.add.reduceat(products, self.sizes.cumsum() - self.sizes)

    def weighted_sum(self, by_row: Array, width: int) -> Array:
        """(width,): the sum of the rows, each times its weight."""
        products = self.values * by_row.repeat(self.sizes)
        return np.bincount(self.columns, products, minlength=width)


class Features:
    """Reads each paper once, so that a new ranking costs little but the solve.

    A feature gets the next column when it is first met.
    """

    def __init__(self, papers: Papers) -> None:
        self.papers = papers
        self.tfidf = TfIdf(papers)
        self.names: list[str] = []  # by column: a stem, or two with a space between
        self.rows: dict[Source, tuple[Array, Array]] = {}  # each one's columns and values
        self._columns: dict[str, int] = {}

    def matrix(self, sources: Sequence[Source]) -> FeatureMatrix:
        columns, values = zip(*map(self._row, sources), strict=True)
        sizes = np.array(list(map(len, columns)))
        return FeatureMatrix(sizes, np.concatenate(columns), np.concatenate(values))

    def _row(self, source: Source) -> tuple[Array, Array]:
        if source not in self.rows:
            weights = self._weights(source)
            columns = np.array([self._column(name) for name in weights])
            values = np.array(list(weights.values()))
            self.rows[source] = columns, values / np.linalg.norm(values)
        return self.rows[source]

    def _column(self, name: str) -> int:
        if name not in self._columns:
            self._columns[name] = len(self.names)
            self.names.append(name)
        return self._columns[name]

    def _weights(self, source: Source) -> Vector:
        text = source if isinstance(source, str) else searchable_text(self.papers.at(source))
        stems = stems_of(text)
        weights = self.tfidf.weights(stems)
        idf = {stem: self.tfidf.idf(stem) for stem in weights}
        for (first, second), count in Counter(pairwise(stems)).items():
            if first in idf and second in idf:
                # The index counts no pairs, but a pair is rarer than its rarer word.
                pair_idf = max(idf[first], idf[second]) + 1
                weights[f"{first} {second}"] = PAIR_WEIGHT * damped(count) * pair_idf
        return weights or {_NO_WORDS: 1.0}


class Taste:
    """What was learned from one set of examples."""

    def __init__(self, weights: Array, features: Features) -> None:
        self._weights = weights
        self._features = features
        self._liked = [features.names[column] for column in _highest(weights, LIKED_FEATURES)]

    def rank(self, pool: Results, prior: Array | None = None) -> Results:
        """The likeliest first. `prior` has a score to add for each document."""
        docs = pool.hits.docs
        hits = Hits(docs, self._scores(docs, prior)) if len(docs) else pool.hits
        shown = filter(None, self._liked[:HIGHLIGHTED_FEATURES])
        highlights = Highlights(tuple(feature.split()) for feature in shown)
        return Results(pool.papers, hits, "interest", pool.notes, highlights, self._reasons)

    def alike(self, ranked: Results) -> Array:
        """(documents,): those of a ranked list that are more than faintly like the examples.

        The cosine with the model, unlike its score, hardly depends on how many there were.
        """
        least = LEAST_COSINE * np.linalg.norm(self._weights)
        found = np.zeros(ranked.papers.snapshot.size, bool)
        for start in range(0, len(ranked), SHORTLIST):
            docs = ranked.ordered(start + SHORTLIST)[start:]
            found[docs] = self._exact_scores(docs.tolist()) > least
            if not found[docs].any():
                break
        return found

    def _scores(self, docs: Array, prior: Array | None) -> Array:
        """(docs,): exact for the shortlist, which is lifted above the rough scores of the rest."""
        scores = self._rough_scores.take(docs)
        size = min(SHORTLIST, len(docs))
        shortlist = np.argpartition(-scores, size - 1)[:size]
        if prior is not None:
            favoured = _highest(prior.take(docs), FAVOURED)
            shortlist = np.union1d(shortlist, np.array(favoured, np.intp))
        exact = self._exact_scores(docs[shortlist].tolist())
        if prior is not None:
            exact += prior.take(docs[shortlist])
        scores[shortlist] = exact - exact.min() + scores.max() + 1
        return scores

    @cached_property
    def _rough_scores(self) -> Array:
        """(documents,): the model cut down to its strongest stems, on BM25F in place of TF-IDF."""
        names = self._features.names
        strongest = _highest(np.abs(self._weights), SHORTLIST_FEATURES)
        stems = [column for column in strongest if not _is_pair(names[column])][:SHORTLIST_STEMS]
        weights = {names[column]: self._weights[column] for column in stems}
        return self._features.tfidf.scores(weights)

    def _exact_scores(self, docs: list[int]) -> Array:
        matrix = self._features.matrix(docs)
        # These papers may bring features that the fit never saw, and those count for nothing.
        unseen = len(self._features.names) - len(self._weights)
        return matrix.times(np.pad(self._weights, (0, unseen)))

    def _reasons(self, paper: Paper) -> list[str]:
        """The liked words and pairs that the paper holds, without the words that a pair repeats."""
        with_spares = spellings(searchable_text(paper), self._liked)[: 2 * MOST_REASONS]
        in_pairs = {word for pair in filter(_is_pair, with_spares) for word in pair.split()}
        return [reason for reason in with_spares if reason not in in_pairs][:MOST_REASONS]


def learn(examples: Sequence[Example], known: Array, features: Features) -> Taste:
    """The documents in the mask `known` do not stand for everything else."""
    library = np.flatnonzero(features.papers.present)
    step = max(1, len(library) // BACKGROUND_PAPERS)
    spread = library[::step][:BACKGROUND_PAPERS]
    background = [Example(doc, 0.0, BACKGROUND_TRUST) for doc in spread[~known[spread]].tolist()]
    return Taste(_fit([*examples, *background], features), features)


def _fit(examples: Sequence[Example], features: Features) -> Array:
    """(features,): the model's weights. Solved in the dual, by a few passes over the examples."""
    matrix = features.matrix([example.source for example in examples])
    width = len(features.names)
    targets = np.array([example.target for example in examples])
    penalties = PENALTY / np.array([example.trust for example in examples])

    def kernel_times(by_example: Array) -> Array:
        intercept = by_example.sum()
        likeness = matrix.times(matrix.weighted_sum(by_example, width))
        product: Array = likeness + intercept + penalties * by_example
        return product

    return matrix.weighted_sum(_solve(kernel_times, targets, penalties + 1), width)


def _solve(times: Callable[[Array], Array], wanted: Array, diagonal: Array) -> Array:
    """The vector that `times` takes to `wanted`, by conjugate gradients."""
    solution = np.zeros(len(wanted))
    residual = wanted.copy()
    direction = residual / diagonal
    size = residual @ direction
    for _ in range(MOST_STEPS):
        image = times(direction)
        step = size / (direction @ image)
        solution += step * direction
        residual -= step * image
        if np.linalg.norm(residual) <= TOLERANCE * np.linalg.norm(wanted):
            break
        size, last_size = residual @ (residual / diagonal), size
        direction = residual / diagonal + size / last_size * direction
    return solution


def _highest(values: Array, most: int) -> list[int]:
    """The places of the highest values above zero, the highest first."""
    places = np.flatnonzero(values > 0)
    found: list[int] = places[best_slots(values[places], most)].tolist()
    return found


def _is_pair(feature: str) -> bool:
    return " " in feature
