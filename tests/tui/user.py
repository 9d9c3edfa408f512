"""Somebody at the reader under Textual's Pilot, who types in bursts and sees only the screen."""

import asyncio
import re
import time
from contextlib import asynccontextmanager

from textual import events

from index.home import find_home
from tests.terminal import POLL_SECONDS, TIMEOUT_SECONDS
from tui.app import PaperpaneApp
from tui.config import load_config


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    def send(self, keys):
        """Characters, and named keys such as `<enter>`, all at once."""
        for name, character in re.findall(r"<([a-z+0-9]{2,})>|(.)", keys):
            self.app.post_message(
                events.Key(name or character.replace(" ", "space"), character or None)
            )

    async def press(self, keys):
        self.send(keys)
        await self.rest()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.rest()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)

    async def rest(self):
        """Until every key has been handled, every search answered and every mark saved."""
        handled = asyncio.Event()
        self.app.call_later(handled.set)
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await handled.wait()
            await self.app.background.searches.settled()
            await self.app.background.rankings.settled()
            while self.app.library._store._unsaved:
                await asyncio.sleep(POLL_SECONDS / 4)

    def strips(self):
        return self.app.screen._compositor.render_strips()

    def screen(self):
        return "\n".join(strip.text for strip in self.strips())

    def style_of(self, text):
        return next(
            segment.style for strip in self.strips() for segment in strip if text in segment.text
        )

    async def until(self, condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            assert self.app.is_running and time.monotonic() < deadline, self.screen()
            await asyncio.sleep(POLL_SECONDS)

    async def sees(self, *texts, without=None):
        """Strings, which may be wrapped, or compiled patterns."""

        def shown():
            screen = self.screen()
            unwrapped = f"{screen}\n{' '.join(screen.split())}"
            found = all(
                text in unwrapped if isinstance(text, str) else text.search(screen)
                for text in texts
            )
            return found and not (without and without in screen)

        await self.until(shown)

    async def is_on(self, name):
        """The cursor is on this paper's row, and the abstract pane has its title."""
        await self.sees(
            re.compile(rf"▸. {name}"), re.compile(rf"│ +{name}: a study +│$", re.MULTILINE)
        )


@asynccontextmanager
async def reading(size=(80, 24), query=None):
    home = find_home()
    app = PaperpaneApp(home, load_config(home.config), query=query)
    async with app.run_test(size=size) as pilot:
        user = User(app, pilot)
        await user.until(lambda: app.reader.navigator.view)
        yield user
