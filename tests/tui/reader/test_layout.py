"""A library of many editions, on a small screen and on a large one."""

import re

import pytest

from tests.tui.shelf import stock
from tests.tui.user import reading

SIZES = {"ACL": 5, "ICML": 25, "NeurIPS": 12}  # papers a year
YEARS = range(2021, 2026)
ENDING = "that takes many words to tell"


@pytest.fixture
def large():
    papers = [
        {
            "title": f"Study {number} at {venue} in {year} {ENDING}",
            "abstract": f"We count {venue}{year}x{number} pebbles.",
            "authors": [f"Given{letter} Family{letter}" for letter in "abcdefgh"],
            "venue": venue,
            "year": year,
        }
        for venue, size in SIZES.items()
        for year in YEARS
        for number in range(size)
    ]
    stock(papers)


def venue_rows(user):
    rows = re.findall(r"^│[▸ ](.{18}) ││", user.screen(), re.MULTILINE)
    return [re.sub(r"[ ›◔]*[\d,]*$", "", row) for row in rows if row.strip()]


async def test_it_opens_on_the_newest_edition_with_everything_searchable(large):
    async with reading() as user:
        await user.sees("210 of 210 · by year", "▸  Study 0 at NeurIPS in 2025")


async def test_marks_and_tags_leave_the_largest_venues_in_sight(large):
    async with reading() as user:
        await user.press("sjdjxtone two three<enter>")
        await user.sees("★ Kept")
        assert venue_rows(user) == ["All", "For you", "★ Kept", "ICML", "NeurIPS", "ACL", "? Maybe"]
        await user.press("/venue:icml<enter>")
        await user.sees("125 of 210")
        assert venue_rows(user) == ["All", "For you", "ICML"]


@pytest.mark.parametrize(
    ("query", "ending"), [("", "NeurIPS 25"), ("venue:icml", "2025"), ("venue:icml25", "tell")]
)
async def test_a_row_leaves_out_what_the_whole_list_shares(large, query, ending):
    async with reading((160, 45), query) as user:
        await user.sees(re.compile(rf"▸  Study 0 .*{ending} +││"))
        assert ENDING in user.screen().splitlines()[3]
        assert ("ICML 25" in user.screen()) == (not query)


async def test_a_short_pane_gives_authors_one_line_unless_one_was_asked_for(large):
    async with reading() as user:
        await user.sees("Givend Familyd and 4 more")
        await user.press("/author:familyh<enter>")
        await user.sees("Familyh", without="4 more")


async def test_an_untitled_paper_has_its_headline_and_its_main_sentence_stands_out():
    main = "We propose Darner, a sparse encoder that pairs wet socks."
    around = "Socks vanish in the wash at a steady rate, and nobody has yet found where they go."
    stock([{"abstract": f"{around} {main} Tests on nine laundries show fewer orphans."}])
    async with reading((160, 45)) as user:
        await user.sees(re.compile(r"▸  Darner  .*││ Darner  "))
        assert user.style_of("We propose").bold
        assert not user.style_of("Socks vanish").bold
