import re
import threading

import pytest

from index.browse.browser import Browser
from index.errors import Problem
from tests.conference import conference
from tests.tui.shelf import stock
from tests.tui.user import reading


@pytest.fixture
def attendee():
    stock(conference())
    return lambda size=(80, 24): reading(size, "year:2026")


async def test_a_part_is_listed_narrowed_and_left_for_the_same_row_of_the_map(attendee):
    async with attendee() as user:
        await user.press("i")
        await user.sees(
            re.compile("▸ Protein folding.* 40 +rising"), "40 titles, up from 4 in 2025"
        )
        await user.press("l<tab>j<enter>")
        await user.sees("╭ Ligand docking", "20 of 132")
        await user.press("/P55<enter>s")
        await user.sees("╭ Ligand docking", "1 of 132")
        await user.press("<escape>")
        await user.sees("╭ Ligand docking", "20 of 132")
        await user.press("<escape>")
        await user.sees("Map › Protein folding", re.compile("▸ Ligand docking.* 20 +1 +1"))
        await user.sees("50% of the papers in 2026, up from about")
        await user.press("i")
        await user.sees("/ year:2026", "80 of 132")
        await user.press("i")
        await user.sees("▸ Ligand docking")


async def test_triage_keeps_to_the_part_from_the_map_and_from_its_narrowed_list(attendee):
    async with attendee() as user:
        await user.press("ijjT")
        await user.sees("Triage · Glacier retreat")
        await user.press("sx<escape>")
        await user.sees(re.compile("▸ Glacier retreat.* 16 .*2 +1"))
        await user.press("<enter>/calving<enter>T" + "s" * 8)
        await user.sees("Every paper here has been judged")


async def test_a_wide_map_shows_the_rows_page_and_a_paper_opens_among_those_to_start_with(attendee):
    async with attendee((160, 45)) as user:
        await user.press("ij")
        await user.sees("Keyword spotting", "Start here", re.compile("│ +Ada Example.* 6 "))
        await user.press("lj")
        name = re.search(r"▸ (S\d+):", user.screen())[1]
        await user.sees(f"In {name} we study")
        await user.press("<enter>")
        await user.sees(re.compile(f"▸. {name}:"), "10 of 132")
        assert user.app.reader.navigator.home_place.request.query == "year:2026"


async def test_a_year_stands_beside_its_bar_and_lists_its_key_paper_first():
    stock(conference())
    async with reading((139, 24), "speech OR protein") as user:
        await user.press("i<tab>")
        row = re.compile(r"▸ 2025 ▇+ +28  (\w+):.*  ·  ")
        await user.sees("Start here", row)
        name = row.search(user.screen())[1]
        await user.press("<enter>")
        await user.sees(re.compile(f"▸. {name}:"), "28 of 132")


@pytest.mark.parametrize("before", ["", "m"], ids=["of a list", "of similar papers"])
async def test_a_few_papers_are_shown_with_their_venues(story, before):
    async with story() as user:
        await user.press(f"{before}i")
        await user.sees("Start here", "Venues")
        await user.press("G<enter>")
        await user.sees(re.compile("╭ (NeurIPS|ICML|ICLR) ─"))


async def test_names_on_the_map_are_never_markup():
    names = ["[/b]bold[red]", "two \x1b[31mlines"]
    stock([{**paper, "area": names[row % 2]} for row, paper in enumerate(conference()[:6])])
    async with reading((50, 12)) as user:
        await user.press("i")
        await user.sees(names[0], "lines", without="\x1b")
        await user.press("j<enter>")
        await user.sees(f"╭ {names[0]}")


async def test_a_map_that_is_still_being_made_can_be_left(story, monkeypatch):
    released = threading.Event()
    overview = Browser.overview
    monkeypatch.setattr(Browser, "overview", lambda *given: released.wait() and overview(*given))
    async with story() as user:
        await user.press("i")
        await user.sees("Reading the abstracts")
        await user.press("<escape>j")
        await user.is_on("Reefnet")
        released.set()
        await user.app.background.maps.settled()
        await user.press("i")
        await user.sees("Year by year")


async def test_a_map_that_fails_says_why(story, monkeypatch):
    def fail(*_):
        raise Problem("the disk has gone")

    monkeypatch.setattr(Browser, "overview", fail)
    async with story() as user:
        await user.press("ijl<enter>T")
        await user.sees("the disk has gone", without="Reading the abstracts")
