"""What the model must have learned, each on two papers that nothing else tells apart."""

import numpy as np
import pytest

from index.errors import Problem
from index.search.rank.features import FEATURES
from index.search.rank.ranker import LEAVES, Trees, shipped_trees


def paper(title, abstract):
    return {"title": title, "abstract": abstract}


def titles(results):
    return [found.title for found in results.top()]


@pytest.mark.parametrize(
    ("query", "decoy", "meant"),
    [
        pytest.param(
            "sieves ",
            paper("First", "A sieve, sand, sand."),
            paper("Second", "A sieve, sieve, sieve."),
            id="matched words",
        ),
        pytest.param(
            "pebble ",
            paper("One sieve", "We sort pebble."),
            paper("One pebble", "We sort sieve."),
            id="words in the title",
        ),
        pytest.param(
            "optimization ",
            paper("First", "We study optimism."),
            paper("Second", "We study optimization."),
            id="exact spelling",
        ),
        pytest.param(
            "physics informed ",
            paper("First", "A physics informed sieve."),
            paper("Second", "A physics-informed sieve."),
            id="hyphenated spelling",
        ),
        pytest.param(
            "peb",
            paper("First", "A pebble, sand, sand."),
            paper("Second", "A pebble, pebble, pebble."),
            id="common completions",
        ),
        pytest.param(
            "pebble sieve ",
            paper("First", "A sieve pebble."),
            paper("Second", "A pebble sieve."),
            id="word pairs",
        ),
        pytest.param(
            "sorting pebbles ",
            paper("Sorting pebbles quickly", "On sorting pebbles."),
            paper("Sorting pebbles", "On a sieve for sand."),
            id="the paper's name",
        ),
    ],
)
def test_a_signal_of_typed_search(library_of, query, decoy, meant):
    results = library_of([decoy, meant]).search(query)
    assert titles(results) == [meant["title"], decoy["title"]]


@pytest.mark.parametrize(
    ("decoy", "meant"),
    [
        pytest.param(
            paper("One brick", "A sand sieve, a pebble."),
            paper("One pebble", "A sand sieve, a brick."),
            id="words in the title",
        ),
        pytest.param(
            paper("First", "A sieve pebble."),
            paper("Second", "A pebble sieve."),
            id="word pairs",
        ),
    ],
)
def test_a_signal_of_prose_search(library_of, decoy, meant):
    results = library_of([decoy, meant]).search("Is there a pebble sieve?", prose=True)
    assert titles(results) == [meant["title"], decoy["title"]]


def test_prose_feedback_raises_a_paper_that_resembles_the_best_ones(library_of):
    best = [
        paper(f"Best{number}", f"Erosion, erosion: glacier moraine fjord site{number}.")
        for number in range(5)
    ]
    decoy = paper("Decoy", "Erosion: voter trust ballot polls.")
    alike = paper("Alike", "Erosion: glacier moraine fjord drift.")
    results = library_of([*best, decoy, alike]).search("erosion", prose=True)
    assert titles(results)[5:] == ["Alike", "Decoy"]


def test_words_in_a_row_are_a_quotation(library_of):
    decoy = paper("Sieves for the sand of a beach", "A beach has sand. We use sieves for it.")
    meant = paper("Second", "It is known that we use sieves for the sand of a beach in summer.")
    assert titles(library_of([decoy, meant]).search("we use sieves for the sand"))[0] == "Second"


def test_a_model_that_was_trained_on_other_features_is_refused(monkeypatch):
    assert len(shipped_trees().slopes) == len(FEATURES)
    monkeypatch.setitem(FEATURES, "untrained", FEATURES["meaning"])
    with pytest.raises(Problem, match=r"tests\.training\.ranker"):
        shipped_trees.__wrapped__()


def test_the_trees_take_each_row_to_its_leaf():
    """The root parts two leaves from the third, by the first feature; the second parts those."""
    trees = Trees(
        features=np.array([[1], [0]]),
        thresholds=np.array([[0.5], [2.0]]),
        left_leaves=np.array([[0b01], [0b11]], np.uint16),
        values=np.array([[10, 20, 30] + [0] * (LEAVES - 3)]),
        slopes=np.array([1, 0]),
    )
    rows = np.array([[2, 0.5], [2, 1], [3, 0], [3, 1]]).T
    assert trees.scores(rows, is_sentence=False).tolist() == [10, 20, 30, 30]
    assert trees.scores(rows, is_sentence=True).tolist() == [12, 22, 33, 33]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("DEPTH IS NOT WIDTH", ["Depth is not Width"]),
        ("DEPTH IS NOT WID", ["Depth is not Width"]),
        ("MAPS NOT CHARTS", ["Maps, not Charts"]),
        ("DEPTH NOT WIDTH", ["Maps, not Charts"]),
        ("SHAP", ["Depth is not Width"]),
        ("SHAPE", ["Maps, not Charts"]),
    ],
)
def test_words_in_capitals(library_of, query, expected):
    papers = [
        paper("Depth is not Width", "We compare them by SHAP."),
        paper("Maps, not Charts", "We map the depth and shape of harbours."),
    ]
    assert titles(library_of(papers).search(query)) == expected
