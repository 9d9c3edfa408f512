"""Prose search, more like this and suggestions."""

import random

import pytest

TOPICS = {
    "protein folding": "amino residue backbone enzyme ligand",
    "speech recognition": "audio acoustic phoneme speaker waveform",
    "matrix completion": "dictionary atom pursuit basis lasso",
}
SIZES = {2025: (3, 20, 20), 2026: (30, 20, 4)}


@pytest.fixture
def library(library_of):
    rng, papers = random.Random(0), []
    for year, sizes in SIZES.items():
        for (topic, vocabulary), size in zip(TOPICS.items(), sizes, strict=True):
            for _ in range(size):
                own = ", ".join(rng.sample(vocabulary.split(), 3))
                text = f"We study {topic}: {own}. Extensive experiments favour the proposed method"
                text += f", w{len(papers)}."
                papers.append({"abstract": text, "venue": "ICML", "year": year})
    rng.shuffle(papers)
    return library_of(papers)


def test_prose_needs_no_word_in_particular_and_has_no_syntax(library):
    results = library.search('Which "enzyme" -binds a ligand (OR venue:not)?', prose=True)
    assert "enzyme" in results[0].text
    assert "ligand" in results[0].text
    assert {paper.id for paper in results.top()} == {
        paper.id for paper in library.search("enzyme OR ligand").top()
    }


def test_similar_papers_come_with_the_words_they_share(library):
    paper = library.search("phoneme")[0]
    results = library.similar(paper, 20)
    assert all("speech" in other.text and other.id != paper.id for other in results.top(20))
    assert "phoneme" in results.reasons(results[0])


def test_suggestions_start_in_the_searchs_order_and_then_follow_the_decisions(library):
    pool = library.search("")
    assert list(library.triage(pool).suggestions().unjudged.top()) == list(pool.top())
    kept, skipped = library.search("protein")[0], library.search("speech")[0]
    library.marks.decide([kept], "keep")
    library.marks.decide([skipped], "skip")
    suggested = library.triage(pool).suggestions().unjudged
    assert len(suggested) == len(pool) - 2
    assert all("protein" in paper.text for paper in suggested.top(15))
    assert set(suggested.reasons(suggested[0])) & {
        "protein folding",
        *TOPICS["protein folding"].split(),
    }
