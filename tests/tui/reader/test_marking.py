import re
import subprocess

import pytest

from index.triage.tally import tally
from tests.needs import need_program
from tests.tui.shelf import NAMES, marks_of, paper_named
from tui.triage.wording import hit_rate


async def test_decisions_toggle_and_undo(story):
    async with story() as user:
        await user.press("sjdjxx")
        assert [marks_of(name).decision for name in NAMES[:3]] == ["keep", "maybe", None]
        await user.sees("★ Tidenet", "? Reefnet")
        await user.press("uuu")
        await user.is_on("Reefnet")
        assert [marks_of(name).decision for name in NAMES[:3]] == ["keep", None, None]
        await user.press("uu")
        await user.sees("Nothing to undo")


async def test_a_judged_paper_stays_under_the_cursor(story):
    async with story(query="is:unread") as user:
        await user.press("x")
        await user.sees("▸✗ Tidenet", re.compile(r"All +◔ 7"))


async def test_notes_and_tags_show_above_a_long_abstract(story):
    async with story() as user:
        await user.press("nask about tides")
        await user.until(lambda: marks_of("Tidenet").note == "ask about tides")
        await user.press("<enter>tOcean, to-read<enter>")
        await user.sees("#ocean #to-read ✎ ask about tides", "We forecast")
        await user.press("uu")
        await user.sees("We forecast", without="#ocean")
        assert marks_of("Tidenet").note == ""


async def test_a_long_note_leaves_room_for_the_abstract_and_is_whole_below_it(story):
    async with story() as user:
        await user.press("nfirst<ctrl+j>")
        await user.paste("another line\n" * 20 + "last line")
        await user.press("<escape>")
        await user.sees("✎ first another line", "We forecast", without="last line")
        await user.press("lG")
        await user.sees("last line")


async def test_removing_the_last_use_of_a_tag_leaves_its_shelf(story):
    async with story() as user:
        await user.press("tsea<enter>hG")
        await user.sees("Results · #sea", "1 of 8")
        await user.press("t<ctrl+u><enter>")
        await user.sees("▸All", "8 of 8")


async def test_marks_from_another_process_appear(story):
    async with story() as user:
        await user.press("j")
        subprocess.run(
            [need_program("paperpane"), "mark", "keep", paper_named("Quillon").id], check=True
        )
        await user.sees("★ Quillon")
        await user.is_on("Reefnet")


async def test_triage_learns_undoes_and_resumes(story):
    async with story() as user:
        await user.press("/protein OR ocean OR regret<enter>OOT")
        await user.sees("6 left")
        await user.press("<escape>/torsion<enter>s<escape>T")
        await user.sees("Helixer: a study", "Next because of:", "7 left")
        await user.press("xx")
        await user.sees("1 kept, 0 maybe, 2 skipped", "5 left")
        await user.press("uu")
        await user.sees("Helixer: a study", "7 left")
        await user.press("d<escape>")
        await user.sees("? Helixer")
        await user.press("Txxxxxx")
        await user.sees("Every paper here has been judged")
        assert all(marks_of(name).decision for name in NAMES)


async def test_triage_of_a_fresh_search_starts_in_its_own_order(story):
    async with story() as user:
        await user.press("/torsion<enter>s/ocean OR regret<enter>T")
        await user.sees("0 kept, 0 maybe, 0 skipped", " left")
        assert user.app.screen.abstract.shown.paper == user.app.reader.panes.results.paper
        assert user.app.screen.abstract.shown.reasons == ""


@pytest.mark.parametrize(
    "decisions, told",
    [
        (["keep", "skip", "maybe"], "Hit rate: 2 of 3 so far"),
        (["keep"] * 13 + ["skip"] * 7, "Hits in each 10: 10 → 3"),
        (["keep"] * 5 + ["skip"] * 25, "Hits in each 10: 5 → 0 → 0 · none in 25: time to stop?"),
    ],
)
def test_the_hit_rate_tells_when_to_stop(decisions, told):
    assert hit_rate(tally(decisions)) == told
