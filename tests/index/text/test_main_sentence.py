import subprocess
import sys

import pytest

from index.text.headline.main_sentence import main_sentence
from tests.needs import ROOT


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("We propose Darner, a sorter of socks.", "Darner"),
        ("Darner is a sorter of socks.", "Darner"),
        ("In this paper, we study how socks vanish, e.g. in the dark.", None),
        ("The aim of this study was to count lost socks.", None),
        ("A sorter of wet socks is presented.", None),
    ],
)
def test_spans_the_sentence_that_says_what_the_paper_does(sentence: str, name: str | None) -> None:
    before = "  Socks get lost.  We bridge this gap.\n\n"
    text = f"{before}{sentence} We also evaluate it on wool."
    assert main_sentence(text, name) == (len(before), len(before) + len(sentence))


@pytest.mark.parametrize(
    "text",
    ["", "Socks get lost. Nobody knows why.", "Wir sortieren Socken.", "We also evaluate on wool."],
)
def test_none_where_no_sentence_does(text: str) -> None:
    assert main_sentence(text, None) is None


def test_needs_no_numpy() -> None:
    script = "import sys, index.text.headline.main_sentence; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_a_sentence_counts_though_its_name_stands_awkwardly():
    main = "We propose an efficient sorting scheme, Darner to pair socks."
    text = f"Socks get lost. {main} It is quick."
    start, end = main_sentence(text, "Darner")
    assert text[start:end] == main
