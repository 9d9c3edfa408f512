import re
import subprocess
import threading

import numpy as np
import pytest

from index.errors import Problem
from index.model import DECISIONS
from index.search.searcher import Searcher
from index.state.storage.database import Database
from index.state.store import StateStore
from index.triage.judged import tally
from tests.needs import need_program
from tests.tui.shelf import NAMES, RECORDS, marks_of, paper_named, stock
from tui.labels import hit_rate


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
        await user.press("nwhy not<enter>tdull<enter>")
        await user.sees("▸✗ Tidenet", "#dull ✎ why not")


@pytest.mark.parametrize("reading", ["", "<enter><escape>"], ids=["unopened", "opened"])
async def test_undo_returns_to_its_paper_among_the_unread(story, reading):
    async with story(query="is:unread") as user:
        await user.press(f"j{reading}xjxju")
        await user.is_on("Quillon")
        await user.sees("✗ Reefnet")
        await user.press("u")
        await user.is_on("Reefnet")
        await user.sees(re.compile(rf"All +(◔ )?{7 if reading else 8}"), without="✗")


async def test_undoing_a_keep_takes_the_paper_out_of_the_kept(story):
    async with story() as user:
        await user.press("sj<enter><escape>s/is:kept<enter>u")
        await user.sees("1 of 8", without="▸  Reefnet")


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
        (
            ["keep"] * 9 + ["skip"] * 31,
            "Hits in each 10: 9 → 0 → 0 → 0 · none in 31: time to stop?",
        ),
    ],
)
def test_the_hit_rate_tells_when_to_stop(decisions, told):
    assert hit_rate(tally(np.array([DECISIONS.index(each) for each in decisions]))) == told


async def test_triage_moves_on_from_a_paper_whose_abstract_was_edited(story):
    async with story() as user:
        await user.press("nmine<enter>")
    stock([RECORDS[0] | {"abstract": RECORDS[0]["abstract"] + " Code is public."}, *RECORDS[1:]])
    async with story(query="tidenet OR ocean OR protein") as user:
        await user.is_on("Tidenet")
        await user.press("Tsxxx")
        await user.sees("1 kept, 0 maybe, 3 skipped", "4 left")
    assert (marks_of("Tidenet").decision, marks_of("Tidenet").note) == ("keep", "mine")


async def test_triage_lists_only_the_keys_that_work_there(story):
    async with story((160, 45)) as user:
        await user.press("T?")
        await user.sees("Write a note", "Copy the abstract", "Half a page down", "esc    Stop")
        for absent in ("Search", "Queries", "Zoom", "Export", "Fetch", "Next pane", "More like"):
            assert absent not in user.screen()


async def test_a_stray_hash_among_tags_loses_none(story):
    async with story() as user:
        await user.press("tocean # reef<enter>")
        await user.sees("#ocean #reef")


async def test_a_note_is_drawn_while_the_disk_stalls_and_closes_once_it_is_saved(
    story, monkeypatch
):
    released, save = threading.Event(), StateStore.save
    monkeypatch.setattr(
        StateStore, "save", lambda *given, **how: released.wait() and save(*given, **how)
    )
    async with story() as user:
        try:
            user.send("nask about tides<enter>j")
            await user.sees("Note on Tidenet", "ask about tides")
        finally:
            released.set()
        await user.is_on("Reefnet")
        assert marks_of("Tidenet").note == "ask about tides"


async def test_marks_show_while_the_disk_stalls_and_do_not_search_again(story, monkeypatch):
    released, write, calls = threading.Event(), Database.write, []
    async with story((160, 45), "ocean") as user:
        await user.rest()
        monkeypatch.setattr(Database, "write", lambda *given: released.wait() and write(*given))
        monkeypatch.setattr(Searcher, "search", lambda *given, **how: calls.append(given))
        try:
            user.send("sjdjx")
            await user.sees(re.compile(r"★ Kept +1"), re.compile(r"✗ Skipped +1"), "▸✗ ")
            assert not any(marks_of(name).decision for name in NAMES)
        finally:
            released.set()
        await user.rest()
        assert sorted(filter(None, (marks_of(name).decision for name in NAMES))) == list(DECISIONS)
        assert calls == []


async def test_a_keystroke_reads_no_marks_from_the_disk(story, monkeypatch):
    monkeypatch.setattr("index.updating.watcher.REFRESH_SECONDS", 3600)
    monkeypatch.setattr("index.updating.watcher.SYNC_SECONDS", 3600)
    async with story() as user:
        await user.press("s")
        store, read, readers = user.app.library._store, StateStore.read, []

        def noting(*given):
            readers.append(threading.current_thread())
            return read(*given)

        monkeypatch.setattr(StateStore, "read", noting)
        await user.press("jjk/ocean is:kept")
        await user.sees("1 of 8")
        assert store.snapshot().marked and readers == []


async def test_a_mark_that_cannot_be_saved_is_taken_back_and_told(story, monkeypatch):
    def refuse(*_):
        raise Problem("cannot save: the disk is full")

    async with story() as user:
        monkeypatch.setattr(Database, "write", refuse)
        await user.press("s")
        await user.sees("A change was not saved: cannot save: the disk is full", without="★")


async def test_a_note_that_failed_is_saved_on_closing_once_the_cause_has_gone(story, monkeypatch):
    def refuse(*_, **__):
        raise Problem(f"cannot save to {'/folder' * 12}: the disk is full")

    async with story() as user:
        with monkeypatch.context() as patch:
            patch.setattr(StateStore, "save", refuse)
            await user.press("ntides<enter>")
            await user.sees("NOT SAVED", "the disk is full")
        await user.press("<enter>")
        await user.sees("✎ tides", without="NOT SAVED")


async def test_ctrl_z_in_a_note_undoes_the_typing(story):
    async with story() as user:
        await user.press("ntides<ctrl+j>oops<ctrl+z><enter>")
        assert marks_of("Tidenet").note.strip() == "tides"


async def test_a_failed_ranking_does_not_let_the_next_key_judge_the_paper_again(story, monkeypatch):
    def fail(*_):
        raise Problem("the disk has gone")

    async with story() as user:
        await user.press("T")
        with monkeypatch.context() as patch:
            patch.setattr("index.triage.interest.learn", fail)
            await user.press("sx")
        await user.press("x")
        await user.sees("1 kept, 0 maybe, 0 skipped", "7 left")
        assert marks_of("Tidenet").decision == "keep"
