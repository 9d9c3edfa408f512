"""The open reader, and another machine."""

import pytest

from tests.lists import Machine
from tests.tui.shelf import RECORDS, paper_named, record

NEWCOMER = record("Newcomer", "COLM", 2026, "We arrive from another machine.")


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr("index.updating.watcher.SYNC_SECONDS", 0.05)
    machine = Machine(tmp_path / "server")
    machine.hold(*RECORDS, NEWCOMER)
    machine.ok("sync", tmp_path / "shared")
    return machine


async def test_one_palette_command_sets_it_up_and_changes_flow_both_ways(story, server, tmp_path):
    async with story() as user:
        await user.press(f"<ctrl+p>sync<enter>{tmp_path / 'shared'}<enter>")
        await user.sees("Synced through")
        await user.press("jd")
        await user.until(
            lambda: any(b'"maybe"' in path.read_bytes() for path in tmp_path.glob("shared/[!.]*"))
        )
        assert server.one("is:maybe")["id"] == paper_named("Reefnet").id

        server.ok("mark", "keep", paper_named("Quillon").id, server.id("newcomer"))
        await user.sees("★ Quillon")
        await user.is_on("Reefnet")
        await user.press("/newcomer<enter>")
        await user.sees("★ Newcomer")
        await user.press("tlast<enter>")
    assert server.one("tag:last")["title"] == NEWCOMER["title"]


async def test_a_trouble_shows_for_as_long_as_it_lasts(story, server, cli, tmp_path):
    cli.ok("sync", folder := tmp_path / "shared")
    async with story() as user:
        away = folder.rename(tmp_path / "away")
        await user.sees("1 warning: Not synced")
        away.rename(folder)
        await user.sees("8 of 8", without="warning")


async def test_a_key_is_changed_from_the_palette(story, cli):
    async with story() as user:
        await user.press("<ctrl+p>citation<enter>")
        await user.sees("icml2026tidenet")
        await user.press("<ctrl+u>tides<enter>")
        await user.sees("Its key is now tides")
    assert cli.ok("key", paper_named("Tidenet").id).out == "tides\n"
