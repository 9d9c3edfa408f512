"""What a researcher would type at the 95 real abstracts."""

import re

import pytest


def ids(results, limit=None):
    return {paper.id for paper in results.top(limit)}


def holding(seeds, pattern):
    return {
        paper.id
        for paper in seeds.search("").top()
        if re.search(pattern, paper.text, re.IGNORECASE)
    }


def test_venues(seeds):
    counts = {edition.label: papers for edition, papers in seeds.search("").editions().items()}
    assert counts == {"ICLR 2026": 38, "ICML 2026": 19, "ICML 2025": 19, "NeurIPS 2026": 19}


def test_an_acronym_and_its_long_form_find_the_same(seeds):
    assert len(seeds.search("PDE")) == 10
    assert ids(seeds.search("PDE")) == ids(seeds.search("partial differential equations"))


@pytest.mark.parametrize(
    ("query", "pattern", "count"),
    [
        ("schrodinger", "Schrödinger", 1),
        ("difusion", "diffusion", 9),
        ("neur oper", "neural operator", 3),
        ("physics-informed", "physics-informed", 5),
        ("physics informed", "physics-informed", 5),
        ("pass@k", "RGR-GRPO", 1),
        ("muTransfer", "Transfer-FNO", 1),
        ("μTransfer", "Transfer-FNO", 1),
    ],
)
def test_the_papers_meant_come_first(seeds, query, pattern, count):
    meant = holding(seeds, pattern)
    assert len(meant) == count
    assert ids(seeds.search(query), count) == meant


def test_a_name_in_any_case_brings_its_paper_first(seeds):
    for paper in seeds.search("").top():
        for name in (paper.name, paper.name.lower(), paper.name.upper()) if paper.name else ():
            assert seeds.search(name)[0].name.casefold() == paper.name.casefold(), name
