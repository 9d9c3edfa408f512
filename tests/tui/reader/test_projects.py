"""Projects, what is new, what a draft missed, and many papers at once."""

import re

from tests.tui.shelf import NAMES, marks_of, record, stock


def decisions():
    return [marks_of(name).decision for name in NAMES]


async def test_a_project_has_its_own_decisions_and_searches_and_is_reopened(story):
    async with story((120, 30)) as user:
        await user.press("s/ocean<enter>S<enter>")
        await user.sees("/ocean", "★ Kept", without="default")
        await user.press("Ptides<enter><enter><escape>g")
        await user.sees("tides · 8 of 8", "★ kept in default", without="/ocean")
        await user.press("jx")
    assert decisions()[:2] == ["keep", None]
    async with story((120, 30)) as user:
        await user.sees("tides · 8 of 8", "✗ Reefnet")
        await user.press("P<enter>")
        await user.sees("/ ocean", "★ Tidenet", without="tides")


async def test_removing_a_project_can_be_undone(story):
    async with story((120, 30)) as user:
        await user.press("Ptides<enter><enter>sPremove<down><enter>")
        await user.sees("Removed tides", without="★")
        await user.press("u")
        await user.sees("tides · 8 of 8", "★ Tidenet")


async def test_a_project_that_starts_from_a_sentence_opens_on_the_closest_papers(story):
    async with story((120, 30)) as user:
        await user.press("Pfolds<enter>designing protein backbones<enter>")
        await user.sees("Results · For you", "by interest", "Because of: ", "▸  Foldwise")


async def test_for_you_lists_the_unjudged_by_interest(story):
    async with story(query="Foldwise") as user:
        await user.sees("1 of 8", without="For you")
        await user.press("s<escape>hGk")
        await user.sees("Results · For you", "7 of 8", "▸  Helixer", "protein backbones")
        await user.press("T")
        await user.sees("For you · 1 kept", "Helixer")


async def test_new_papers_get_a_row_until_they_are_cleared(story):
    async with story((120, 30)) as user:
        await user.press("/ocean<enter>S<enter><escape>")
        await user.sees("/ocean", without="New")
        stock([record("Gyre", "ICML", 2026, "We follow ocean gyres for years.")], "more.jsonl")
        await user.sees(re.compile(r"New +1"), re.compile(r"/ocean +\+1 4"))
        await user.press("hj")
        await user.sees("Results · New", "Gyre", "C clear")
        await user.press("C")
        await user.sees("9 of 9", without="+1")
        await user.press("u")
        await user.sees(re.compile(r"New +1"))


async def test_the_palette_lists_what_a_draft_missed(story, folder):
    (folder / "my draft.md").write_text("We fold protein backbones with diffusion and few labels.")
    async with story((120, 30)) as user:
        await user.press("<ctrl+p>draft<enter>my<tab><enter>")
        await user.sees("Like my draft.md", "▸  Helixer", "In common: ")
        await user.press("<escape><ctrl+p>draft<enter>absent.tex<enter>")
        await user.sees("absent.tex: no such file", "▸  Tidenet")


async def test_a_range_is_decided_and_tagged_as_one_undo_step_each(story):
    async with story((120, 30)) as user:
        await user.press("jdtown<enter>kvjj")
        await user.sees("3 selected", "┃? Reefnet")
        await user.press("s")
        await user.sees("Kept: 3 papers", without="selected")
        assert decisions()[:4] == ["keep", "keep", "keep", None]
        await user.press("Vtow<tab>all<enter>")
        assert {marks_of(name).tags for name in NAMES} == {("all", "own")}
        await user.press("uu")
        await user.sees("Undone (kept): 3 papers")
        assert decisions()[:3] == [None, "maybe", None]
        assert [marks_of(name).tags for name in NAMES[:3]] == [(), ("own",), ()]


async def test_a_selection_is_copied_and_exported_and_ends_with_its_list(story, copied, folder):
    async with story((120, 30)) as user:
        await user.press("vjYo")
        await user.until(lambda: copied)
        assert [name for name in NAMES if name in copied[0]] == NAMES[:2]
        await user.press("eo<enter>")
        await user.sees("Wrote 2 papers")
        assert next(folder.iterdir()).read_text() == copied[0]
        await user.press("/ocean<enter>x")
        await user.sees("✗", without="selected")
        assert decisions().count("skip") == 1


async def test_triage_takes_a_note_and_a_tag_for_the_paper_just_decided(story):
    async with story(size=(160, 45)) as user:
        await user.press("TNs")
        await user.sees(" Next ", "★ Tidenet")
        await user.press("Nask<enter>#sea<enter>")
        assert (marks_of("Tidenet").note, marks_of("Tidenet").tags) == ("ask", ("sea",))
