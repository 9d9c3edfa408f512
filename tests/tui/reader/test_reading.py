"""The long read, and the one look of the pop-ups."""

import re

FULL_WIDTH = re.compile(r"\A.*\n╭ ICML 2026 ─+ [\d/]+ ─╮$", re.MULTILINE)


async def test_enter_gives_a_long_paper_the_screen_and_space_reads_on(story):
    async with story() as user:
        await user.press("<enter>")
        await user.sees(FULL_WIDTH, "space read on  b back  esc list", without="Venues")
        await user.press(" ")
        await user.sees("The very end.")
        await user.press(" ")
        await user.sees(FULL_WIDTH, "coral reefs")
        await user.press("b")
        await user.sees(FULL_WIDTH, "1/8")
        await user.press("g<ctrl+f>")
        await user.sees("The very end.")
        await user.press("<ctrl+b>")
        await user.sees("We forecast")
        await user.press("<escape>")
        await user.is_on("Tidenet")


async def test_the_end_of_the_list_is_told(story):
    async with story() as user:
        await user.press("G ")
        await user.sees("That is the end of the list")


async def test_a_paper_that_fits_stays_beside_its_list(story):
    async with story() as user:
        await user.press("j<enter>")
        await user.sees("Venues", "space read on")


async def test_a_wider_screen_never_narrows_the_abstract(story):
    async with story((120, 40)) as user:
        measures = []
        for size in [(120, 40), (200, 50)]:
            await user.resize(*size)
            await user.until(lambda size=size: len(user.screen().splitlines()) == size[1])
            await user.sees("Step 9 ")
            lines = re.findall(r"[\w. ]*refines[\w. ]*", user.screen())
            measures.append(max(len(line.strip()) for line in lines))
        assert 80 <= measures[0] <= measures[1] <= 90


async def test_j_and_k_move_in_the_palette_until_something_is_typed(story):
    async with story() as user:
        await user.press("<ctrl+p>jjk")
        await user.until(lambda: "▸" in user.screen().splitlines()[4])
        await user.press("<escape><ctrl+p>keep<enter>")
        await user.sees("★ Kept")


async def test_a_letter_means_the_same_in_every_menu(story):
    meanings = set()
    async with story((120, 40)) as user:
        for keys in ["sjjY", "<escape>e", "<enter>", "<escape>VY"]:
            await user.press(keys)
            await user.sees("enter chooses")
            items = re.findall(r"│[▸ ] ?(\w)  +(\w\w)", user.screen())
            assert len(items) > 2
            meanings.update(items)
    assert len(dict(meanings)) == len(meanings), sorted(meanings)
