"""A citation key names one paper, until the user says otherwise."""

import pytest

from index.state import copies
from tests.lists import Machine, abstract, record

TIDES = record(1, title="Deep Tides", authors=["Wei Li"])
SOCKS = record(2, title="Deep Socks", authors=["Jun Li"])


@pytest.fixture
def desk(tmp_path):
    machine = Machine(tmp_path / "desk")
    machine.hold(TIDES, SOCKS)
    return machine


def test_a_key_can_be_changed_and_two_can_be_swapped(desk):
    tides, socks = desk.id("tides"), desk.id("socks")
    before = desk.keys("")
    refused = desk("key", tides, before["Deep Socks Li"].upper())
    assert refused.status == 2 and "is the key of 'Deep Socks'" in refused.err
    desk.ok("key", socks, "spare")
    desk.ok("key", tides, before["Deep Socks Li"])
    desk.ok("key", socks, before["Deep Tides Li"])
    desk.lose_cache()
    assert desk.keys("") == dict(zip(before, reversed(before.values()), strict=True))


@pytest.mark.parametrize("key", ["", "a b", "a},b={", "\x1b[2J"])
def test_a_key_that_would_break_bibtex_is_refused(desk, key):
    outcome = desk("key", desk.id("tides"), key)
    assert outcome.status == 2 and "cannot be a key" in outcome.err


@pytest.mark.parametrize("most_whole", [0, 2000], ids=["among many", "alone"])
def test_an_unmarked_papers_key_follows_it_without_the_index(desk, monkeypatch, most_whole):
    monkeypatch.setattr(copies, "MOST_WHOLE", most_whole)
    desk.hold(TIDES | {"venue": "arXiv", "year": 2024})
    before = desk.keys(""), desk.keys("", "bibtex")
    desk.hold(TIDES | {"abstract": abstract(1) + " The code is public."})
    desk.lose_cache()
    assert (desk.keys(""), desk.keys("", "bibtex")) == before


def test_the_key_of_a_paper_that_has_left_is_not_given_to_another(desk):
    assert desk.keys("tides") == {"Deep Tides Li": "li2025deep"}
    desk.hold(SOCKS)
    assert desk.keys("") == {"Deep Socks Li": "li2025deepsocks"}


def test_a_file_that_gives_its_key_to_another_paper_is_followed_and_the_user_is_told(desk):
    desk.hold(TIDES | {"bibtex_key": "li"})
    assert desk.keys("") == {"Deep Tides Li": "li"}
    desk.hold(SOCKS | {"bibtex_key": "li"})
    outcome = desk.ok("export", "--format", "cite")
    assert "{li," in outcome.out and "cite 'Deep Tides' as li2025deep" in outcome.err


def test_a_paper_that_falls_into_two_has_two_keys(desk):
    vague = {"title": "Deep Tides", "authors": ["Wei Li"], "arxiv": "2401.00001"}
    renamed = TIDES | {"title": "Shallow Waves", "abstract": abstract(5)}
    desk.hold(vague, renamed | {"arxiv": "2401.00001"})
    assert len(desk.keys("")) == 1
    desk.hold(vague, renamed)
    for format in ("cite", "bibtex"):
        assert len(set(desk.keys("", format).values())) == 2


def test_the_user_is_told_once_that_a_files_key_is_taken(desk):
    desk.ok("key", desk.id("tides"), "li")
    desk.hold(TIDES, SOCKS | {"bibtex_key": "li"})
    first, second = (desk.ok("export", "--format", "cite").err for _ in range(2))
    assert "cite li as li2025deep" in first and "cite li" not in second


@pytest.mark.parametrize(
    ("name", "key", "follows"),
    [("Kai Woo", "wu", True), ("Kai Woo", "woo", False), ("Cy Chu", "wu", False)],
)
def test_marks_and_key_follow_a_respelled_name_in_one_entry(desk, name, key, follows):
    entry = {"title": "Sparse Attention", "year": 2019, "authors": ["Kai Wu"], "bibtex_key": "wu"}
    desk.hold(entry)
    desk.ok("mark", "keep", desk.id(""))
    desk.keys()
    desk.hold(entry | {"authors": [name], "bibtex_key": key})
    assert desk.one("is:kept")["authors"] == [name if follows else "Kai Wu"]
    assert not follows or desk.keys("") == {"Sparse Attention Woo": "wu"}


def test_a_marked_papers_default_key_outlasts_corrections(desk):
    desk.ok("mark", "keep", desk.id("tides"))
    keys = desk.keys(format="bibtex")
    for correction in ({"year": 2022}, {"year": 2022, "abstract": abstract(1) + " It works."}):
        desk.hold(TIDES | correction)
        assert desk.keys(format="bibtex") == keys
