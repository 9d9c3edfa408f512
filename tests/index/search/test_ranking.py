"""Each signal, on two papers that it alone tells apart. Without it the decoy would come first."""

import pytest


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
