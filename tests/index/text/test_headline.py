import pytest
from hypothesis import given
from hypothesis import strategies as st

from index.text.headline.compose import headline
from index.text.headline.names import method_name

BACKGROUND = "Recent advances in laundry have left many socks unsorted. "


@pytest.mark.parametrize(
    ("opening", "subject"),
    [
        ("Keeping a tidy drawer calls for Sock Pair Recovery (SPR).", "Sock Pair Recovery"),
        ("The goal of laundry planning is to finish by noon.", "laundry planning"),
        ("Standard stain removal methods fade the cloth.", "stain removal"),
        (
            "Folding fitted sheets in the smallest room of a crowded house takes long.",
            "folding fitted sheets",
        ),
    ],
)
def test_the_subject_leads_where_the_clause_does_not_name_it(opening: str, subject: str) -> None:
    text = f"{opening} We propose Darner, a sparse recurrent encoder."
    assert headline(text, "Darner").startswith(f"Darner: {subject} —")


def test_a_whole_clause_is_not_a_subject() -> None:
    opening = "Wetter socks call for more drying racks, which is costly."
    text = f"{opening} We propose Darner, a sparse recurrent encoder."
    assert headline(text, "Darner") == "Darner: a sparse recurrent encoder"


@pytest.mark.parametrize(
    ("text", "name", "line"),
    [
        (
            "We propose SockNet, a novel attention model for socks.",
            "SockNet",
            "SockNet: an attention model for socks",
        ),
        (
            "We develop a sock sorter, called Darner, for dark rooms.",
            "Darner",
            "Darner: a sock sorter for dark rooms",
        ),
        (
            "We introduce Paired Sock Matching (PaSM), a new laundry algorithm.",
            "PaSM",
            "PaSM: Paired Sock Matching, a laundry algorithm",
        ),
        (
            "In this paper, we present a simple yet effective sorter of wet socks.",
            None,
            "A sorter of wet socks",
        ),
        (
            "We study how socks vanish in the laundry. We also release code.",
            None,
            "Studies how socks vanish in the laundry",
        ),
        (
            "We show that sorting socks is hard, e.g. in the dark.",
            None,
            "Sorting socks is hard, e.g. in the dark",
        ),
        ("We address this by pairing socks before washing.", None, "Pairing socks before washing"),
        (
            "Wool drying racks (WDRs) help. We study the load of WDRs.",
            None,
            "Studies the load of wool drying racks",
        ),
        ("Socks hide in duvet covers.", None, "Socks hide in duvet covers"),
    ],
)
def test_says_what_the_paper_does(text: str, name: str | None, line: str) -> None:
    assert headline(BACKGROUND + text, name) == line


def test_leads_with_the_subject_when_the_clause_omits_it() -> None:
    text = "Sock sorting is tedious. We propose Darner, a sparse recurrent encoder."
    assert headline(text, "Darner") == "Darner: sock sorting — a sparse recurrent encoder"


def test_a_long_clause_is_cut_at_a_word() -> None:
    line = headline("We propose a sorter of " + "very " * 60 + "wet socks.", None)
    assert len(line) <= 160
    assert line.endswith(" very…")


WORDS = "We we propose a novel that which SockNet (SN) , . : ? called by this is \n".split(" ")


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
