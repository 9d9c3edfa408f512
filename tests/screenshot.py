"""Redraws the README's picture from the bundled sample: `python -m tests.screenshot`."""

import asyncio
import re
import tempfile
from pathlib import Path

from index.home import Home
from index.library import Library
from tests.needs import ROOT
from tui.app import PaperpaneApp
from tui.config import Config


async def draw(root):
    home = Home(root / "data", root / "cache", root / "config.toml", root / "seeds")
    Library(home).update()
    app = PaperpaneApp(home, Config(home.config, theme="nord"), query="PDE")
    async with app.run_test(size=(100, 27)) as pilot:
        while app.main.view is None:
            await pilot.pause()
        await pilot.press("s", "j", "j", "d", "k", "s")
        await app.session.searches.settled()
        await pilot.pause()
        # The picture should load nothing from the network.
        return re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(simplify=True), flags=re.DOTALL)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (ROOT / "docs" / "screenshot.svg").write_text(asyncio.run(draw(Path(folder))))
