"""A well-known name, or an entry's key, finds a paper that never uses it."""

import hashlib

import pytest

from index.indexing.contents import manifest
from index.indexing.contents.known_names import NAMES_FILE, all_rows, rows_for
from index.text.terms.analysis import closed_up
from tests.history import paper

RESNET = "Deep Residual Learning for Image Recognition"
ZERO = "ZeRO: Memory Optimizations Toward Training Trillion Parameter Models"
FOLLOWERS = [
    paper("ResNet for Socks", "ResNet sorts socks. We make ResNet deeper.", 2020),
    paper("Wider ResNets", "We widen ResNet with zero effort, for MMLU.", 2021),
    paper("Zero Waste", "We cook with zero waste, and zero is little.", 2022),
]


@pytest.fixture(scope="module")
def library(library_of):
    originals = [
        paper(RESNET.upper(), "We make networks deeper by shortcuts.", 2016, source_key="RN42"),
        paper(ZERO, "We split the state of an optimizer.", 2020, source_key="smith:2020"),
        paper("Pickling", "We pickle beans.", 2020, source_key="socks"),
        paper("Levels", "We forecast.", 2020, source_key="marshForecastingLevels2020"),
    ]
    return library_of([*FOLLOWERS, *originals])


def titles(library, query):
    return [found.title for found in library.search(query).top()]


@pytest.mark.parametrize("query", ["resnet", "ResNets", "res-net ", "residual networks"])
def test_the_named_paper_comes_first(library, query):
    assert titles(library, query)[0] == RESNET.upper()
    assert library.search(query).notes[-1].endswith(f': "{RESNET}"')


def test_a_name_holds_beside_other_words_but_not_in_quotes_or_against_a_filter(library):
    assert titles(library, "resnet shortcuts") == [RESNET.upper()]
    for query in ('"resnet"', "resnet year:2020.."):
        assert set(titles(library, query)) == {"ResNet for Socks", "Wider ResNets"}


def test_the_note_says_where_a_filter_leaves_the_named_paper_out(library):
    assert "outside this search" in library.search("resnet year:2021").notes[-1]


def test_a_missing_original_is_named_and_no_follower_passed_off(library):
    assert library.search("mmlu").notes == [
        'your library lacks "Measuring Massive Multitask Language Understanding" (MMLU)'
    ]


def test_an_ordinary_word_is_a_name_only_with_its_capitals(library):
    assert titles(library, "ZeRO")[0] == ZERO
    assert library.search("zero").notes == []


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("RN42", [RESNET.upper()]),
        ("smith:2020", [ZERO]),
        ("marshForecastingLevels2020 ", ["Levels"]),
        ("socks", ["Pickling", "ResNet for Socks"]),
    ],
)
def test_an_entry_is_found_by_its_key(library, key, expected):
    assert titles(library, key) == expected


def test_a_draft_is_told_what_it_names_and_does_not_cite(library, tmp_path):
    def first_reasons(text):
        draft = tmp_path / "draft.tex"
        draft.write_text(f"\\section{{Socks}} We sort socks with zero waste. {text}")
        listing = library.closest_to(library.read_brief([draft]), library.search(""), None)
        return [(found.year, *listing.reasons(found)[:1]) for found in listing.top()]

    assert first_reasons("We use ResNets.")[0] == (2016, "you name ResNet")
    assert "you name" not in str(first_reasons(f"We use ResNets. See ``{RESNET}''."))


@pytest.mark.parametrize(
    ("meaning", "is_named"), [("masked autoencoder", True), ("mean absolute error", False)]
)
def test_a_draft_that_means_something_else_by_a_name_does_not_name_the_paper(
    library_of, tmp_path, meaning, is_named
):
    original = paper("Masked Autoencoders Are Scalable Vision Learners", "We hide patches.", 2022)
    library = library_of([original, paper("Errors", "We use mean absolute error (MAE).", 2020)])
    draft = tmp_path / "draft.md"
    draft.write_text(f"We sort socks, and use MAE ({meaning}).")
    listing = library.closest_to(library.read_brief([draft]), library.search(""), None)
    assert ("you name" in str([listing.reasons(found) for found in listing.top()])) == is_named


def test_the_table_is_sorted_so_that_every_name_is_found():
    rows = all_rows()
    keys = [closed_up(row.name) for row in rows]
    assert keys == sorted(keys) and len(set(keys)) > 1000
    assert all(row.titles and all(row.titles) and row in rows_for(row.name) for row in rows)


def test_a_changed_table_needs_a_new_revision_of_the_index():
    """The index says which papers are well known."""
    checksum = hashlib.sha256(NAMES_FILE.read_bytes()).hexdigest()[:8]
    first_revision_by_checksum = {"1beb580b": 9}
    assert first_revision_by_checksum[checksum] <= int(manifest.INDEX_VERSION.partition(".")[0])
