import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from index.text.headline.compose import headline
from index.text.headline.names import method_name
from index.text.headline.tidy import defined_acronyms, spelled_out
from index.text.word_kinds import capitalised
from tests.needs import ROOT

BACKGROUND = "Sock sorting is tedious. Most homes still do sock sorting by hand. "
RESULTS = " Experiments in three laundries show large gains over strong baselines."


def test_the_name_and_the_subject_come_before_what_the_paper_does() -> None:
    text = f"{BACKGROUND}We propose Darner, a sparse recurrent encoder that pairs wet garments."
    assert headline(text + RESULTS, "Darner") == (
        "Darner: sock sorting — sparse recurrent encoder that pairs wet garments"
    )


@pytest.mark.parametrize(
    ("text", "name", "line"),
    [
        (
            "We propose SockNet, a novel attention model for socks.",
            "SockNet",
            "SockNet: attention model for socks",
        ),
        (
            "We develop a sock sorter, called Darner, for dark rooms.",
            "Darner",
            "Darner: sock sorter for dark rooms",
        ),
        (
            "In this paper, we present a simple yet effective sorter of wet socks.",
            None,
            "A sorter of wet socks",
        ),
        (
            "We study how socks vanish in the laundry. We also release code.",
            None,
            "How socks vanish in the laundry",
        ),
        (
            "We show that sorting socks is hard, e.g. in the dark.",
            None,
            "Sorting socks is hard, e.g. in the dark",
        ),
        ("We address this by pairing socks before washing.", None, "Pairing socks before washing"),
        ("We propose to pair socks before washing.", None, "Pairs socks before washing"),
        ("Socks hide in duvet covers.", None, "Socks hide in duvet covers"),
    ],
)
def test_says_what_the_paper_does(text: str, name: str | None, line: str) -> None:
    assert headline(text, name) == line


def test_what_the_paper_argues_against_is_not_its_subject() -> None:
    text = (
        f"{BACKGROUND}Unlike existing colour histogram matching, we propose a tactile gripper "
        f"that pairs wet garments by their texture.{RESULTS}"
    )
    line = headline(text, None)
    assert "pairs wet garments" in line
    assert "histogram" not in line


@pytest.mark.parametrize("phrase", ["Socks, gloves", "A sock", "k-means", "mRNA, socks", "p53"])
def test_only_an_ordinary_first_word_gets_a_capital(phrase: str) -> None:
    assert capitalised(phrase[0].lower() + phrase[1:]) == phrase


def test_a_long_name_in_brackets_is_used() -> None:
    text = f"{BACKGROUND}We propose TaSP (Tactile Sock Pairing), a gripper for dark rooms.{RESULTS}"
    line = headline(text, "TaSP")
    assert "Tactile Sock Pairing" in line
    assert "(" not in line


def test_an_acronym_of_the_abstracts_own_is_spelled_out() -> None:
    line = headline("Wool drying racks (WDRs) help. We study the maximum load of WDRs.", None)
    assert "wool drying racks" in line.lower()
    assert "WDR" not in line


@pytest.mark.parametrize(
    ("contribution", "once"),
    [
        ("a sparse recurrent encoder for fast sock sorting", "sock sorting"),
        ("a sparse sock encoder, which is a sparse sock encoder for wool", "sock encoder"),
    ],
)
def test_nothing_is_said_twice(contribution: str, once: str) -> None:
    text = f"{BACKGROUND}We propose Darner, {contribution}.{RESULTS}"
    assert headline(text, "Darner").count(once) == 1


@pytest.mark.parametrize(
    ("definition", "use", "in_full"),
    [
        ("point processes (PPs)", "a PP", "a point process"),
        ("a point process (PP)", "PPs", "point processes"),
        ("drying policies (DPs)", "a DP", "a DP"),  # The whole field has a meaning for it.
        ("wool policies (WPs)", "a WP", "a wool policy"),
        ("a wool policy (WP)", "WPs", "wool policies"),
        ("multispectral images (MSIs)", "an MSI", "a multispectral image"),
        ("Stein's risk estimate (SRE)", "SREs", "Stein's risk estimates"),
    ],
)
def test_an_acronym_is_spelled_out_in_its_own_number(definition, use, in_full):
    long_forms = defined_acronyms(f"Laundries rely on {definition}.")
    assert spelled_out(f"We fit {use}.", long_forms, None) == f"We fit {in_full}."


def test_an_acronym_and_its_long_form_are_not_both_said() -> None:
    text = (
        "Partial differential equations (PDEs) describe how socks dry. "
        "We propose an adaptive spectral solver for PDEs on knitted meshes."
    )
    line = headline(text, None)
    assert ("PDE" in line) != ("differential equations" in line)


@pytest.mark.parametrize(
    ("contribution", "unwanted"),
    [
        ("This raises the question, can all wet socks be paired by such machines?", "such"),
        ("We propose a sorter that combines (i) a camera, and (ii) a robot arm.", "(i)"),
        ("We propose a sparse recurrent encoder and evaluate it on wool.", "evaluate"),
        ("We propose a sparse recurrent encoder that overcomes these limitations.", "these"),
    ],
)
def test_leaves_out_what_needs_the_abstract_around_it(contribution: str, unwanted: str) -> None:
    line = headline(BACKGROUND + contribution + RESULTS, None)
    assert "sock" in line.lower()
    assert unwanted not in line


@pytest.mark.parametrize("padding", range(8))
def test_a_long_clause_stops_where_it_is_complete(padding: int) -> None:
    adjectives = "fast stable sparse robust adaptive causal convex private".split()[:padding]
    formula = "O(n log(1/δ) + d² / ε) + k ≤ m"
    text = (
        f"We propose a {' '.join(adjectives)} sorter of socks that balances the trade-off between "
        f"speed in dark rooms and care for wool, with a cost of {formula} for each basket, "
        "which makes laundry cheaper for large families in small flats."
    )
    line = headline(text, None)
    assert len(line) <= 160
    assert line.split()[-1] in ("socks", "wool", "basket", "flats")
    assert formula in line or "O(" not in line


def test_an_abstract_in_labelled_sections() -> None:
    text = (
        "BACKGROUND: Blisters are common in hikers. OBJECTIVE: To assess the effect of wool socks "
        "on blisters in mountain hikers. METHODS: Forty hikers were followed for a week. "
        "RESULTS: Blisters were halved."
    )
    line = headline(text, method_name(text))
    assert "wool socks" in line.lower()
    assert not re.search("[A-Z]{4}", line)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (
            "Socken verschwinden oft in der Wäsche. Wir stellen ein Verfahren vor.",
            "Socken verschwinden oft in der Wäsche",
        ),
        ("Носки теряются. Мы их находим.", "Носки теряются"),
        ("袜子" * 100, "袜子" * 79 + "袜…"),
        (
            "Las medias " + "se pierden en la " * 20,
            "Las medias " + "se pierden en la " * 8 + "se pierden…",
        ),
    ],
)
def test_another_language_keeps_its_first_sentence(text: str, line: str) -> None:
    assert headline(text, None) == line


def test_no_text_gives_the_name() -> None:
    assert (headline(" ", "Darner"), headline("", None)) == ("Darner", "")


def test_the_weights_wait_for_the_first_headline() -> None:
    script = (
        "import index.indexing.merge;"
        "from index.text.headline.weights import shipped_weights, weights_by_feature;"
        "assert shipped_weights.cache_info().misses == weights_by_feature.cache_info().misses == 0"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


WORDS = (
    "We we propose study a the novel that which SockNet (SN) SN , . : ? ( ) called by this is of "
    "and to for wet socks sorting framework \n"
).split(" ")


@given(
    st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=60)
    .map(" ".join)
    .filter(str.strip)
)
def test_any_text_gets_one_short_line(text: str) -> None:
    name = method_name(text)
    line = headline(text, name)
    assert 0 < len(line) <= 160
    assert "\n" not in line
    assert name is None or line.startswith(f"{name}: ")
