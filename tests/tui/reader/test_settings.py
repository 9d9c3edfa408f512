import re

import pytest

from index.home import find_home
from tests.needs import ROOT
from tests.tui.shelf import configure, marks_of, record, stock
from tui.actions import ACTIONS
from tui.config import load_config


async def test_the_reader_reopens_where_it_was_left(story):
    async with story() as user:
        await user.press("hjl/protein<enter>jm")
        user.send("q")
        await user.until(lambda: user.app.is_leaving)
    async with story() as user:
        await user.sees("/ protein", "Results · ICLR 2026", "2/2")
    async with story(query="regret") as user:
        await user.sees("/ regret", "▸All")


async def test_the_theme_chosen_last_is_remembered(story):
    async with story() as user:
        await user.press("<ctrl+p>theme<enter>nord<enter>")
    async with story() as user:
        assert user.app.theme == "nord"
        await user.sees("We forecast")
        assert not user.style_of("We forecast").bgcolor.is_default
    configure('theme = "gruvbox"')
    async with story() as user:
        assert user.app.theme == "gruvbox"


async def test_the_palette_takes_a_burst_and_shows_the_keys(story):
    async with story() as user:
        await user.press("<ctrl+p>keep<enter>j<ctrl+p>more")
        await user.sees(re.compile(r"▸ More like this +m "), without="Zoom")
        await user.press("zzz<enter>")
        await user.sees("Nothing has that name")
        await user.press("<escape>")
        await user.is_on("Reefnet")
        assert marks_of("Tidenet").decision == "keep"


async def test_a_keymap_changes_the_keys_the_hints_and_the_help(story):
    configure('[keys]\nkeep = ["x", "ctrl+k"]\ncopy = []\n')
    async with story() as user:
        await user.press("sjxj<ctrl+k>")
        assert [marks_of(name).decision for name in ("Tidenet", "Reefnet", "Quillon")] == [
            None,
            "keep",
            "keep",
        ]
        await user.sees("x keep", without="copy")
        await user.press("?")
        await user.sees("x ctrl+k Keep", without="Skip")


async def test_mistakes_are_listed_and_the_rest_of_the_file_counts(story):
    configure('theme = "plaid"\nclipboard = \n[keys]\nkeep = "K"\nfly = "f"\n')
    async with story() as user:
        await user.sees("3 warnings")
        await user.press("K!")
        await user.sees(
            "line 1: 'plaid' is not a theme",
            "line 2: invalid value",
            "line 5: 'fly' is not an action",
        )
        assert marks_of("Tidenet").decision == "keep"


@pytest.mark.parametrize(
    "text, mistake",
    [
        ('\ncolour = "red"', "line 2: 'colour' is not one of"),
        ('clipboard = "pigeon"', "line 1: clipboard must be one of"),
        ("clipboard = [1]", "line 1: clipboard must be one of"),
        ("[keys]\nkeep = 3", "line 2: keep needs keys"),
        ('[keys]\nkeep = "ctrl+c"', "line 2: keep needs keys"),
        ('[keys]\r\nkeep = "a"\r\nskip = "a"', "line 3: skip and keep cannot share a key"),
        ('theme = "nord"\n[keys]\ntheme = "hyper+t"', "line 3: theme needs keys"),
        ('[fetch]\nicml = "ftp://mirror"', "line 2: icml needs an http or https address"),
        ('theme = "nord', "line 1: "),
    ],
)
def test_a_mistake_names_its_line(text, mistake):
    configure(text)
    (told,) = load_config(find_home().config).mistakes
    assert told.startswith(f"config.toml, {mistake}")


def test_the_documented_keys_are_the_real_ones():
    rows = re.findall(
        r"^\| `(\w+)` \| (.*?) ?\| (.*) \|$", (ROOT / "docs" / "keys.md").read_text(), re.MULTILINE
    )
    documented = {name: (tuple(re.findall("`(.+?)`", keys)), help) for name, keys, help in rows}
    assert documented == {name: (action.keys, action.help) for name, action in ACTIONS.items()}


async def test_the_documented_config_has_no_mistake(story):
    configure(
        re.search("```toml\n(.*?)```", (ROOT / "docs" / "configuration.md").read_text(), re.DOTALL)[
            1
        ]
    )
    async with story() as user:
        assert user.app.config.keys
        assert user.app.config.mistakes == []


async def test_the_reader_reopens_in_a_venue_with_quotation_marks(story):
    stock([record("Ebb", 'Workshop on "Tides"', 2026, "We wait for the ebb.")], "more.jsonl")
    async with story() as user:
        await user.press("hGl")
        user.send("q")
        await user.until(lambda: user.app.is_leaving)
    async with story() as user:
        await user.sees('Results · Workshop on "Tides" 2026', "1 of 9")
