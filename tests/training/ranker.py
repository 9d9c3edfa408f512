"""Trains the ranker: `python -m tests.training.ranker`.

Needs the `train` extra and the shared data. Each query goes through the default search, which hands
over its candidates. LambdaRank learns from those that are not held out, for sentences on top of a
linear model. `python -m tests.bench ranking relevance` judges by the others.
"""

import argparse
import random
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import lightgbm
import numpy as np
from scipy.optimize import minimize

from index.search.rank import ranker
from index.search.rank.features import FEATURES, measured
from index.search.rank.ranker import LEAVES, MODEL_FILE, Trees
from tests.bench.common import CORPUS, open_library, read_lines, write_lines
from tests.bench.ranking import without_the_table
from tests.training import queries

TREES = 200
SETTINGS = {
    "objective": "lambdarank",
    "num_leaves": LEAVES,
    "learning_rate": 0.07,
    "min_data_in_leaf": 40,
    "feature_fraction": 0.5,
    "bagging_fraction": 0.8,
    "bagging_freq": 1,
    "monotone_constraints_method": "advanced",
    "lambda_l2": 5,
    "label_gain": [0, 1, 2, 3, 4],
    "lambdarank_truncation_level": 20,
    "monotone_constraints": [feature.direction for feature in FEATURES.values()],
    "use_missing": False,
    "deterministic": True,
    "force_row_wise": True,
    "verbose": -1,
}
PENALTY = 3
BOUNDS = {1: (0, None), 0: (None, None), -1: (None, 0)}  # of a slope, by its direction
LINEAR_SHARE = 0.7  # of the fitted slopes; the trees make up for the rest
MADE_QUERIES = 500  # of each kind
QUOTATIONS = 1500
PHRASES = 1500
SMALL_LIBRARY = 1900  # papers
THINNED_SHARE = 0.15
WEIGHTS = {"topics": 2, "reading lists": 3, "cranfield": 4, "scifact": 3, "known names": 0.4}


class Group(NamedTuple):
    """One query's candidates."""

    example: queries.Example
    rows: np.ndarray  # (features, candidates)
    grades: np.ndarray
    is_sentence: bool


def groups_of(library, examples):
    """A query teaches nothing where a rule decides it, or where no candidate is an answer."""
    examples = list(examples)
    papers = library.search("").results.papers
    held_out = [doc for each in examples if each.is_held_out for doc in each.grades(papers)]
    asked = []

    def by_words(candidates):
        asked.append(candidates)
        return candidates.words[candidates.docs]

    with patch.object(ranker, "model_scores", by_words):
        for example in examples:
            grades = example.grades(papers)
            asked.clear()
            if grades and not example.is_held_out:
                library.search(example.query)
            for candidates in asked[-1:]:
                reading = candidates.reading
                is_left = ~np.isin(candidates.docs, sum(reading.titled, reading.known_by_all))
                found = np.array([grades.get(doc, 0) for doc in candidates.docs.tolist()])
                if example.kind not in ("cranfield", "scifact"):
                    is_left &= (found == 0) | ~np.isin(candidates.docs, held_out)
                if found[is_left].any() and not reading.referred_to:
                    rows = measured(candidates)[:, is_left]
                    yield Group(example, rows, found[is_left], reading.is_sentence)


def small_library(work, records):
    """It has no importance. The described papers are in it."""
    described = {term for each in queries.descriptions() for _, term in each.answers}
    chosen = [record for record in records if queries.term_of(record["title"]) in described]
    chosen += random.Random(0).sample(records, SMALL_LIBRARY - len(chosen))
    return open_library(work / "small", write_lines(work / "small.jsonl", chosen))


def thin_out(library, examples):
    """As a small library is: no importance, and few followers beside each answer."""
    papers = library.search("").results.papers
    papers.importance = np.zeros_like(papers.importance)
    papers.findable = np.random.default_rng(0).random(papers.snapshot.size) < THINNED_SHARE
    papers.findable[[doc for each in examples for doc in each.grades(papers)]] = True


def all_groups(work):
    records = list(read_lines(CORPUS))
    corpus = open_library(work / "corpus", CORPUS)
    written = [*queries.shared(), *queries.topics(), *queries.descriptions()]
    papers = list(corpus.search("").top())
    made = [*queries.made_from(papers, MADE_QUERIES), *queries.quotations(papers, QUOTATIONS)]
    yield from groups_of(corpus, [*written, *made[::2], *queries.names_with_a_word(records)])
    with without_the_table(work / "corpus", CORPUS) as bare:
        yield from groups_of(bare, [*written, *made[1::2], *queries.known_names()])
    with without_the_table(work / "corpus", CORPUS) as thinned:
        names = [*(each for each in written if each.kind == "names"), *queries.known_names()]
        names += queries.acronyms(thinned.search("").results.papers)
        thin_out(thinned, names)
        yield from groups_of(thinned, names)

    small = small_library(work, records)
    papers = list(small.search("").top())
    made = [*queries.made_from(papers, MADE_QUERIES // 2), *queries.phrases(papers, PHRASES)]
    yield from groups_of(small, [*queries.descriptions(), *made])
    for name in ("cranfield", "scifact"):
        path = write_lines(work / f"{name}.jsonl", queries.collection(name))
        yield from groups_of(open_library(work / name, path), queries.judged(name))


def dataset(groups):
    """Each candidate's features, grade and weight, and each query's number of candidates."""
    sizes = np.array([len(group.grades) for group in groups])
    weights = [WEIGHTS.get(group.example.kind, 1) for group in groups]
    rows = np.concatenate([group.rows.T for group in groups])
    grades = np.concatenate([group.grades for group in groups])
    return rows, grades, np.repeat(weights, sizes), sizes


def fit_slopes(groups):
    """By the cross-entropy of picking an answer from each query's candidates."""
    rows, grades, weights, sizes = dataset(groups)
    starts = sizes.cumsum() - sizes

    def by_query(combine, values):
        return np.repeat(combine.reduceat(values, starts), sizes, axis=0)

    rows = rows - by_query(np.add, rows.astype(float)) / np.repeat(sizes, sizes)[:, None]
    spreads = np.maximum(rows.std(axis=0), 1e-3)
    rows /= spreads
    wanted = grades / by_query(np.add, grades)

    def loss_and_gradient(slopes):
        scores = rows @ slopes
        scores -= by_query(np.maximum, scores)
        logarithms = scores - np.log(by_query(np.add, np.exp(scores)))
        loss = PENALTY * slopes @ slopes - (weights * wanted) @ logarithms
        return loss, 2 * PENALTY * slopes + rows.T @ (weights * (np.exp(logarithms) - wanted))

    bounds = [BOUNDS[feature.direction] for feature in FEATURES.values()]
    best = minimize(loss_and_gradient, np.zeros(len(FEATURES)), jac=True, bounds=bounds)
    return (LINEAR_SHARE * best.x / spreads).astype(np.float32)


def fit(groups):
    slopes = fit_slopes([group for group in groups if group.is_sentence])
    rows, grades, weights, sizes = dataset(groups)
    linear = np.concatenate([slopes @ group.rows * group.is_sentence for group in groups])
    data = lightgbm.Dataset(rows, grades, weight=weights, group=sizes, init_score=linear)
    booster = lightgbm.train(SETTINGS, data, TREES)
    trees = as_arrays(booster, slopes)
    sample = rows[::100]
    assert np.allclose(
        trees.scores(sample.T, is_sentence=False), booster.predict(sample), atol=1e-4
    )
    return trees, booster.feature_importance("gain")


def as_arrays(booster, slopes):
    roots = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    shape = (LEAVES - 1, len(roots))
    trees = Trees(
        np.zeros(shape, np.uint8),
        np.zeros(shape, np.float32),
        np.zeros(shape, np.uint16),
        np.zeros((len(roots), LEAVES), np.float32),
        slopes,
    )

    def fill(node, tree, first_leaf):
        """Returns the next leaf's number. A split is numbered by its last leaf on the left."""
        if "leaf_value" in node:
            trees.values[tree, first_leaf] = node["leaf_value"]
            return first_leaf + 1
        middle = fill(node["left_child"], tree, first_leaf)
        trees.features[middle - 1, tree] = node["split_feature"]
        trees.thresholds[middle - 1, tree] = rounded_down(node["threshold"])
        trees.left_leaves[middle - 1, tree] = (1 << middle) - (1 << first_leaf)
        return fill(node["right_child"], tree, middle)

    for tree, root in enumerate(roots):
        fill(root, tree, 0)
    return trees


def rounded_down(threshold):
    single = np.float32(threshold)
    return single if float(single) <= threshold else np.nextafter(single, -np.inf)


def save(trees):
    np.savez(MODEL_FILE, names=list(FEATURES), **trees._asdict())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, help="keep the libraries here between runs")
    with tempfile.TemporaryDirectory() as temporary:
        groups = []
        for group in all_groups(parser.parse_args().work or Path(temporary)):
            groups.append(group)
            if len(groups) % 500 == 0:
                print(f"{len(groups):,} queries searched", flush=True)
    trees, gains = fit(groups)
    save(trees)

    print(Counter(group.example.kind for group in groups))
    for gain, name in sorted(zip(gains / gains.sum(), FEATURES, strict=True), reverse=True):
        print(f"{gain:6.1%}  {name}")


if __name__ == "__main__":
    main()
