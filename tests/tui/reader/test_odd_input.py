import random
import re

import pytest
from rich.cells import cell_len

from index.home import find_home
from tests.tui.shelf import RECORDS, configure, record, stock
from tests.tui.user import reading
from tui.actions import ACTIONS

MARKUP = "[/x][b]"
HOSTILE = f"{MARKUP}\x1b[31m\x9b2J\x1b]0;t\x07\u202e"
WIDE = "注意力機構 e\u0301te\u0301 🙂 "


def is_clean(user):
    lines = user.screen().split("\n")
    return all(cell_len(line) == user.app.size.width and line.isprintable() for line in lines)


async def test_markup_and_escape_sequences_stay_text(folder):
    find_home().seeds.mkdir()
    (find_home().seeds / "[b]empty\x1b[2J.txt").write_text("")
    paper = record(
        f"T{HOSTILE}", f"V{HOSTILE}", 2026, f"We show A{HOSTILE} in <think> and [CLS] tokens."
    )
    stock([paper | {"authors": [f"W{HOSTILE} Writer"], "track": f"K{HOSTILE}"}])
    (folder / "[b]f").touch()
    async with reading((160, 45)) as user:

        async def shows(*texts):
            await user.sees(*texts)
            assert is_clean(user), user.screen()

        await shows(*(letter + MARKUP for letter in "TVAW"), "<think> and [CLS]", "[b]empty")
        for opening, letter, closing, after in [
            ("n", "N", "<enter>", f"✎ N{MARKUP}"),
            ("t", "g", "<enter>", f"#g{MARKUP}"),
            ("<ctrl+p>", "P", "<escape>", "Results"),
            ("/show OR ", "Q", "<enter>", f"Q{MARKUP}"),
            ("S", "S", "<enter>", f"/S{MARKUP}"),
            ("epm", "E", "<enter>", re.compile(rf"out/E{re.escape(MARKUP)}")),
        ]:
            await user.press(opening)
            await user.paste(letter + HOSTILE)
            await shows(letter + MARKUP)
            await user.press(closing)
            await shows(after)
        for keys, text in [
            ("t", f"In use: g{MARKUP}"),
            ("n", f"Note on T{MARKUP}"),
            ("!", "[b]empty"),
            ("T", f"Q{MARKUP}"),
            ("i", f"Q{MARKUP}"),
            ("epm[b]f<enter>", "[b]f exists"),
            ("r", f"A{MARKUP}"),
        ]:
            await user.press(keys)
            await shows(text)
            await user.press("<escape>")
        await user.press("su")
        await shows(f"Undone (kept): T{MARKUP}")


@pytest.mark.parametrize("size", [(41, 12), (80, 24), (121, 40)])
async def test_wide_and_combining_characters_keep_the_frames_in_line(size):
    stock([record(WIDE * 9, "会議の名前がとても長い学会", 2026, f"We study {WIDE * 40}")])
    async with reading(size) as user:
        for keys in ("", "/注意力機構 ", "<enter>l", f"n{WIDE * 3}<enter>t注意<enter>", "hhj", "T"):
            await user.press(keys)
            await user.pilot.pause()
            framed = [line for line in user.screen().split("\n") if line[0] in "╭│╰"]
            assert framed and all(line[-1] in "╮│╯" for line in framed), user.screen()
            assert is_clean(user), user.screen()
        await user.press("<escape>su")
        await user.pilot.pause()
        assert is_clean(user)


async def test_2000_random_keys_and_resizes(folder, monkeypatch):
    # A typed name may start with a slash, and a typed address may name any host.
    for module in ("dialogs.files", "paper_actions", "reader.library_actions"):
        monkeypatch.setattr(
            f"tui.{module}.absolute", lambda name: folder / re.sub(r"\W", "_", name)
        )
    configure("[keys]\nfetch = []\nquit = []")
    stock([*RECORDS, record(HOSTILE, WIDE, None, WIDE * 9), {"title": "Only a title"}])
    chance = random.Random(7)
    bound = [key for action in ACTIONS.values() for key in action.keys if key != "ctrl+c"]
    keys = [key if len(key) == 1 else f"<{key}>" for key in bound if key != "space"]
    keys += [
        *' "(-:*[é注abc',
        "ocean",
        "is:",
        "<backspace>",
        "<delete>",
        "<ctrl+w>",
        "<ctrl+j>",
        "<alt+j>",
    ]
    keys += ["<escape>"] * 6 + ["<enter>"] * 3
    async with reading() as user:
        for name in ("fetch", "quit"):  # The palette offers them without a key.
            monkeypatch.setitem(user.app.reader.handlers, name, lambda: None)
        for _ in range(40):
            await user.press("".join(chance.choices(keys, k=50)))
            await user.resize(
                chance.choice([1, 9, 40, 59, 80, 120, 250]), chance.choice([1, 3, 12, 24, 70])
            )
        await user.resize(80, 24)
        await user.press("<escape>" * 12)
        await user.sees("Venues", "Results")
