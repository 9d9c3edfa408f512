import pytest

from index.text.headline.names import method_name

BACKGROUND = "Large language models (LLMs) are slow to sort socks. "


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("We propose SockNet, a sorter of socks. SockNet outperforms BERT.", "SockNet"),
        ("We introduce Paired Sock Matching (PaSM), a fast sorter. PaSM is accurate.", "PaSM"),
        ("We build a sorter, dubbed Darner, that is fast. Darner achieves good results.", "Darner"),
        ("We present Sock Express, a method for sorting. Sock Express is fast.", "Sock Express"),
        (
            "Unlike HoseNet, we propose μSort, a small sorter. We beat HoseNet and HoseNet-XL.",
            "μSort",
        ),
        ("We study why LLMs fail. We show that LLMs confuse colours.", None),
        ("We analyse sorters such as HoseNet and KnitGAN. We prove that HoseNet converges.", None),
        ("We propose a PDE solver. Our PDE solver is fast.", None),
    ],
)
def test_name_from_the_abstract(text: str, name: str | None) -> None:
    assert method_name(BACKGROUND + text) == name


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("SockNet: Sorting Socks", "SockNet"),
        ("Darner: Sorting Socks", "Darner"),
        ("Sock Express: Sorting Socks", "Sock Express"),
        ("Mask S-CNN: Sorting Socks", "Mask S-CNN"),
        ("Less Is More: Sorting Socks", None),
        ("Rethinking LLMs: Sorting Socks", None),
        ("Position: Socks Matter", None),
        ("Sorting Socks", None),
    ],
)
def test_name_from_the_title(title: str, name: str | None) -> None:
    assert method_name("Socks are sorted by Sock Express.", title) == name


def test_a_title_without_a_name_leaves_it_to_the_abstract() -> None:
    assert method_name("We propose SockNet, a sorter.", "Sorting Socks") == "SockNet"
    assert method_name("We propose LLMs, a sorter.", "Sorting Socks") is None


def test_no_text_has_no_name() -> None:
    assert method_name("") is None
