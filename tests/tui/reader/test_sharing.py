import pytest

from index.updating import registry
from tests.index.fetch.samples import atom
from tests.tui.shelf import record, stock, write_list
from tests.tui.user import reading
from tests.webserver import Reply
from tui.system import clipboard


@pytest.mark.parametrize(
    "key, wanted",
    [
        ("r", r"$\ell_2$"),
        ("m", "Quillon: a study"),
        ("b", "@"),
        ("l", "https://example.org/quillon"),
    ],
)
async def test_copy_as(story, copied, key, wanted):
    async with story() as user:
        await user.press(f"jjY{key}")
        await user.sees("Copied")
        assert wanted in copied[0]


async def test_citing_adds_the_entry_once_and_copies_the_key(story, copied, folder):
    async with story() as user:
        await user.press("jjcmine.bib<enter>")
        await user.sees("added to mine.bib")
        (folder / "a.bib").touch()
        await user.press("c<enter>")
        await user.sees("is already in mine.bib")
        first, second = copied
        assert first == second and (folder / "mine.bib").read_text().count(f"{{{first},") == 1


async def test_with_no_browser_a_link_is_copied(story, copied):
    async with story() as user:
        await user.press("o")
        await user.sees("This paper has no link")
        await user.press("jjo")
        await user.sees("No browser here")
        assert copied == ["https://example.org/quillon"]


async def test_text_too_long_to_copy_is_offered_as_a_file(story, folder, monkeypatch):
    monkeypatch.setattr(
        clipboard,
        "copy",
        lambda *_: clipboard.Outcome(clipboard.CopyStatus.TOO_LONG, "Too long for mosh"),
    )
    async with story() as user:
        await user.press("y")
        await user.sees("Too long for mosh")
        await user.press("<enter>")
        await user.sees("Wrote the text")
        assert (folder / "papers.txt").read_text().endswith("The very end.")


async def test_export_asks_before_overwriting(story, folder):
    (folder / "kept.md").write_text("mine")
    async with story() as user:
        await user.press("jsna note<enter>esm<enter>")
        await user.sees("kept.md exists")
        await user.press("nother.md<enter>")
        await user.sees("Wrote 1 paper")
        assert (folder / "kept.md").read_text() == "mine"
        assert all(text in (folder / "other.md").read_text() for text in ("Reefnet", "a note"))
        await user.press("eam<backspace>kept.md<enter>y")
        await user.sees("Wrote 8 papers")
        assert "Zebrafy" in (folder / "kept.md").read_text()


async def test_export_with_no_name_copies(story, copied):
    async with story() as user:
        await user.press("eab<backspace><enter>")
        await user.sees("Copied")
        assert copied[0].count("@") == 8


async def test_a_failed_export_shows_its_cause_however_long_the_path(story):
    async with story((200, 24)) as user:
        await user.press(f"epm{'missing/' * 20}x.md<enter>")
        await user.until(
            lambda: (
                "x.md: " in "".join(line.strip() for line in user.screen().split("\n")[-4:]) + " "
            )
        )
        await user.press("j")
        await user.sees("q quit", without="missing")


async def test_export_from_a_deleted_folder_does_not_end_the_reader(story, folder):
    async with story() as user:
        folder.rmdir()
        await user.press("epm")
        await user.sees("no such file or directory")


async def test_fetching_from_the_palette_replaces_the_sample(server):
    papers = [
        {
            "title": "Fetched: a study",
            "status": "Poster",
            "abstract": "We fetch one paper over loopback today.",
        }
    ]
    server.serve("/papercopilot/colm/colm2026.json", papers)
    async with reading() as user:
        await user.sees("95 of 95", "model-written sample. F fetches the real field")
        await user.until(lambda: not user.app.background.progress)
        await user.press("<ctrl+p>fetch<enter>colm 2026<enter>")
        await user.sees("COLM 2026", "1 of 1", "Fetched colm 2026", without="sample")


async def test_an_unknown_arxiv_id_is_offered_for_fetching(story, server):
    server.serve("/arxiv_api/api/query?id_list=2403.01234&max_results=1", atom("2403.01234"))
    async with story() as user:
        await user.press("/2403.01234<enter>")
        await user.sees("F fetches it from arXiv")
        assert server.asked == []
        await user.press("F")
        await user.sees("This paper, from arXiv", "250,000 papers", "arxiv cs.LG")
        await user.press("<enter>")
        await user.sees("Paper 2403.01234", "1 of 9")


async def test_a_failed_fetch_names_its_cause_and_keeps_the_library(story, server):
    async with story() as user:
        await user.press(f"F{server.serve('/list.json', Reply(status=403))}<enter>")
        await user.sees("403", "8 of 8")


async def test_a_new_list_is_indexed_at_the_start(story):
    write_list(
        [record("Newcomer", "COLM", 2026, "We arrive after the index was built.")], "new.jsonl"
    )
    async with story() as user:
        await user.sees("9 of 9", "COLM 2026", without="Indexing")


async def test_a_fetch_that_cannot_be_indexed_is_taken_back(story, server, home):
    url = server.serve("/list.json", [record("Newcomer", "COLM", 2026, "We never get in.")])
    async with story() as user:
        (lock,) = home.glob("cache/index/*LOCK")
        lock.unlink()
        lock.mkdir()
        await user.press(f"F{url}<enter>")
        await user.sees("cannot write", "8 of 8")
    assert registry.added_paths(home / "data") == {}


KNOWN = record("Tidenet", "ICML", 2026, "We forecast ocean currents.") | {
    "authors": [f"Ada {letter}mes" for letter in "ABCDEFGHIJKLMN"],
    "url": "https://openreview.net/forum?id=t1",
    "rating": "6;7",
    "citations": 1200,
    "area": "Theory->Tides",
}


async def test_what_is_known_is_shown_and_the_pdf_is_copied(copied):
    stock([KNOWN, record("Reefnet", "ICML", 2026, "We map reefs.")])
    async with reading() as user:
        await user.sees("ICML 2026 · score 6.5 · 1,200 citations · pdf", "Theory › Tides", "p pdf")
        await user.press("p")
        await user.sees("No browser here")
        assert copied == ["https://openreview.net/pdf?id=t1"]
        await user.press("jp")
        await user.sees("No PDF is known", without="score")


async def test_zoom_shows_every_author():
    stock([KNOWN])
    async with reading((80, 40)) as user:
        await user.sees("and 2 more", without="Nmes")
        await user.press("<enter>z")
        await user.sees("Nmes", without="and 2 more")


async def test_the_citation_comes_first_and_says_what_it_lacks(story, copied, folder):
    async with story() as user:
        await user.press("Y<enter>")
        await user.sees("1 entry has no authors", "Copied")
        assert copied[0].startswith("@inproceedings{icml2026tidenet,")
        await user.press("ea<enter><enter>")
        await user.sees("Wrote 8 papers", "8 entries have no authors")
        assert "abstract" not in (folder / "papers.bib").read_text()


async def test_scores_join_the_sorts_only_where_there_are_some(story):
    async with story() as user:
        await user.press("OO")
        await user.sees("source order")
        stock([KNOWN | {"title": "Scored: a study"}], "scored.jsonl")
        await user.sees("9 of 9")
        await user.press("O")
        await user.sees("by score")
        await user.is_on("Scored")


async def test_a_paper_revised_under_the_cursor_keeps_it():
    others = [record(name, "ICML", 2026, f"We study {name}.") for name in ("Alpha", "Beta")]
    stock([*others, KNOWN])
    async with reading() as user:
        await user.press("jj")
        await user.is_on("Tidenet")
        stock([KNOWN | {"abstract": "We now forecast waves too."}, *others])
        await user.sees("waves too", "1/3")
        stock(others)
        await user.sees("2 of 2")
        stock([*others, KNOWN | {"abstract": "We now forecast waves too."}])
        await user.sees("waves too", "3/3")
