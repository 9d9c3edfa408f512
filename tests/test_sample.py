import re

import pytest

from tests.needs import ROOT

SAMPLE = ROOT / "seeds" / "sample"


def lists(folder):
    return [
        path.read_text(encoding="utf-8").strip().split("\n\n")
        for path in sorted(folder.glob("*.txt"))
    ]


def papers(folder):
    return [(heading, text) for heading, *texts in lists(folder) for text in texts]


def runs(words, length):
    return {tuple(words[start : start + length]) for start in range(len(words) - length + 1)}


def test_one_file_a_venue():
    assert [(heading, len(texts)) for heading, *texts in lists(SAMPLE)] == [
        ("ICML 2026 Papers", 19),
        ("ICLR 2026 Papers", 38),
        ("NeurIPS 2026 Papers", 19),
        ("ICML 2025 Papers", 19),
    ]


def test_a_digest_has_50_to_80_words():
    assert [text for _, text in papers(SAMPLE) if not 50 <= len(text.split()) <= 80] == []


@pytest.mark.parametrize("word", [r"\S+", r"[^\W_]+"], ids=["between spaces", "letters and digits"])
def test_no_run_of_eight_words_comes_from_an_abstract(shared, word):
    def all_runs(folder):
        return set().union(*(runs(re.findall(word, text.lower()), 8) for _, text in papers(folder)))

    assert all_runs(SAMPLE) & all_runs(shared / "seeds") == set()


def test_each_digest_stands_where_its_abstract_does(shared):
    def words(text):
        return set(re.findall(r"\w{5,}", text.lower()))

    originals = [(heading, words(text)) for heading, text in papers(shared / "seeds")]
    for (heading, text), original in zip(papers(SAMPLE), originals, strict=True):
        digest = words(text)
        closest = max(originals, key=lambda other: len(digest & other[1]) / len(digest | other[1]))
        assert (heading, closest) == (original[0], original), text
