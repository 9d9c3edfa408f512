import re

import pytest

from tests.tui.shelf import RECORDS, marks_of, record, stock
from tests.tui.user import reading

TITLES = ("╭ Venues", "╭ Results", "╭ ICML 2026")


async def test_the_abstract_follows_the_cursor(story):
    async with story() as user:
        for keys, name in [
            ("j", "Reefnet"),
            ("<down>", "Quillon"),
            ("k", "Reefnet"),
            ("G", "Zebrafy"),
            ("j", "Zebrafy"),
            ("g", "Tidenet"),
            ("<ctrl+d>", "Foldwise"),
            ("<ctrl+u>", "Tidenet"),
            ("<pagedown>", "Zebrafy"),
            ("<pageup>", "Tidenet"),
        ]:
            await user.press(keys)
            await user.is_on(name)


async def test_space_pages_through_the_abstract_and_then_moves_on(story):
    async with story() as user:
        await user.press("  ")
        await user.sees("The very end.", "1/8")
        await user.press(" ")
        await user.is_on("Reefnet")
        assert marks_of("Tidenet").read
        assert not marks_of("Reefnet").read
        await user.sees("1 of 8 read")
        assert user.style_of("Tidenet").dim


async def test_escape_backs_out_then_clears_the_search_then_the_venue(story):
    async with story() as user:
        await user.press("/protein<enter>hj<enter><enter>z")
        await user.sees("2 of 8", without="╭ Results")
        await user.press("<escape>")
        await user.sees("Results · ICLR 2026")
        await user.press("<escape>j")
        await user.is_on("Helixer")
        await user.press("<escape>")
        await user.sees("3 of 8", "Results · ICLR 2026")
        await user.press("<escape>")
        await user.sees("8 of 8")


@pytest.mark.parametrize(
    "size, rows",
    [
        ((80, 24), [1, 1, 10]),
        ((120, 24), [1, 1, 1]),
        ((120, 40), [1, 1, 18]),
        ((140, 40), [1, 1, 1]),
        ((250, 70), [1, 1, 1]),
        ((40, 12), [None, 1, None]),
    ],
)
async def test_the_layout_suits_the_size(story, size, rows):
    async with story((100, 30)) as user:

        def places():
            lines = user.screen().split("\n")
            return [
                next((y for y, line in enumerate(lines) if title in line), None) for title in TITLES
            ]

        await user.resize(*size)
        await user.until(lambda: places() == rows)
        await user.sees("? help", "q quit", "8 of 8")


async def test_a_narrow_screen_shows_one_pane_at_a_time(story):
    async with story((40, 12)) as user:
        await user.press("<tab>")
        await user.sees("We forecast", without="Results")
        await user.press("<tab>")
        await user.sees("Venues", without="We forecast")
        await user.press("l")
        await user.sees("Results", without="Venues")


async def test_a_venue_folds_and_a_single_edition_is_not_named_on_each_row(story):
    async with story() as user:
        await user.press("hjjj")
        await user.sees("Results · ICML 2026", "2 of 8", without="ICML 26")
        await user.press("hh")
        await user.sees("▸ICML ›", "3 of 8", "2025 │", without="│   2025")
        await user.press("l")
        await user.sees("│   2025")


async def test_a_track_is_named_with_its_edition_outside_the_venue_pane():
    stock(
        [
            paper | {"track": track}
            for paper, track in zip(RECORDS, ["Oral", "Poster"], strict=False)
        ]
    )
    async with reading() as user:
        await user.press("hjj")
        await user.sees("▸  Oral", "Results · ICML 2026 · Oral", "1 of 2")


async def test_own_shelves_follow_a_few_venues(story):
    async with story((120, 40)) as user:
        await user.press("s")
        await user.sees(re.compile(r"NeurIPS 2025 +2 .*\n│ For you +7 .*\n│ ★ Kept +1 "))


async def test_300_venues_stay_usable():
    stock(
        [
            record(f"Paper{n}", f"Venue{n:03}", 2026, f"We study topic{n} at great length.")
            for n in range(300)
        ]
    )
    async with reading() as user:
        await user.press("s")
        await user.sees(re.compile(r"All .*\n│ For you .*\n│ ★ Kept"))
        await user.press("hG")
        await user.sees("▸Venue299", "1 of 300")
        await user.press('g/"topic123"<enter>')
        await user.sees("Venue123", without="Venue000")


async def test_the_mouse_selects_and_scrolls(story):
    async with story() as user:
        await user.pilot.click(offset=(40, 4))
        await user.is_on("Quillon")
        await user.pilot.click(offset=(5, 3))
        await user.sees("Results · ICLR 2026")
        await user.pilot.click(offset=(10, 0))
        await user.press("regret")
        await user.is_on("Banditry")


async def test_raw_shows_and_copies_the_source(story, copied):
    async with story() as user:
        await user.press("jjy")
        await user.sees("an ℓ₂ bound for sparse", "Copied")
        await user.press("ry")
        await user.sees(r"an $\ell_2$ bound for **sparse**", "Copied")
        assert ["ℓ₂" in text for text in copied] == [True, False]


async def test_the_help_starts_with_everyday_keys_and_ends_with_moving(story):
    async with story() as user:
        await user.press("?")
        await user.sees(
            re.compile(r"j ↓ +Down"),
            re.compile(r"enter +Read it"),
            "Search as you type",
            "Copy the abstract",
            "An author and a year",
            "Quit",
            without="A page up",
        )
        await user.press("G")
        await user.sees("A page up")
        await user.press("q")
        await user.is_on("Tidenet")
