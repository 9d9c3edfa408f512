import re
import shutil
import threading

import pytest

from index.browse.browser import Browser
from index.browse.listing import Listing
from index.errors import IndexDamaged, Problem
from index.search.searcher import Searcher
from tests.history import ORIGINAL, history
from tests.lists import write_records
from tests.tui.shelf import NAMES, RECORDS, marks_of, stock
from tests.tui.user import reading


@pytest.fixture
def held(monkeypatch):
    """A search for `ocean` stays under way until `released` is set."""
    started, released, view = threading.Event(), threading.Event(), Browser.view

    def slow(browser, request, rows):
        answer = view(browser, request, rows)
        if request.query == "ocean":
            started.set()
            released.wait()
        return answer

    monkeypatch.setattr(Browser, "view", slow)
    yield started, released
    released.set()


async def test_results_and_counts_follow_the_typing(story):
    async with story() as user:
        await user.press("/ocean curr")
        await user.sees(
            re.compile(r"3 of 8 · by match $", re.M),
            re.compile("ICLR 2026 +0"),
            re.compile("ICML +2"),
        )
        assert user.style_of("currents").bold
        await user.press("<down>")
        await user.sees("2/3")
        await user.press(" -buoy")
        await user.sees("2 of 8", "1/2")


async def test_the_latest_query_wins(story, held):
    started, released = held
    async with story() as user:
        user.send("/ocean")
        await user.until(started.is_set)
        user.send("<ctrl+u>regret")
        await user.sees("/ regret")
        released.set()
        await user.rest()
        await user.is_on("Banditry")
        await user.sees("1 of 8")


async def test_a_key_acts_on_the_results_of_the_keys_before_it(story):
    async with story() as user:
        await user.press("/regret<enter>s/striped<enter>xnlater<enter>")
        assert marks_of("Banditry").decision == "keep"
        assert (marks_of("Zebrafy").decision, marks_of("Zebrafy").note) == ("skip", "later")
        assert marks_of("Tidenet").decision is None


async def test_leaving_releases_waiting_keys_without_acting_on_them(story, held):
    async with story() as user:
        user.send("/ocean<enter>s/regret<enter>s")
        await user.until(held[0].is_set)
        user.app.leave(143)
    assert user.app.return_code == 143
    assert not any(marks_of(name).decision for name in ("Tidenet", "Banditry"))


async def test_a_mark_made_during_a_search_neither_displaces_it_nor_is_missed(
    story, held, monkeypatch
):
    started, released = held
    monkeypatch.setattr("tui.app.POLL_SECONDS", 1000)
    async with story() as user:
        user.send("/ocean")
        await user.until(started.is_set)
        await user.pilot.click(offset=(40, 15))
        released.set()
        await user.sees("3 of 8", "1 of 8 read")


async def test_completion_is_dim_and_the_cursor_shows(story):
    async with story() as user:
        await user.press("/venue:ne")
        await user.sees("venue:neurips")
        assert user.style_of("rips").dim
        await user.press("<tab>")
        await user.sees("2 of 8")
        cursor = next(segment.style for segment in user.strips()[0] if segment.style.reverse)
        assert all(colour is None or colour.is_default for colour in (cursor.color, cursor.bgcolor))


async def test_history_outlasts_the_run(story):
    async with story() as user:
        await user.press("/regret<enter>/protein<enter><escape>")
    async with story() as user:
        await user.press("/<up>")
        await user.sees("/ protein")
        await user.press("<ctrl+r>")
        await user.is_on("Banditry")


async def test_empty_lists_say_what_to_do(story):
    async with story() as user:
        await user.press("hj/ocean<enter>")
        await user.sees("Nothing here, but 3 under All")
        await user.press("/year:1900<enter>s")
        await user.sees("Nothing found", "No paper is selected")


async def test_a_correction_is_told_under_the_results_and_leaves_the_hints(story):
    async with story() as user:
        await user.press("/difusion <enter>")
        await user.sees("╰ corrected difusion to diffusion ─", "2 of 8")
        await user.sees(re.compile(r"/ search  enter read .* i map .* q quit"))


async def test_sorting_offers_only_orders_that_mean_something(story):
    async with story() as user:
        for keys, order in [
            ("O", "by year"),
            ("O", "source order"),
            ("/ocean", "by match"),
            ("<enter>OO", "source"),
        ]:
            await user.press(keys)
            await user.sees(f"of 8 · {order}")


async def test_more_like_this_looks_in_every_venue_and_escape_returns(story):
    async with story() as user:
        await user.press("hjjjl/coral<enter>m")
        await user.sees("Like Reefnet", "In common:", "▸All", "Wavelet")
        await user.press("m<escape><escape>")
        await user.sees("/ coral", "Results · ICML 2026")
        await user.is_on("Reefnet")


async def test_a_pasted_paragraph_is_one_query_and_never_keys(story):
    async with story() as user:
        await user.paste("quickly design\r\nprotein backbones\n\n\twith torsion angles. " * 3)
        await user.is_on("Foldwise")
        await user.paste("word " * 5000)
        await user.press("<enter>")
        assert not user.app.library.marks.count()


async def test_a_paste_keeps_its_distance_from_what_was_typed(story):
    async with story() as user:
        await user.press("/ocean")
        await user.paste(" coral\n")
        await user.press("reefs")
        await user.sees("/ ocean coral reefs")


async def test_saved_searches_are_shelves_until_forgotten(story):
    async with story((120, 40)) as user:
        await user.press("/protein<enter>Sfirst<enter>Ssecond<enter><escape>hG")
        await user.sees("▸/second", "Results · /second", "2 of 8")
        await user.press("S")
        await user.sees("/ protein", "│ /first", without="│ /second")


async def test_a_key_after_a_failed_search_does_not_act_on_the_older_list(story, monkeypatch):
    def fail(*_):
        raise Problem("the disk has gone")

    async with story() as user:
        monkeypatch.setattr(Browser, "view", fail)
        await user.press("/regret<enter>s")
        await user.sees("The list is not ready")
        assert marks_of("Tidenet").decision is None


async def test_a_cache_cleared_under_the_reader_is_built_again(story, home):
    async with story() as user:
        await user.press("jj")
        shutil.rmtree(home / "cache")
        await user.until(lambda: user.app.background.progress)
        await user.until(lambda: not user.app.background.progress)
        await user.press("/regret<enter>")
        await user.is_on("Banditry")


@pytest.mark.parametrize("query", ["prote", "neur oper", "difusion", "protein is:unread"])
async def test_a_saved_search_finds_and_ranks_what_was_seen(story, query):
    async with story((120, 40)) as user:
        await user.press(f"/{query}<enter>Smine<enter><escape>hG")
        await user.sees("2 of 8 · by match", re.compile("▸/mine +2"))
        await user.press("x")
        await user.sees(re.compile(f"▸/mine +{1 if 'unread' in query else 2}"))


async def test_a_search_that_met_a_passing_read_error_is_made_again(story, monkeypatch):
    search, errors = Searcher.search, [IndexDamaged("a read failed")]

    def failing_once(searcher, query, *rest, **options):
        if query == "regret" and errors:
            raise errors.pop()
        return search(searcher, query, *rest, **options)

    monkeypatch.setattr(Searcher, "search", failing_once)
    async with story() as user:
        await user.paste("regret")
        await user.is_on("Banditry")
        assert not errors


async def test_a_note_that_only_names_the_first_paper_is_left_out(monkeypatch):
    title = "Denoising Diffusion Probabilistic Models"
    stock([*RECORDS, {**RECORDS[3], "title": title, "year": 2020, "abstract": "We draw images."}])
    read_for_drawing = []
    monkeypatch.setattr(Listing, "rows", lambda *asked: read_for_drawing.append(asked) or [])
    async with reading(query="protien backbones") as user:
        await user.sees("corrected protien to protein")
        await user.press("/ddpm<enter>")
        await user.sees(re.compile(f"▸. {title}"), without=f'"{title}"')
        assert f'DDPM: "{title}"' in user.app.reader.navigator.view.listing.notes
    assert not read_for_drawing


async def test_a_goes_to_an_authors_papers_in_every_venue_and_escape_returns(story):
    authors = {"Reefnet": ["Alma Author", "Bo Writer"], "Wavelet": ["Writer, Bo"]}
    stock(
        [
            {**paper, "authors": authors.get(name)}
            for name, paper in zip(NAMES, RECORDS, strict=True)
        ]
    )
    async with story() as user:
        await user.press("hjjjl/coral<enter>a")
        await user.sees(re.compile(r"1  Alma Author +1 paper"), re.compile(r"Bo Writer +2 papers"))
        await user.press("2")
        await user.sees('/ author:"Bo Writer"', "2 of 8", "▸All", "Wavelet", "esc back")
        await user.press("<escape>")
        await user.sees("/ coral", "Results · ICML 2026")
        await user.is_on("Reefnet")


async def test_a_says_when_there_are_no_authors(story):
    async with story() as user:
        await user.press("a")
        await user.sees("This paper's source names no authors")


async def test_a_sentence_that_no_paper_has_is_answered_with_a_note(story):
    async with story() as user:
        await user.press("/designing new proteins with a denoising model<enter>")
        await user.sees("no paper has all the words")
        await user.is_on("Foldwise")


async def test_a_kept_paper_whose_source_is_gone_does_not_stop_a_looser_search(cli, tmp_path):
    gone = {"title": "Gone", "abstract": "We weigh pebbl heaps and sieve them."}
    stays = {"title": "Stays", "abstract": "We weigh pebblestone heaps by the sea."}
    file = write_records(tmp_path / "papers.jsonl", [gone, stays])
    cli.ok("add", file)
    cli.ok("mark", "keep", cli.one("sieve")["id"])
    write_records(file, [stays])
    assert cli.one("pebbl heaps ")["title"] == "Stays"
    async with reading(query="pebbl heaps ") as user:
        await user.sees("▸  Stays", re.compile("Kept +1"))


async def test_a_chosen_order_holds_while_a_search_is_refined_and_not_for_the_next(story):
    async with story() as user:
        await user.press("/ocean<enter>O/<right> currents")
        await user.sees("ocean currents", "by year")
        await user.press("<enter>/protein")
        await user.sees("2 of 8 · by match")


async def test_a_landmark_has_a_sign_and_leads_the_order_by_importance():
    stock(history())
    async with reading(query="protein") as user:
        await user.press("O")
        await user.sees("by importance", f"▸◆ {ORIGINAL}", "◆ likely a landmark")
        assert user.screen().count("◆") == 2
