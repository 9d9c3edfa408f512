"""Sentences are ranked by their words and their meaning."""

import hashlib
import json

import numpy as np
import pytest

from index.indexing.contents import manifest
from index.indexing.contents.meaning import TABLE_FILE, shipped_table
from index.text.terms.analysis import stem
from tests.needs import ROOT

SAMPLE = ROOT / "seeds" / "sample"
OCEAN = "forecasting the sea with physics and learning together"
BIOLOGY = [
    "Warfarin lowers thrombosis in elderly patients with atrial fibrillation.",
    "Insulin secretion by pancreatic islets falls in obese mice with hepatic steatosis.",
    "Malaria parasites invade erythrocytes through a glycophorin receptor.",
    "Statins reduce plasma cholesterol and coronary stenosis in diabetic patients.",
]
PARASITES = "how do malaria parasites get into the erythrocytes of a child?"


@pytest.fixture(scope="module")
def sample(library_of):
    return library_of(SAMPLE)


def names(listing):
    return [paper.name for paper in listing.top()]


def test_a_sentence_finds_a_paper_that_says_it_in_other_words(sample):
    listing = sample.search(OCEAN)
    assert listing[0].name == "HybridOM"
    assert listing.notes == ["by meaning: no paper has all the words"]
    assert len(listing) < 95 / 3


def test_a_paper_needs_none_of_the_words(sample):
    found = sample.search("qubits with noisy gates and faulty circuits").top()
    assert any(not {"qubit", "noisy", "gate", "circuit"} & set(p.text.split()) for p in found)


def test_filters_exclusions_and_venue_counts_hold(sample):
    everywhere = sample.search(OCEAN)
    assert sum(everywhere.editions().values()) == len(everywhere)
    assert {paper.venue for paper in sample.search(f"venue:iclr {OCEAN}").top()} == {"ICLR"}
    without = names(sample.search(f"-ocean {OCEAN}"))
    assert without and "HybridOM" not in without


@pytest.mark.parametrize("query", ["neural operator", "quantum error decoder", '"the sea with"'])
def test_keywords_and_quotations_stay_exact(sample, query):
    listing = sample.search(query)
    assert len(listing) <= 3
    assert not [note for note in listing.notes if "meaning" in note]


def test_words_quoted_from_an_abstract_stay_exact(sample):
    paper = sample.search("bokehdepth")[0]
    assert names(sample.search(" ".join(paper.text.split()[3:13]))) == ["BokehDepth"]


@pytest.mark.parametrize(
    "query",
    [
        "xqzt blorp fnord wibble gronk",
        "asdf qwer zxcv",
        "lorem ipsum dolor sit amet",
        "my grandmother bakes apple pie on sundays",
        "cheap flights to paris in june",
    ],
)
def test_nonsense_finds_nothing(sample, query):
    assert len(sample.search(query)) == 0


def test_a_sentence_of_nothing_but_initials_is_answered(library_of):
    library = library_of(["We solve for x, q and z.", "We plot x, q and z.", "We sort socks."])
    assert len(library.search("X. Q. Z. ")) == 2
    assert len(library.search("X. Q. Z. J. ")) == 0


def test_a_sentence_may_end_in_a_letter_that_makes_no_word(sample):
    assert sample.search(OCEAN + " \N{ARABIC FATHATAN ISOLATED FORM}")[0].name == "HybridOM"


def test_the_paper_stays_first_while_the_sentence_is_finished(sample):
    for end in range(len("forecasting the sea with physics"), len(OCEAN)):
        assert "HybridOM" in names(sample.search(OCEAN[:end]))[:3], OCEAN[:end]


def test_a_pasted_paragraph_has_no_syntax(sample):
    paper = sample.search("bokehdepth")[0]
    paragraph = f'{paper.text} -depth NOT "a quotation that no paper has" see:this'
    assert sample.search(paragraph)[0].name == "BokehDepth"


def test_another_field_is_ranked_by_its_words(library_of):
    listing = library_of(BIOLOGY).search(PARASITES)
    assert [paper.text for paper in listing.top()] == [BIOLOGY[2]]


def test_a_mixed_library_has_meaning_for_its_own_part(sample, library_of):
    mixed = library_of([*BIOLOGY, *(paper.text for paper in sample.search("").top())])
    assert mixed.search(OCEAN)[0].name == "HybridOM"
    assert mixed.search(PARASITES)[0].text == BIOLOGY[2]


def test_a_repeated_word_counts_fully(library_of):
    library = library_of(["Warfarin thins blood.", "Insulin lowers sugar.", "Statins cut lipids."])
    for repeated, other in (("Warfarin", "insulin"), ("Insulin", "warfarin")):
        assert library.search(f"{repeated} " * 3 + other, prose=True)[0].text.startswith(repeated)


def test_vectors_stay_with_their_papers_through_additions_and_removals(sample, cli, tmp_path):
    texts = [paper.text for paper in sample.search("").top()]
    for number in range(0, len(texts), 8):
        path = tmp_path / f"{number}.jsonl"
        path.write_text("\n".join(json.dumps({"abstract": t}) for t in texts[number : number + 8]))
        cli.ok("add", path)
    cli.ok("remove", tmp_path / "8.jsonl")
    cli.ok("add", tmp_path / "8.jsonl")
    hits = json.loads(cli.ok("search", OCEAN, "--json").out)["hits"]
    assert [hit["name"] for hit in hits[:3]] == names(sample.search(OCEAN))[:3]


def test_related_words_are_close_in_the_table():
    def cosine(one, other):
        return np.dot(*(shipped_table().vector({stem(word): 1}) for word in (one, other)))

    assert cosine("ocean", "sea") > 0.4 > cosine("ocean", "grammar")


def test_a_new_table_needs_a_new_revision_of_the_index():
    """Otherwise, papers' stored vectors would be compared with a query's from another table."""
    checksum = hashlib.sha256(TABLE_FILE.read_bytes()).hexdigest()[:8]
    first_revision_by_checksum = {"e9fc03d5": 3}
    assert first_revision_by_checksum[checksum] <= int(manifest.INDEX_VERSION.partition(".")[0])
